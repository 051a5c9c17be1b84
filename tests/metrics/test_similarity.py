"""Whether a similarity matrix is definite."""

import math

import numpy as np
import pytest
from scipy import sparse

from explorer.metrics import Ground, TooLarge, is_positive_semidefinite, least_eigenvalue
from explorer.metrics.similarity import is_positive_definite


def test_the_sift_grid_is_indefinite_until_the_decay_is_steep():
    ground = Ground.sift((4, 4, 16)).threshold(2)
    assert least_eigenvalue(ground.similarity()) == pytest.approx(-0.85, abs=0.005)
    assert not is_positive_semidefinite(ground.similarity())
    assert is_positive_definite(ground.similarity(alpha=10))


@pytest.mark.parametrize("threshold", [1, 2.5, 7, math.inf])
def test_a_line_is_always_definite(threshold):
    assert is_positive_definite(Ground.line(20).threshold(threshold).similarity())


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_a_singular_matrix_is_semidefinite_only(scale):
    similarity = Ground.circle(12).threshold(2).similarity() * scale
    assert is_positive_semidefinite(similarity) and not is_positive_definite(similarity)


@pytest.mark.parametrize("side", [5, 40])
def test_the_least_eigenvalue_of_a_grid_in_closed_form(side):
    similarity = Ground.grid((side, side), "l1").threshold(2).similarity()
    expected = 1 - 2 * math.cos(math.pi / (side + 1))
    assert least_eigenvalue(similarity) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("bins", [1026, 4000])
def test_a_large_matrix_is_told_from_a_singular_one(bins):
    singular = Ground.circle(bins).threshold(2).similarity()
    assert is_positive_semidefinite(singular) and not is_positive_definite(singular)
    assert is_positive_definite(Ground.line(bins).threshold(2).similarity())


def test_an_estimate_never_calls_an_indefinite_matrix_semidefinite():
    similarity = Ground.circle(4000).threshold(2).similarity() - 1e-6 * sparse.eye_array(4000)
    assert not is_positive_semidefinite(similarity)


def test_only_the_symmetric_part_counts():
    assert least_eigenvalue([[1, 4], [0, 1]]) == pytest.approx(-1)


@pytest.mark.parametrize("matrix", [[], 3, np.ones((2, 3)), sparse.eye_array(2000) * math.nan])
def test_bad_matrices(matrix):
    with pytest.raises(ValueError, match="similarity has"):
        least_eigenvalue(matrix)


def test_a_large_dense_matrix_is_refused():
    with pytest.raises(TooLarge, match="eigenvalues"):
        least_eigenvalue(np.zeros((4097, 4097)))
