"""Why a distance is infinite, in words that name the bins."""

from collections.abc import Callable
from typing import Any

import numpy as np

from explorer.metrics import Distance, Pair
from explorer.metrics.arrays import Indices

BINS_NAMED = 5


def why_infinite(
    distance: Distance, pair: Pair, arguments: dict[str, Any], bin_name: Callable[[int], str]
) -> str:
    causes = []
    if distance.recipe:
        if not np.any(pair.difference) and distance.recipe(**arguments).over:
            return "P and Q are the same."
        infinite = np.isinf(distance.shares(pair, **arguments).ravel())
        if distance.recipe(**arguments).over and not np.any((pair.p > 0) & (pair.q > 0)):
            return "No bin has mass in both P and Q."
        for full, empty, masses in (("P", "Q", pair.q), ("Q", "P", pair.p)):
            if (bins := np.flatnonzero(infinite & (masses == 0))).size:
                causes.append(f"{full} has mass where {empty} has none: {_listed(bins, bin_name)}.")
    return " ".join(causes) or "The value is past the largest floating-point number."


def _listed(bins: Indices, bin_name: Callable[[int], str]) -> str:
    names = ", ".join(bin_name(int(index)) for index in bins[:BINS_NAMED])
    more = f" and {bins.size - BINS_NAMED:,} more" if bins.size > BINS_NAMED else ""
    return f"{'bins' if bins.size > 1 else 'bin'} {names}{more}"
