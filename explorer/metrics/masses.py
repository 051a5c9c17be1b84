"""Reading one histogram, dense or sparse, and refusing what cannot be one."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from explorer.metrics.arrays import Floats, Indices, Shape, as_floats, require_finite
from explorer.metrics.limits import MAX_BINS, require_at_most

Masses: TypeAlias = ArrayLike | sparse.sparray | sparse.spmatrix

SPARSE = (sparse.sparray, sparse.spmatrix)
BITS = np.dtype(np.uint64)


class Entries(NamedTuple):
    """The masses that a sparse histogram stores, by flat bin. Those of one bin add up."""

    bins: Indices
    masses: Floats
    shape: Shape

    def dense(self) -> Floats:
        return _added_up(self.bins, self.masses, math.prod(self.shape)).reshape(self.shape)

    def among(self, bins: Indices) -> Floats:
        """The masses in `bins`, which are sorted and include every stored one."""
        return _added_up(np.searchsorted(bins, self.bins), self.masses, bins.size)


def as_masses(histogram: Masses, name: str) -> Floats:
    """A histogram as a dense float64 array, or a ValueError that names the bad bin."""
    return read(histogram, name)[0]


def read(histogram: Masses, name: str) -> tuple[Floats, float]:
    """The checked masses, and the largest of them."""
    if isinstance(histogram, SPARSE):
        histogram = read_sparse(histogram, name).dense()
    masses = as_floats(histogram, name)
    if not (masses.ndim and 0 < masses.size <= MAX_BINS):
        _require_bins(masses.shape, name)
    # Read as unsigned integers, floats keep their order, and NaN and all with a minus sign come
    # after infinity. So one pass finds either the largest mass or a bad one.
    largest = masses.item(masses.view(BITS).argmax())
    if 0 < largest < math.inf:
        return masses, largest
    require_finite(masses, name, signed=False, place="bin")
    return np.abs(masses), float(masses.max())  # dividing by -0.0 would give minus infinity


def read_sparse(histogram: sparse.sparray | sparse.spmatrix, name: str) -> Entries:
    """The checked entries, in time that does not grow with the number of empty bins."""
    _require_bins(histogram.shape, name)
    stored = histogram.tocoo()
    bins = np.atleast_1d(np.ravel_multi_index(stored.coords, stored.shape))
    entries = Entries(bins, as_floats(stored.data, name), stored.shape)
    if not np.all((entries.masses >= 0) & (entries.masses < math.inf)):
        require_finite(entries.dense(), name, signed=False, place="bin")
    return entries


def _require_bins(shape: Shape, name: str) -> None:
    if not shape or 0 in shape:
        raise ValueError(f"{name} has no bins; it must be an array of at least one mass.")
    require_at_most(math.prod(shape), MAX_BINS, f"bins in {name}")


def _added_up(bins: Indices, masses: Floats, size: int) -> Floats:
    return np.asarray(np.bincount(bins, masses, size), dtype=np.float64)
