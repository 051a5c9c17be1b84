"""A checked stack of histograms, dense or sparse."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from explorer.metrics.arrays import Floats, Indices, Shape, as_floats, require_finite
from explorer.metrics.limits import MAX_BINS, MAX_DENSE_ENTRIES, require_at_most
from explorer.metrics.pair import Masses
from explorer.metrics.similarity import Matrix

# Sparse rows that are fuller than this are quicker as dense ones.
SPARSE_BELOW = 0.03


@dataclass(frozen=True, eq=False)
class Rows:
    """A flat histogram in each row of `masses`; `shape` is that of one histogram."""

    masses: Matrix
    shape: Shape

    @classmethod
    def of(cls, histograms: Masses, name: str) -> "Rows":
        masses: Matrix
        if isinstance(histograms, sparse.sparray | sparse.spmatrix):
            _require_stack(histograms.shape, name)
            shape = histograms.shape[1:]
            flat = histograms.reshape(histograms.shape[0], math.prod(shape))
            masses = sparse.csr_array(flat, dtype=np.float64, copy=True)
            masses.sum_duplicates()
            stored, size = masses.data, math.prod(masses.shape)
            if SPARSE_BELOW * size < stored.size and size <= MAX_DENSE_ENTRIES:
                masses = masses.toarray()
        else:
            stored = as_floats(histograms, name)
            _require_stack(stored.shape, name)
            masses, shape = stored.reshape(len(stored), -1), stored.shape[1:]
        rows = cls(masses, shape)
        if stored.size and not (stored.min() >= 0 and stored.max() < math.inf):
            for row in range(len(rows)):
                require_finite(rows.one(row), f"Row {row} of {name}", signed=False, place="bin")
        return rows

    def __len__(self) -> int:
        return int(self.masses.shape[0])

    def __getitem__(self, which: slice | Indices) -> "Rows":
        return Rows(self.masses[which], self.shape)

    @property
    def bins(self) -> int:
        return math.prod(self.shape)

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.masses, np.ndarray)

    def dense(self) -> Floats:
        masses = self.masses
        return masses if isinstance(masses, np.ndarray) else np.asarray(masses.toarray())

    def one(self, row: int) -> Floats:
        return self[row : row + 1].dense().reshape(self.shape)

    def first_copies(self) -> list[int]:
        """For each row, the first with the same masses."""
        masses, seen = self.masses, dict[bytes, int]()
        if isinstance(masses, np.ndarray):
            keys = [row.tobytes() for row in masses]
        else:
            parts = (np.split(each, masses.indptr[1:-1]) for each in (masses.indices, masses.data))
            keys = [bins.tobytes() + data.tobytes() for bins, data in zip(*parts, strict=True)]
        return [seen.setdefault(key, row) for row, key in enumerate(keys)]

    def totals(self) -> Floats:
        with np.errstate(over="ignore"):
            return np.asarray(self.masses.sum(axis=1))


def _require_stack(shape: Shape, name: str) -> None:
    if len(shape) < 2 or 0 in shape:
        raise ValueError(
            f"{name} has shape {shape}, but must have a histogram of at least one bin in each of "
            "its rows. Put a single histogram in a list."
        )
    require_at_most(math.prod(shape[1:]), MAX_BINS, f"bins in {name}")
