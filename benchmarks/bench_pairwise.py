"""All pairs and nearest neighbours, against SciPy, scikit-learn, NumPy and POT."""

import argparse
from functools import partial

import numpy as np
import ot
from scipy import ndimage, sparse, stats
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import additive_chi2_kernel, manhattan_distances

from benchmarks.timing import best_time, report
from explorer.metrics import Ground, nearest, pairwise

SCIPY_NAMES = {
    "city_block": "cityblock",
    "euclidean": "euclidean",
    "chebyshev": "chebyshev",
    "canberra": "canberra",
}


def run(options: argparse.Namespace) -> None:
    rng = np.random.default_rng(0)
    X, Y = rng.dirichlet(np.ones(256), (2, 1000))
    for name, theirs in SCIPY_NAMES.items():
        _all_pairs(name, "cdist", X, Y, partial(cdist, metric=theirs), 4)
    _all_pairs("jensen_shannon", "cdist", X, Y, lambda *XY: cdist(*XY, "jensenshannon") ** 2, 4)
    _all_pairs("chi_squared", "scikit-learn", X, Y, lambda *XY: additive_chi2_kernel(*XY) / -2, 4)

    thin = sparse.random_array((1000, 100_000), density=0.001, rng=rng, format="csr")
    _all_pairs(
        "city_block", "scikit-learn, sparse", thin[:500], thin[500:], manhattan_distances, None
    )

    line = Ground.line(256)
    for kind, ground in (("dense A", line), ("threshold 3", line.threshold(3))):
        loop = _looped(partial(_tutorial_qc, A=ground.similarity_of(ground.matrix())))
        given = {"similarity": ground.similarity()}
        _all_pairs("quadratic_chi", f"NumPy loop, {kind}", X[:400], Y, loop, 10, rows=10, **given)
    places = np.arange(256.0)
    loop = _looped(partial(stats.wasserstein_distance, places, places))
    _all_pairs("emd", "SciPy loop", X, Y, loop, 100, rows=5)

    noise = rng.random((2064, 8, 8))
    _nearest("noise", noise)
    _nearest("smooth", np.exp(20 * ndimage.gaussian_filter(noise, (0, 1.5, 1.5))))


def _all_pairs(name, peer, X, Y, theirs, target, rows=None, **parameters):
    """A slow peer is timed on the first `rows`, and its time is scaled up to all of them."""
    for _ in range(2):  # compile, or load from the cache
        pairwise(X, Y, name, **parameters)
    our_time, ours = best_time(lambda: pairwise(X, Y, name, **parameters), 1)
    their_time, expected = best_time(lambda: theirs(X[:rows], Y), 1)
    np.testing.assert_allclose(ours[:rows], expected, rtol=1e-9)
    case = f"{name}, {len(ours)} x {Y.shape[0]}: {peer}"
    report(case, our_time, their_time * len(ours) / len(expected), target)


def _nearest(kind, grids):
    grids = grids / grids.sum(axis=(1, 2), keepdims=True)
    queries, candidates, costs = grids[:64], grids[64:], Ground.grid((8, 8)).matrix()
    nearest(queries, candidates, "emd", k=5)
    our_time, (indices, values) = best_time(lambda: nearest(queries, candidates, "emd", k=5), 1)
    loop = _looped(lambda p, q: ot.emd2(p.ravel(), q.ravel(), costs))
    their_time, matrix = best_time(lambda: loop(queries[:3], candidates))
    np.testing.assert_array_equal(indices[:3], np.argsort(matrix)[:, :5])
    np.testing.assert_allclose(values[:3], np.sort(matrix)[:, :5], rtol=1e-9)
    report(f"5 nearest of 2000, 8 x 8 {kind}: ot.emd2 loop", our_time, their_time * 64 / 3, 50)


def _looped(distance):
    return lambda X, Y: np.array([[distance(p, q) for q in Y] for p in X])


def _tutorial_qc(p, q, A, m=0.5):
    Z = (p + q) @ A
    Z[Z == 0] = 1
    D = (p - q) / Z**m
    return np.sqrt(max(D @ A @ D, 0))
