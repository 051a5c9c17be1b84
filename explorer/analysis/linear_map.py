"""The quadratic form as the Euclidean distance after a linear map."""

import numpy as np

from explorer.data import Scenario
from explorer.metrics import UndefinedDistance
from explorer.metrics.arrays import Floats
from explorer.metrics.limits import require_at_most
from explorer.metrics.similarity import (
    EXACT_EIGEN_BINS,
    Similarity,
    as_matrix,
    eigenvalue_rounding,
    require_square,
)


def eigenvalues(similarity: Similarity) -> Floats:
    """All of them, from the least, for the matrix's symmetric part.

    >>> eigenvalues([[1, 0.5], [0.5, 1]]).tolist()
    [0.5, 1.5]
    """
    return _settled(np.linalg.eigvalsh(_symmetric_part(similarity)), similarity)


def square_root(similarity: Similarity) -> Floats:
    """The symmetric W with WᵀW = A. Only a positive semidefinite A has one.

    >>> square_root([[4, 0], [0, 9]]).tolist()
    [[2.0, 0.0], [0.0, 3.0]]
    """
    values, vectors = np.linalg.eigh(_symmetric_part(similarity))
    values = _settled(values, similarity)
    if values[0] < 0:
        raise UndefinedDistance(f"A has the eigenvalue {values[0]:.3g}, so no W has WᵀW = A.")
    return np.asarray((vectors * np.sqrt(values)) @ vectors.T)


def mapped(scenario: Scenario) -> tuple[Floats, Floats]:
    """WP and WQ, whose Euclidean distance is the scenario's quadratic form."""
    root = square_root(scenario.similarity)
    return root @ scenario.pair.p, root @ scenario.pair.q


def _symmetric_part(similarity: Similarity) -> Floats:
    matrix = as_matrix(similarity)
    size = matrix.shape[0] if matrix.ndim else 0
    require_square(matrix.shape, size, "similarity")
    require_at_most(size, EXACT_EIGEN_BINS, "bins for all of a matrix's eigenvalues")
    dense = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
    return np.asarray((dense + dense.T) / 2)


def _settled(values: np.ndarray, similarity: Similarity) -> Floats:
    return np.where(np.abs(values) > eigenvalue_rounding(similarity), values, 0.0)
