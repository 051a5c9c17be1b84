"""Lines, circles, grids, points, matrices and categories, against loops over every pair of bins."""

import itertools
import math

import numpy as np
import pytest
from scipy import sparse

from explorer.metrics import Ground, TooLarge, emd

NORMS = {
    "l1": sum,
    "l2": lambda gaps: math.hypot(*gaps),
    "linf": max,
    "squared": lambda gaps: sum(gap * gap for gap in gaps),
}


def between(points, norm, periods=None):
    def gaps(a, b):
        apart = np.abs(np.subtract(a, b))
        return apart if periods is None else np.minimum(apart, periods - apart)

    return np.array([[NORMS[norm](gaps(a, b)) for b in points] for a in points], dtype=float)


def on_grid(shape, norm, cyclic=(), spacing=1.0):
    points = np.array(list(np.ndindex(shape))) * spacing
    wraps = np.isin(range(len(shape)), cyclic)
    return between(points, norm, np.where(wraps, np.multiply(shape, spacing), math.inf))


def grounds():
    rng = np.random.default_rng(0)
    for norm in NORMS:
        for n in (1, 2, 3, 4, 7):
            yield Ground.line(n, norm, spacing=0.5), on_grid((n,), norm, spacing=0.5)
            yield Ground.circle(n, norm), on_grid((n,), norm, (0,))
        yield Ground.grid((2, 2), norm), on_grid((2, 2), norm)
        yield Ground.grid((3, 1, 4), norm, cyclic=(-1,)), on_grid((3, 1, 4), norm, (2,))
        steps = (0.25, 3)
        yield Ground.grid((5, 2), norm, (0, 1), spacing=steps), on_grid((5, 2), norm, (0, 1), steps)
        yield Ground.line([4, -1, 0.5, 4], norm), between([[4], [-1], [0.5], [4]], norm)
        for points in (rng.normal(size=(15, 3)), rng.integers(0, 4, (6, 2))):
            yield Ground.points(points, norm), between(points, norm)
    for n in (1, 4):
        yield Ground.categories(n), 1 - np.eye(n)
    for costs in (rng.random((3, 5)), rng.random((4, 4)), np.zeros((2, 2)), on_grid((4,), "l1")):
        yield Ground.from_matrix(costs), costs


def saturated(costs, sigma):
    return 1 - np.exp(-costs / sigma)


CUTS = {
    "plain": (lambda g: g, lambda d: d),
    "threshold": (lambda g: g.threshold(2), lambda d: np.minimum(d, 2)),
    "two thresholds": (lambda g: g.threshold(0.75).threshold(9), lambda d: np.minimum(d, 0.75)),
    "out of reach": (lambda g: g.threshold(1e3), lambda d: d),
    "saturated": (lambda g: g.saturate(3), lambda d: saturated(d, 3)),
    "threshold first": (
        lambda g: g.threshold(2).saturate(3),
        lambda d: saturated(np.minimum(d, 2), 3),
    ),
    "saturated first": (
        lambda g: g.saturate(3).threshold(0.4),
        lambda d: np.minimum(saturated(d, 3), 0.4),
    ),
}


def is_metric(d):
    bins = range(len(d))
    return d.shape == d.T.shape and all(
        d[i, j] == d[j, i] and (d[i, j] == 0) == (i == j) and d[i, j] <= d[i, k] + d[k, j] + 1e-12
        for i, j, k in itertools.product(bins, repeat=3)
    )


def dense(matrix):
    return matrix.toarray() if sparse.issparse(matrix) else matrix


@pytest.mark.parametrize("cut", CUTS)
def test_costs_similarity_and_axioms(cut):
    for plain, distances in grounds():
        ground, costs = CUTS[cut][0](plain), CUTS[cut][1](distances)
        relative = costs / (costs.max() or 1)
        close = {"atol": 1e-14, "rtol": 1e-14, "err_msg": repr(ground)}
        np.testing.assert_allclose(ground.matrix(), costs, **close)
        np.testing.assert_allclose(ground.largest, costs.max(), **close)
        np.testing.assert_allclose(dense(ground.similarity()), 1 - relative, **close)
        np.testing.assert_allclose(ground.similarity(alpha=2), np.exp(-2 * relative), **close)
        np.testing.assert_allclose(plain.matrix(), distances, **close)
        assert ground.is_metric == is_metric(costs), ground


def test_a_thresholded_similarity_stores_only_neighbours():
    similarity = Ground.circle(100_000).threshold(2).similarity()
    assert sparse.issparse(similarity) and similarity.nnz == 300_000


@pytest.mark.parametrize("scale", [1e-200, 4e-11, 1e200])
def test_tiny_and_huge_spacings(scale):
    points = np.array(list(np.ndindex(3, 3)))
    expected = np.minimum(between(points, "l2"), 1.5)
    for ground in (Ground.grid((3, 3), spacing=scale), Ground.points(points * scale)):
        ground = ground.threshold(1.5 * scale)
        np.testing.assert_allclose(ground.matrix() / scale, expected)
        np.testing.assert_allclose(dense(ground.similarity()), 1 - expected / 1.5, atol=1e-14)


def test_a_ground_keeps_its_own_copy():
    costs = 1 - np.eye(2)
    from_costs, from_points = Ground.from_matrix(costs), Ground.points(costs, "linf")
    costs *= 5
    from_costs.matrix()[:] = 7
    assert from_costs.matrix().max() == from_points.matrix().max() == 1


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Ground.line(0), "whole number"),
        (lambda: Ground.line(2.5), "whole number"),
        (lambda: Ground.line([0, math.nan]), "nan in entry 1"),
        (lambda: Ground.line(3, "l3"), "norm must be"),
        (lambda: Ground.line(3, spacing=0), "spacing must be"),
        (lambda: Ground.grid((2, 2), cyclic=(2,)), "cyclic must"),
        (lambda: Ground.grid((2, 2), spacing=(1, 2, 3)), "spacing must be"),
        (lambda: Ground.points([]), "a row for each bin"),
        (lambda: Ground.from_matrix([[0, -1]]), r"-1 in entry \(0, 1\)"),
        (lambda: Ground.from_matrix([0, 1]), "must be a matrix"),
        (lambda: Ground.line(3).threshold(math.nan), "threshold must be"),
        (lambda: Ground.line(3).saturate("2"), "sigma must be"),
        (lambda: Ground.line(3).similarity(alpha=0), "alpha must be"),
        (lambda: emd(np.ones((2, 3)), np.ones((2, 3)), Ground.grid((3, 2))), "ground is for"),
    ],
)
def test_bad_grounds(build, message):
    with pytest.raises(ValueError, match=message):
        build()


def test_limits():
    with pytest.raises(TooLarge, match="bins"):
        Ground.grid((10**6, 10**6))
    with pytest.raises(TooLarge, match="dense matrix"):
        Ground.line(10**6).matrix()
    with pytest.raises(TooLarge, match="within the threshold"):
        Ground.line(10**6).threshold(1000).similarity()
