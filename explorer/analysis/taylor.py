"""The Taylor series that links the Jensen-Shannon divergence to χ²."""

import numpy as np

from explorer.metrics import Pair
from explorer.metrics.arrays import Floats
from explorer.metrics.limits import require_at_most
from explorer.metrics.pair import Masses

MAX_TERMS = 1000


def printed_series(p: Masses, q: Masses, terms: int) -> Floats:
    """The partial sums of the series as the tutorial prints it, on unit masses.

    The first is χ². They rise to twice the Jensen-Shannon divergence in nats, not to the
    divergence itself.

    >>> printed_series([3, 1], [1, 3], 3).round(4).tolist()
    [0.25, 0.2604, 0.2615]
    """
    if terms < 1:
        raise ValueError(f"terms must be at least 1, not {terms}.")
    require_at_most(terms, MAX_TERMS, "terms")
    pair = Pair.of(p, q).scaled
    difference, totals = pair.difference[pair.filled], (pair.p + pair.q)[pair.filled]
    squared_contrast = (difference / totals) ** 2
    weighted, sums = totals, []
    for n in range(1, terms + 1):
        weighted = weighted * squared_contrast
        sums.append(weighted.sum() / (2 * n * (2 * n - 1)))
    return np.cumsum(sums)
