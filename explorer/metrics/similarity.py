"""Similarity matrices, dense or sparse: reading them, and asking whether they are definite."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from explorer.metrics.arrays import Floats, Indices, Shape, as_floats, require_finite
from explorer.metrics.limits import require_at_most

Matrix: TypeAlias = Floats | sparse.csr_array
Similarity: TypeAlias = ArrayLike | sparse.sparray | sparse.spmatrix

MAX_DENSE_EIGEN_BINS = 4096
EXACT_EIGEN_BINS = 1024
MAX_FACTORED_ENTRIES = 2**23


def as_matrix(similarity: Similarity) -> Matrix:
    if isinstance(similarity, sparse.csr_array) and similarity.dtype == np.float64:
        return similarity
    if isinstance(similarity, sparse.sparray | sparse.spmatrix):
        if similarity.dtype.kind == "c":
            raise ValueError("similarity must be an array of real numbers, not of complex ones.")
        return sparse.csr_array(similarity, dtype=np.float64)
    if hasattr(similarity, "similarity_of"):  # a Ground, whose module builds on this one
        raise ValueError("similarity must be a matrix, not a Ground: pass ground.similarity().")
    return as_floats(similarity, "similarity")


def require_square(shape: Shape, bins: int, name: str) -> None:
    if shape != (bins, bins):
        raise ValueError(f"{name} has shape {shape}, but {bins} bins need ({bins}, {bins}).")


def among(similarity: Similarity, bins: Indices, size: int, *, signed: bool) -> Matrix:
    """The checked rows and columns of `bins` (sorted), in time linear in those rows' entries."""
    matrix = as_matrix(similarity)
    require_square(matrix.shape, size, "similarity")
    if isinstance(matrix, np.ndarray):
        require_finite(matrix, "similarity", signed=signed)
        return matrix if bins.size == size else matrix[np.ix_(bins, bins)]
    rows = matrix if bins.size == size else matrix[bins]
    require_finite(rows.data, "similarity", signed=signed, place="stored entry")
    if bins.size == size:
        return rows
    # SciPy's own column indexing would take time in proportion to all the bins.
    columns = np.searchsorted(bins, rows.indices).clip(max=bins.size - 1)
    kept = np.where(bins[columns] == rows.indices, rows.data, 0.0)
    return sparse.csr_array((kept, columns, rows.indptr), shape=(bins.size, bins.size))


def least_eigenvalue(similarity: Similarity) -> float:
    """The least eigenvalue of the matrix's symmetric part, which is all that a form sees.

    Past 1,024 bins a sparse matrix gets a Lanczos estimate, good to about 1e-4 of its norm.

    >>> least_eigenvalue([[1, 0.5], [0.5, 1]])
    0.5
    """
    matrix = as_matrix(similarity)
    size = matrix.shape[0] if matrix.ndim else 0
    require_square(matrix.shape, size or 1, "similarity")
    entries = matrix if isinstance(matrix, np.ndarray) else matrix.data
    require_finite(entries, "similarity", signed=True)
    if _is_estimated(matrix):
        from scipy.sparse.linalg import eigsh

        # Shifted away from zero, because the solver's tolerance is relative to the eigenvalue.
        shift = 2 * _norm_bound(matrix) or 1.0
        shifted = (matrix + matrix.T) / 2 + shift * sparse.eye_array(size)
        start = np.random.default_rng(0).standard_normal(size)
        return float(eigsh(shifted, k=1, which="SA", v0=start, tol=1e-4)[0][0]) - shift
    require_at_most(size, MAX_DENSE_EIGEN_BINS, "bins for the eigenvalues of a dense matrix")
    dense = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
    return float(np.linalg.eigvalsh((dense + dense.T) / 2)[0])


def is_positive_semidefinite(similarity: Similarity) -> bool:
    """Whether no quadratic form with this matrix is negative, beyond rounding.

    >>> is_positive_semidefinite([[1, 1], [1, 1]]), is_positive_semidefinite([[1, 2], [2, 1]])
    (True, False)
    """
    return _eigenvalues_exceed(similarity, -1)


def is_positive_definite(similarity: Similarity) -> bool:
    """Whether only equal histograms have a quadratic form of 0."""
    return _eigenvalues_exceed(similarity, +1)


def eigenvalue_rounding(similarity: Similarity) -> float:
    """The size below which an eigenvalue of this matrix cannot be told from 0."""
    return 2.0**-44 * _norm_bound(as_matrix(similarity))


def _eigenvalues_exceed(similarity: Similarity, roundings: int) -> bool:
    """Whether every eigenvalue is above so many times the rounding."""
    matrix = as_matrix(similarity)
    least, size = least_eigenvalue(matrix), _norm_bound(matrix)
    if size == 0:
        return roundings < 0
    floor = roundings * eigenvalue_rounding(matrix)
    # An estimate errs upwards only, so just above the floor it proves nothing.
    if not (_is_estimated(matrix) and floor < least < 0.002 * size):
        return least > floor
    from scipy.sparse.linalg import splu

    entries = sparse.csc_array((matrix + matrix.T) / 2 - floor * sparse.eye_array(matrix.shape[0]))
    require_at_most(entries.nnz, MAX_FACTORED_ENTRIES, "entries in a nearly singular similarity")
    # With pivots on the diagonal, their signs are those of the eigenvalues (Sylvester's law).
    try:
        factors = splu(entries, "MMD_AT_PLUS_A", 0.0, options={"SymmetricMode": True})
    except RuntimeError:  # exactly singular
        return False
    return np.array_equal(factors.perm_r, factors.perm_c) and bool(factors.U.diagonal().min() > 0)


def _is_estimated(matrix: Matrix) -> bool:
    return not isinstance(matrix, np.ndarray) and matrix.shape[0] > EXACT_EIGEN_BINS


def _norm_bound(matrix: Matrix) -> float:
    return float(np.max(abs(matrix).sum(axis=1)))
