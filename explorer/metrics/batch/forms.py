"""Kernels of the quadratic family, as matrix products."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from explorer.metrics.arrays import Floats, require_finite
from explorer.metrics.batch.kernel import Kernel, fitting, in_range
from explorer.metrics.families.quadratic import M, whitened
from explorer.metrics.similarity import Matrix, Similarity, as_matrix, require_square

# A form this small beside the products that were subtracted to get it has lost too many digits.
CANCELLED = 2.0**-17
# So close to 0, rounding may have decided the sign of a form.
ROUNDING = 2.0**-36
PANEL = 32
CACHED_ENTRIES = 2**16


class InnerProducts(Kernel):
    """(x - y) A (x - y) as x A x + y A y - 2 x A y. A row's features are x and A x."""

    zero_if_equal = True

    def __init__(self, centre: Floats) -> None:
        # Moving the origin into the cloud keeps the three products small.
        self.centre = np.nan_to_num(in_range(centre[None]))

    def side(self, bins: int) -> int:
        return fitting(2 * bins)

    def compare(self, x: Floats, y: Floats) -> Floats:
        (u, u_weighted), (v, v_weighted) = np.hsplit(x, 2), np.hsplit(y, 2)
        own, other = u * u_weighted, v * v_weighted
        forms = own.sum(axis=1)[:, None] + other.sum(axis=1) - 2 * (u @ v_weighted.T)
        sizes = np.abs(own).sum(axis=1)[:, None] + np.abs(other).sum(axis=1)
        return np.sqrt(np.where(forms > CANCELLED * sizes + 1e-280, forms, np.nan))


class QuadraticForm(InnerProducts):
    def __init__(self, centre: Floats, similarity: Similarity, clamp: bool = False) -> None:
        super().__init__(centre)
        matrix = _checked(similarity, centre.size, signed=True)
        self.matrix = (matrix + matrix.T) / 2

    def features(self, masses: Floats) -> Floats:
        centred = in_range(masses) - self.centre
        return np.hstack([centred, centred @ self.matrix])


class Mahalanobis(InnerProducts):
    def __init__(self, centre: Floats, covariance: ArrayLike) -> None:
        super().__init__(centre)
        self.whitening = whitened(np.eye(centre.size), covariance)

    def features(self, masses: Floats) -> Floats:
        return np.tile((in_range(masses) - self.centre) @ self.whitening, 2)


class QuadraticChi(Kernel):
    """Z is a sum of one part from each row. The form visits one triangle of A, less its zeros."""

    zero_if_equal = True

    def __init__(
        self, bins: int, similarity: Similarity, m: float = 0.5, clamp: bool = False
    ) -> None:
        self.m, self.clamp = M.check(m), clamp
        self.matrix = _checked(similarity, bins, signed=False)
        both = sparse.csr_array(self.matrix + self.matrix.T)
        triangle = sparse.csr_array(sparse.tril(both, -1) + sparse.diags_array(both.diagonal() / 2))
        self.largest = float(both.sum(axis=1).max())
        self.panels = []
        for first in range(0, bins, PANEL):
            panel = triangle[first : first + PANEL]
            used = np.unique(panel.indices)
            is_run = used.size and used[-1] - used[0] < used.size
            columns = slice(used[0], used[-1] + 1) if is_run else used
            self.panels.append((slice(first, first + PANEL), columns, panel[:, used].toarray()))

    def side(self, bins: int) -> int:
        return int(np.clip(4096 / math.sqrt(bins), 1, fitting(8 * bins, 128)))

    def features(self, masses: Floats) -> Floats:
        masses = in_range(masses)
        # An empty Z stands over an empty difference, and the least float spares a test for 0 / 0.
        spread = np.maximum(masses @ self.matrix, np.finfo(np.float64).tiny)
        spread[np.any((spread < 1e-290) & (masses > 0), axis=1)] = np.nan
        return np.hstack([masses, spread])

    def compare(self, x: Floats, y: Floats) -> Floats:
        (p, p_spread), (q, q_spread) = (np.vsplit(np.ascontiguousarray(a.T), 2) for a in (x, y))
        step = max(1, CACHED_ENTRIES // q.size)
        values = np.empty((len(x), len(y)))
        for first in range(0, len(x), step):
            rows = slice(first, first + step)
            normaliser = p_spread[:, rows, None] + q_spread[:, None]
            normaliser **= self.m
            weighted = p[:, rows, None] - q[:, None]
            weighted /= normaliser
            values[rows] = self._roots(weighted.reshape(len(p), -1)).reshape(-1, len(y))
        return values

    def _roots(self, columns: Floats) -> Floats:
        products = np.empty(columns.shape)
        for rows, used, panel in self.panels:
            np.matmul(panel, columns[used], out=products[rows])
        forms = np.einsum("ij,ij->j", products, columns)
        rounding = ROUNDING * self.largest * np.einsum("ij,ij->j", columns, columns) + 1e-280
        trusted = (np.abs(forms) > rounding) & (forms < math.inf)
        return np.sqrt(np.where(trusted, np.maximum(forms, 0) if self.clamp else forms, np.nan))


def _checked(similarity: Similarity, bins: int, *, signed: bool) -> Matrix:
    matrix = as_matrix(similarity)
    require_square(matrix.shape, bins, "similarity")
    entries = matrix if isinstance(matrix, np.ndarray) else matrix.data
    require_finite(entries, "similarity", signed=signed)
    return matrix
