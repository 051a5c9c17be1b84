"""The approximations of EMD, against their definitions written out and against the exact EMD."""

from collections import Counter

import mpmath
import numpy as np
import pytest
import pywt
from scipy.ndimage import gaussian_filter

from explorer import metrics
from explorer.metrics import Ground, TooLarge, UndefinedDistance
from explorer.metrics.approximate import entropic

ON_GRIDS = ["indyk_thaper", "pyramid_match", "spatial_pyramid_match", "wavelet_emd"]
GRIDS = [((1,), ()), ((8,), ()), ((11,), ()), ((7,), (0,)), ((5, 6), ()), ((3, 2, 8), (2,))]


def random_pair(shape, seed=0):
    return np.random.default_rng(seed).random((2, *shape)) ** 4


def pooled(masses, cell_of):
    cells = Counter()
    for index in np.ndindex(masses.shape):
        cells[tuple(cell_of(np.array(index)))] += masses[index]
    return cells


def intersection(p, q, cell_of):
    return sum((pooled(p, cell_of) & pooled(q, cell_of)).values())


def shifted_cells(shape, cyclic, shifts, seed):
    """For each shift, for each level, the function from a bin to its cell."""
    span = 2 ** int(np.ceil(np.log2(max(shape))))
    wraps = np.isin(range(len(shape)), cyclic)
    for offset in np.random.default_rng(seed).random((shifts, len(shape))):
        shift = (offset * np.where(wraps, shape, span)).astype(int)
        period = np.where(wraps, shape, 2 * span)
        yield [lambda i, k=k, s=shift, n=period: (i + s) % n // 2**k for k in range(8)]


@pytest.mark.parametrize(("shape", "cyclic"), GRIDS)
def test_pyramids_follow_their_definitions(shape, cyclic):
    p, q = random_pair(shape)
    ground = Ground.grid(shape, cyclic=cyclic)
    embedded, kernel = [], []
    for levels in shifted_cells(shape, cyclic, 3, seed=5):
        gaps = [pooled(p / p.sum() - q / q.sum(), cell_of).values() for cell_of in levels]
        embedded.append(sum(2**k * abs(gap) for k, level in enumerate(gaps) for gap in level))
        new_matches = np.diff([0, *(intersection(p, q, cell_of) for cell_of in levels)])
        kernel.append(new_matches @ 0.5 ** np.arange(8) / np.sqrt(p.sum() * q.sum()))
    assert metrics.indyk_thaper(p, q, ground, shifts=3, seed=5) == pytest.approx(np.mean(embedded))
    assert metrics.pyramid_match(p, q, ground, shifts=3, seed=5) == pytest.approx(np.mean(kernel))


@pytest.mark.parametrize("shape", [(2,), (9,), (8, 8), (5, 12)])
@pytest.mark.parametrize("top", [0, 1, 2, 5])
def test_spatial_pyramid_follows_its_definition(shape, top):
    p, q = (h / h.sum() for h in random_pair(shape))
    shared = [
        intersection(p, q, lambda i, level=level: np.floor((i + 0.5) * 2**level / shape))
        for level in range(top + 1)
    ]
    expected = shared[0] / 2**top + sum(shared[k] / 2 ** (top - k + 1) for k in range(1, top + 1))
    assert metrics.spatial_pyramid_match(p, q, levels=top) == pytest.approx(expected)


def test_haar_wavelets_by_hand():
    p, q = (h / h.sum() for h in random_pair((16,)))
    halves = [(p - q).reshape(-1, 2, 2 ** (k - 1)).sum(axis=2) for k in range(1, 5)]
    expected = sum(2**k * np.abs(h[:, 0] - h[:, 1]).sum() for k, h in enumerate(halves, start=1))
    assert metrics.wavelet_emd(p, q, moments=1) == pytest.approx(expected)


@pytest.mark.filterwarnings("ignore:Level value")
@pytest.mark.parametrize(("shape", "cyclic"), [((13,), ()), ((16,), (0,)), ((16, 9), ())])
def test_wavelets_match_a_multilevel_transform(shape, cyclic):
    p, q = (h / h.sum() for h in random_pair(shape))
    smooth, *details = pywt.wavedecn(p - q, "sym5", "periodization" if cyclic else "zero", level=4)
    sums = [sum(np.abs(part).sum() for part in level.values()) for level in details[::-1]]
    sums[-1] += np.abs(smooth).sum()
    expected = sum(2 ** (k * (1 + len(shape) / 2)) * s for k, s in enumerate(sums, start=1))
    assert metrics.wavelet_emd(p, q, Ground.grid(shape, cyclic=cyclic)) == pytest.approx(expected)


@pytest.mark.parametrize(("shape", "cyclic"), [((32,), ()), ((21,), (0,)), ((10, 10), ())])
def test_they_track_the_exact_emd(shape, cyclic):
    ground = Ground.grid(shape, cyclic=cyclic)
    pairs = [[gaussian_filter(h**20, 1) for h in random_pair(shape, seed)] for seed in range(20)]
    pairs = [(p / p.sum(), q / q.sum()) for p, q in pairs]
    exact = np.array([metrics.emd(p, q, ground) for p, q in pairs])
    for name in ON_GRIDS:
        if not (cyclic and name == "spatial_pyramid_match"):
            record = metrics.find(name)
            correlation = np.corrcoef(exact, [record.function(p, q, ground) for p, q in pairs])
            r = correlation[0, 1]
            assert r < -0.5 if record.is_similarity else r > 0.7, (name, r)


@pytest.mark.parametrize("spacing", [1.0, (1.0, 3.0), (8.0, 0.5)])
def test_indyk_thaper_never_falls_below_the_emd(spacing):
    ground = Ground.grid((5, 6), spacing=spacing)
    for seed in range(10):
        p, q = random_pair((5, 6), seed) ** 10
        assert metrics.indyk_thaper(p, q, ground, shifts=1, seed=seed) >= metrics.emd(p, q, ground)


def test_pyramid_match_is_a_kernel():
    rows = np.random.default_rng(0).random((12, 9)) ** 6
    gram = np.array([[metrics.pyramid_match(p, q) for q in rows] for p in rows])
    assert gram.diagonal() == pytest.approx(1)
    assert np.linalg.eigvalsh(gram)[0] > 0


@pytest.mark.parametrize("name", ["indyk_thaper", "wavelet_emd", "sinkhorn"])
def test_values_are_in_the_grounds_units(name):
    function, (p, q) = getattr(metrics, name), random_pair((9,))
    narrow = function(p, q, Ground.line(9, spacing=4e-11))
    assert narrow / 4e-11 == pytest.approx(function(p, q))


@pytest.mark.parametrize("name", [*ON_GRIDS, "sinkhorn"])
@pytest.mark.parametrize("scale", [1e-300, 1e308])
def test_the_scale_of_the_masses_does_not_matter(name, scale):
    function, (p, q) = getattr(metrics, name), random_pair((30,))
    assert function(p * scale, q * scale) == pytest.approx(function(p, q))


@pytest.mark.parametrize("name", ON_GRIDS)
@pytest.mark.parametrize(
    ("ground", "cause"),
    [
        (Ground.line([0, 1, 3, 7]), "evenly spaced"),
        (Ground.categories(4), "evenly spaced"),
        (np.ones((4, 4)), "evenly spaced"),
        (Ground.line(4, "squared"), "squared"),
        (Ground.line(4).threshold(2), "thresholded"),
        (Ground.line(4).saturate(2), "saturated"),
    ],
)
def test_other_grounds_get_the_cause(name, ground, cause):
    with pytest.raises(UndefinedDistance, match=cause):
        getattr(metrics, name)([1, 0, 0, 2], [0, 1, 1, 0], ground)


def test_grids_that_suit_only_some():
    with pytest.raises(UndefinedDistance, match="wrap around"):
        metrics.spatial_pyramid_match([1, 2], [2, 1], Ground.circle(2))
    with pytest.raises(UndefinedDistance, match="equally wide"):
        metrics.wavelet_emd(*random_pair((2, 2)), Ground.grid((2, 2), spacing=(1, 2)))
    with pytest.raises(TooLarge, match="wavelet coefficients"):
        metrics.wavelet_emd(*random_pair((2,) * 10))


def test_sinkhorn_matches_plain_scaling_in_high_precision():
    p, q, costs = [0.5, 0.25, 0.25], [0.125, 0.875], [[0, 3], [1, 2], [4, 1]]
    with mpmath.workdps(30):
        kernel = np.array([[mpmath.exp(-mpmath.mpf(c) / 2) for c in row] for row in costs])
        v = np.ones(2)
        for _ in range(100):
            u = p / (kernel @ v)
            v = q / (u @ kernel)
        expected = float(u @ (kernel * costs) @ v)
    assert metrics.sinkhorn(p, q, costs, blur=0.5) == pytest.approx(expected, abs=1e-7)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    "ground", [Ground.line(6, "squared"), Ground.circle(6).threshold(2), Ground.categories(6)]
)
@pytest.mark.parametrize("blur", [1e-4, 0.02, 1])
def test_sinkhorn_lies_within_its_entropy_of_the_emd(ground, blur):
    p, q = random_pair((6,))
    ties = np.array([[1, 1, 0, 2, 0, 0], [0, 1, 1, 0, 0, 2]])
    for pair in [(p, q), (p**60, q**60), (p, p * (1 + 1e-4 * q)), ties]:
        excess = metrics.sinkhorn(*pair, ground, blur=blur) - metrics.emd(*pair, ground)
        assert -1e-7 < excess / ground.largest < blur * np.log(6)


def test_sinkhorn_refuses_what_it_cannot_finish(monkeypatch):
    with pytest.raises(TooLarge, match="Sinkhorn"):
        metrics.sinkhorn(np.ones(5000), np.ones(5000))
    monkeypatch.setattr(entropic, "MAX_ROUNDS", 1)
    with pytest.raises(UndefinedDistance, match="did not converge"):
        metrics.sinkhorn([1, 1, 0], [0, 1, 1], Ground.line(3, "squared"))
