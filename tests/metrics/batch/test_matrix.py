import math
import subprocess
import sys
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy import sparse, stats
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_info, threadpool_limits

from explorer import metrics
from explorer.metrics import CATALOGUE, Ground, TooLarge, UndefinedDistance, pairwise
from explorer.metrics.batch import reduction

BINS = 10
RECIPES = [name for name, record in CATALOGUE.items() if record.recipe]


def awkward_rows():
    rng = np.random.default_rng(0)
    full = rng.random((3, BINS)) + 0.01
    holed = rng.integers(0, 4, (3, BINS)) * 1.0
    near = full[0] * (1 + 1e-9 * rng.random(BINS))
    odd = [near, 3 * near, full[0], full[1] * 1e300, full[2] * 1e-300, np.ones(BINS), 0 * near]
    return np.vstack([full, holed, *odd, np.eye(BINS)[:2], np.exp(-7.0 * np.arange(BINS) ** 2)])


def arguments_for(name):
    ground = Ground.line(BINS)
    return {
        "similarity": {"similarity": ground.threshold(3).similarity()},
        "covariance": {"covariance": ground.similarity(alpha=4)},
    }.get(CATALOGUE[name].needs, {})


def by_loop(X, Y, name, **arguments):
    def one(p, q):
        try:
            return getattr(metrics, name)(p, q, **arguments)
        except UndefinedDistance:
            return math.nan

    return np.array([[one(p, q) for q in Y] for p in X])


def check(X, Y, name, **arguments):
    expected = by_loop(X, X if Y is None else Y, name, **arguments)
    found = pairwise(X, Y, name, undefined="nan", **arguments)
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=0)


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_distance_equals_its_function_on_awkward_rows(name):
    check(awkward_rows(), None, name, **arguments_for(name))


@pytest.mark.parametrize("name", RECIPES)
def test_every_term_can_be_traced(name):
    recipe = CATALOGUE[name].recipe()
    for term in filter(None, (recipe.term, recipe.over)):
        assert reduction.Reduction(term, recipe.order, 0).traced


@pytest.mark.parametrize(
    "name",
    ["chebyshev", "minkowski", "jensen_shannon", "kullback_leibler", "bhattacharyya", "lorentzian"],
)
def test_compiled_kernels_equal_the_function(name, monkeypatch):
    monkeypatch.setattr(reduction, "WORTH_COMPILING", 0)
    check(awkward_rows(), awkward_rows()[::-1], name)


def test_the_vectorised_logarithms_are_right_to_rounding():
    from explorer.metrics.compiled.logarithm import log, log1p

    rng = np.random.default_rng(1)
    for x in [*10 ** rng.uniform(-323, 308, 200), *rng.uniform(0.5, 2, 200), 5e-324]:
        assert log(x) == pytest.approx(float(mpmath.log(x)), rel=1e-15, abs=0)
    for x in [*10 ** rng.uniform(-300, 300, 200), *rng.uniform(-1, 1, 200)]:
        assert log1p(x) == pytest.approx(float(mpmath.log1p(x)), rel=1e-15, abs=0)
    assert (log(0.0), log(math.inf), log1p(-1.0)) == (-math.inf, math.inf, -math.inf)
    assert math.isnan(log(-1.0))
    assert math.isnan(log1p(math.nan))


@pytest.mark.parametrize(
    ("name", "theirs"), [("city_block", "cityblock"), ("canberra",) * 2, ("correlation",) * 2]
)
def test_many_blocks_equal_scipy(name, theirs):
    X, Y = np.split(np.random.default_rng(2).random((900, 7)), [600])
    np.testing.assert_allclose(pairwise(X, Y, name), cdist(X, Y, theirs), rtol=1e-9)
    matrix = pairwise(X, None, name)
    np.testing.assert_allclose(matrix, cdist(X, X, theirs), rtol=1e-9, atol=1e-15)
    assert np.array_equal(matrix, matrix.T)
    assert not matrix.diagonal().any()


def test_near_duplicates_keep_their_digits():
    p, q = [0.4, 0.6], [0.400000001, 0.599999999]
    root = math.sqrt(pairwise([p], [q], "jensen_shannon")[0, 0])
    assert root == pytest.approx(7.2169e-10, rel=1e-4, abs=0)
    shares = [Fraction(h[0]) / (Fraction(h[0]) + Fraction(h[1])) for h in (p, q)]
    exact = float(shares[1] - shares[0])
    assert pairwise([p], [q], "emd")[0, 0] == pytest.approx(exact, rel=1e-9, abs=0)


def test_emd_on_uneven_unsorted_positions_equals_scipy():
    rng = np.random.default_rng(3)
    X, at = rng.random((6, 9)), rng.normal(size=9)
    expected = [[stats.wasserstein_distance(at, at, p, q) for q in X] for p in X]
    np.testing.assert_allclose(pairwise(X, None, "emd", ground=Ground.line(at)), expected)


@pytest.mark.parametrize("name", ["emd", "emd_hat", "emd_partial"])
@pytest.mark.parametrize(
    "ground",
    [
        Ground.line(6, spacing=4e-11),
        Ground.circle(6),
        Ground.circle(7, spacing=2),
        Ground.line(6).threshold(2),
        Ground.line(6, "squared"),
        Ground.grid((2, 3)),
        Ground.from_matrix(np.random.default_rng(4).random((6, 6))),
    ],
    ids=repr,
)
def test_emds_on_equal_totals(name, ground):
    bins = ground.space.sizes[0]
    X = np.random.default_rng(5).multinomial(40, np.full(bins, 1 / bins), 6)
    check(X, None, name, ground=ground)


def test_parameters_grids_and_rectangular_costs():
    rng = np.random.default_rng(6)
    X = rng.poisson(0.7, (6, 7, 7)) * 1.0
    ground = Ground.grid((7, 7), "l1", cyclic=(0,)).threshold(2)
    check(X, None, "emd")
    check(X, None, "minkowski", order=200)
    check(X, None, "minkowski", order=0.5)
    check(X, None, "jeffreys", base=2, smoothing=0.01)
    check(X, None, "quadratic_chi", similarity=ground.similarity(), m=0.9, clamp=True)
    check(X, None, "quadratic_chi", similarity=rng.random((49, 49)), m=0)
    check(X, None, "quadratic_form", similarity=rng.normal(size=(49, 49)))
    check(rng.random((3, 4)), rng.random((2, 5)), "emd_hat", ground=rng.random((4, 5)), penalty=1)


@pytest.mark.parametrize(
    "name", ["euclidean", "hellinger", "cosine", "correlation", "emd", "kolmogorov_smirnov"]
)
def test_sparse_rows_equal_dense_ones(name):
    X = sparse.random_array((70, 500), density=0.006, rng=7, format="coo")
    expected = pairwise(X.toarray(), None, name, undefined="nan")
    for first, second in ((X, None), (sparse.csr_matrix(X), X.toarray())):
        found = pairwise(first, second, name, undefined="nan")
        np.testing.assert_allclose(found, expected, rtol=1e-9)


@pytest.mark.parametrize("name", ["chebyshev", "bhattacharyya", "cosine"])
def test_the_compiled_sparse_loop_equals_the_function(name, monkeypatch):
    monkeypatch.setattr(reduction, "WORTH_COMPILING", 0)
    X = np.pad(awkward_rows(), [(0, 0), (3, 500)])
    found = pairwise(sparse.csr_array(X), None, name, undefined="nan")
    np.testing.assert_allclose(found, by_loop(X, X, name), rtol=1e-9, atol=0)


def test_an_undefined_pair_is_named():
    with pytest.raises(UndefinedDistance, match=r"row 0 of X .* row 1 of Y .* Q is all zeros"):
        pairwise([[1, 2]], [[1, 1], [0, 0]], "hellinger")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pairwise([1, 2]), "in each of its rows"),
        (lambda: pairwise(np.ones((0, 3))), "in each of its rows"),
        (lambda: pairwise([[1, 2]], [[1, 2], [3, -4]]), "Row 1 of Y has -4 in bin 1"),
        (lambda: pairwise(sparse.csr_array([[0, np.nan]])), "Row 0 of X has nan in bin 1"),
        (lambda: pairwise([[1, 2]], [[1, 2, 3]]), "same bins"),
        (lambda: pairwise([[1, 2]], None, "emd", m=1), "unexpected keyword argument 'm'"),
        (lambda: pairwise([[1, 2]], None, "quadratic_chi"), "missing .* 'similarity'"),
        (lambda: pairwise([[1, 2]], None, "emd_hat", penalty=-1), "penalty must be"),
        (lambda: pairwise(np.ones((2, 2, 2)), None, "cha_srihari"), "one order"),
        (lambda: pairwise([[1]], undefined="skip"), "undefined must be"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_too_many_pairs_are_refused():
    with pytest.raises(TooLarge, match="pairs are past the limit"):
        pairwise(np.ones((30_000, 1)))


def test_progress_counts_up_and_can_stop():
    X, seen = np.random.default_rng(8).random((700, 3)), []
    pairwise(X, progress=lambda *step: seen.append(step))
    assert seen == [(done, 6) for done in range(1, 7)]

    def stop(done, total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        pairwise(X, progress=stop)


def test_blas_has_one_thread_during_a_run_and_its_own_after_a_stop():
    def threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    def stop(done, total):
        raise InterruptedError(min(threads()))

    with threadpool_limits(2):
        with pytest.raises(InterruptedError, match="1"):
            pairwise(np.ones((300, 2)), progress=stop)
        assert threads() == {2}


def test_scikit_learn_takes_the_matrix():
    X = np.random.default_rng(9).random((30, 4)) + np.repeat(5 * np.eye(4)[:3], 10, axis=0)
    labels = np.repeat([0, 1, 2], 10)
    model = KNeighborsClassifier(3, metric="precomputed").fit(
        pairwise(X[::2], None, "emd"), labels[::2]
    )
    assert model.score(pairwise(X[1::2], X[::2], "emd"), labels[1::2]) == 1


def test_a_small_job_loads_neither_numba_nor_joblib():
    code = (
        "import sys; from explorer import metrics;"
        "metrics.pairwise([[1, 2], [2, 1]], None, 'jensen_shannon');"
        "print({'numba', 'joblib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_distance_may_be_given_as_its_function_and_slips_are_explained():
    rows = [[3, 1, 0], [0, 1, 3]]
    assert pairwise(rows, None, metrics.emd)[0, 1] == 1.5
    for distance in ("emd", metrics.emd):
        with pytest.raises(ValueError, match=r"pass None for Y: \(X, None, 'emd'\)"):
            pairwise(rows, distance)
    with pytest.raises(ValueError, match="Did you mean hellinger"):
        pairwise(rows, None, "Helinger")
    with pytest.raises(ValueError, match=r"The usual ones are emd, .* city_block"):
        pairwise(rows, None, "xyz")
    with pytest.raises(ValueError, match="not one of the catalogue's"):
        pairwise(rows, None, math.dist)
