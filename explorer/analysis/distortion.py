"""How far a stand-in for EMD is from being proportional to it."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.tracing import traced_pairs
from explorer.data import Scenario
from explorer.metrics import UndefinedDistance
from explorer.metrics.arrays import Floats
from explorer.metrics.limits import require_at_most

MAX_BINS = 256


@dataclass(frozen=True, eq=False)
class Stretches:
    """EMD and another distance, for each of some pairs of histograms."""

    title: str
    exact: Floats
    approximate: Floats

    @property
    def ratios(self) -> Floats:
        return self.approximate / self.exact

    @property
    def distortion(self) -> float:
        """The largest ratio over the least. More pairs could only raise it."""
        least = float(self.ratios.min())
        return float(self.ratios.max()) / least if least else np.inf


def stretches(scenario: Scenario, distance: str) -> Stretches:
    """On the scenario's bins: all mass moved to the next bin, or from the first bin to any.

    >>> stretches(Scenario.of([1] * 8, [1] * 8, shifts=0), "indyk_thaper").distortion
    7.0
    """
    bins = scenario.p.size
    require_at_most(bins, MAX_BINS, "bins for measuring distortion")
    if bins < 2:
        raise UndefinedDistance("With one bin there is nowhere to move.")
    moves = [(end - 1, end) for end in range(1, bins)] + [(0, end) for end in range(2, bins)]
    lone, (sources, targets) = np.eye(bins), np.transpose(moves)
    (curve,) = traced_pairs(
        scenario, [distance], len(moves), lambda n: (lone[sources[n]], lone[targets[n]])
    ).values()
    if np.isnan(curve.values[0]):
        raise UndefinedDistance(curve.note)
    return Stretches(curve.title, scenario.ground.between(sources, targets), curve.values)
