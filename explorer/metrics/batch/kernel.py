"""What a fast path has to offer, and the kernel of distances that have none."""

import numpy as np

from explorer.metrics.arrays import Floats

BLOCK_ENTRIES = 2**22
LONGEST_SIDE = 240  # a multiple of the vector width, but no power of two, which caches dislike


class Kernel:
    """Distances between two blocks of rows.

    A kernel answers NaN wherever it cannot vouch for nine digits. Those pairs go to the
    distance's own function, so rare cases are handled in one place. This one vouches for nothing.
    """

    #: Whether rows and their features are sparse matrices here, and not arrays.
    takes_sparse = False
    #: Whether two equal histograms are 0 apart, provided that they have mass.
    zero_if_equal = False

    def side(self, bins: int) -> int:
        """How many rows a block should have, to stay small in memory and brief in time."""
        return int(np.clip(1024 // bins, 1, 16))

    def features(self, masses: Floats) -> Floats:
        """What `compare` needs of each row, worked out once."""
        return masses

    def compare(self, x: Floats, y: Floats) -> Floats:
        """A row for each row of features in `x`, and a column for each in `y`."""
        return np.full((len(x), len(y)), np.nan)


def fitting(bins: int, longest: int = LONGEST_SIDE) -> int:
    """The side of the largest block that memory allows."""
    return int(np.clip(BLOCK_ENTRIES // bins, 1, longest))


def in_range(masses: Floats) -> Floats:
    """The masses, with NaN for rows so huge or tiny that products of a few might leave floats."""
    largest = masses.max(axis=1, keepdims=True)
    extreme = (largest > 2.0**200) | ((largest > 0) & (largest < 2.0**-200))
    return np.where(extreme, np.nan, masses) if extreme.any() else masses
