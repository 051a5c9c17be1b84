"""What the distances accept, and how they refuse the rest."""

import math
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse

from explorer import metrics
from explorer.metrics import CATALOGUE, Ground, TooLarge, UndefinedDistance
from explorer.metrics.limits import MAX_BINS

P, Q = np.array([10.0, 200, 0, 30]), np.array([20.0, 100, 0, 31])
RECORDS = pytest.mark.parametrize("record", CATALOGUE.values(), ids=CATALOGUE)


def call(record, p, q, **parameters):
    matrix = [np.eye(4) + 0.25] if record.needs in ("similarity", "covariance") else []
    return record.function(p, q, *matrix, **parameters)


@RECORDS
def test_bad_masses_are_named(record):
    for bad in [-1, -5e-324, math.nan, math.inf, -math.inf]:
        spoiled = [1, 2, bad, 4]
        with pytest.raises(ValueError, match=r"^p has \S+ in bin 2;"):
            call(record, spoiled, Q)
        with pytest.raises(ValueError, match=r"^q has \S+ in bin 2;"):
            call(record, sparse.coo_array(P), sparse.coo_array(np.array(spoiled)))
    with pytest.raises(ValueError, match="shape") as caught:
        call(record, P, Q[:3])
    assert not isinstance(caught.value, UndefinedDistance)


@RECORDS
def test_every_kind_of_array_gives_the_same_value(record):
    expected = pytest.approx(call(record, P, Q), rel=1e-12)
    kinds = [list, np.uint8, np.int16, np.float16, sparse.coo_array, np.ma.masked_array]
    kinds += [lambda h: [Fraction(x) for x in h], lambda h: h.astype(">f8")]
    kinds += [lambda h: np.repeat(h, 2)[::2], lambda h: sparse.csr_matrix(h.astype(np.uint8))]
    for kind in kinds:
        assert call(record, kind(P), kind(Q)) == expected
    assert call(record, sparse.csr_array(P[None]), Q) == expected


@RECORDS
def test_input_is_never_written_to(record):
    for q in [Q, P * (1 + 1e-12), Q * 8e305]:
        p, q = P.copy(), q.copy()
        p.flags.writeable = q.flags.writeable = False
        assert call(record, p, q) >= 0


@RECORDS
def test_minus_zero_is_an_empty_bin(record):
    assert call(record, P, [-0.0, 1, -0.0, 2]) == call(record, P, [0, 1, 0, 2])


@RECORDS
def test_bad_parameters_are_named(record):
    for parameter in record.parameters:
        bad = [parameter.low - 1, math.nan, "2", [1], 1j, 10**400]
        bad += [1.5] * parameter.whole + [parameter.high] * parameter.ends.endswith(")")
        for value in bad:
            with pytest.raises(ValueError, match=f"^{parameter.name} must be"):
                call(record, P, Q, **{parameter.name: value})


@pytest.mark.parametrize(
    ("q", "message"),
    [
        ([], "q has no bins"),
        (3.0, "q has no bins"),
        (None, "q has no bins"),
        (np.zeros((2, 0)), "q has no bins"),
        (["1", "2"], "q must be an array of real numbers"),
        ([1j, 2], "q must be an array of real numbers"),
        (sparse.csr_array([[1j, 2]]), "q must be an array of real numbers"),
        ([[1], [2, 3]], "q must be an array of real numbers"),
        ({"a": 1}, "q must be an array of real numbers"),
        ([10**400, 1], "q must be an array of real numbers"),
        ([1, None], "q has nan in bin 1"),
        ([[1, 2], [-3, 4]], r"q has -3 in bin \(1, 0\)"),
        (np.ma.masked_array([1, 2], [0, 1]), "q has masked entries"),
    ],
)
def test_what_is_no_histogram(q, message):
    with pytest.raises(ValueError, match=message):
        metrics.city_block([1, 2], q)


def test_shapes_are_read_in_c_order():
    grid = np.arange(6.0).reshape(2, 3)
    assert metrics.city_block(np.asfortranarray(grid), range(6)) == 0
    assert metrics.city_block(grid[None], grid) == 0
    assert metrics.city_block(sparse.csc_array(grid), sparse.dok_array(grid)) == 0
    with pytest.raises(ValueError, match=r"p has shape \(2, 3\) but q has shape \(3, 2\)"):
        metrics.cosine(grid, grid.T)
    with pytest.raises(UndefinedDistance, match="grid"):
        metrics.kolmogorov_smirnov(grid, grid)


def test_too_many_bins():
    with pytest.raises(TooLarge, match="bins in p"):
        metrics.city_block(sparse.coo_array((1, 10**12)), [1])
    with pytest.raises(TooLarge, match="bins in q"):
        metrics.city_block([1], np.broadcast_to(np.uint8(1), MAX_BINS + 1))


def test_repeated_sparse_entries_add_up():
    repeated = sparse.coo_array((np.uint8([200, 200, 1]), ([2, 2, 0],)), shape=(3,))
    empty = sparse.coo_array((3,))
    assert metrics.city_block(repeated, empty) == 401
    assert metrics.quadratic_form(repeated, empty, np.eye(3)) == math.hypot(400, 1)
    assert metrics.quadratic_chi(empty, empty, sparse.eye_array(3)) == 0
    assert repeated.nnz == 3


def test_quadratic_chi_never_visits_the_empty_bins():
    bins, filled = 10**6, np.arange(1000) * 997
    similarity = sparse.diags_array([0.5, 1, 0.5], offsets=[-1, 0, 1], shape=(bins, bins)).tocsr()
    p, q = (sparse.coo_array((np.full(1000, 2), (filled + k,)), shape=(bins,)) for k in (0, 1))
    tracemalloc.start()
    value = metrics.quadratic_chi(p, q, similarity)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert value == pytest.approx(math.sqrt(1000 * (4 + 4 - 4) / 3))
    assert peak < bins  # less than one byte for each


@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.coo_matrix, sparse.csc_array, list])
@pytest.mark.parametrize("function", [metrics.quadratic_form, metrics.quadratic_chi])
def test_any_kind_of_similarity(function, kind):
    similarity = Ground.line(4).similarity() + np.eye(4, k=1) / 8
    assert function(P, Q, kind(similarity)) == pytest.approx(function(P, Q, similarity))


@pytest.mark.parametrize(
    ("function", "matrix", "message"),
    [
        (metrics.quadratic_form, np.eye(3), r"similarity has shape \(3, 3\)"),
        (metrics.quadratic_form, [[1, math.nan], [0, 1]], r"similarity has nan in entry \(0, 1\)"),
        (metrics.quadratic_form, Ground.line(2), r"ground.similarity\(\)"),
        (metrics.quadratic_form, sparse.csr_array(np.eye(2) * 1j), "real numbers"),
        (metrics.quadratic_chi, [[1, -1], [-1, 1]], "similarity has -1"),
        (metrics.quadratic_chi, sparse.csr_array([[1, -1], [-1, 1]]), "similarity has -1"),
        (metrics.mahalanobis, np.eye(3), "covariance has shape"),
        (metrics.mahalanobis, [[1, 0.5], [0, 1]], "symmetric"),
        (metrics.mahalanobis, [[1, -1], [-1, 1]], "not positive definite"),
    ],
)
def test_bad_matrices(function, matrix, message):
    with pytest.raises(ValueError, match=message):
        function([1, 0], [2, 0], matrix)
