"""Ready scenarios, each of which makes one point."""

from dataclasses import dataclass

import numpy as np

from explorer.data.histogram import Histogram
from explorer.data.scenario import Scenario
from explorer.metrics.arrays import Floats


@dataclass(frozen=True)
class Preset:
    title: str
    point: str
    scenario: Scenario


def bump(centre: float, width: float, height: float = 10, bins: int = 32) -> Floats:
    """A bell of masses to one decimal, whose tails are exactly 0."""
    bell: Floats = height * np.exp(-0.5 * ((np.arange(bins) - centre) / width) ** 2)
    return bell.round(1)


def spikes(heights: dict[int, float], bins: int = 32) -> Floats:
    masses = np.zeros(bins)
    masses[list(heights)] = list(heights.values())
    return masses


def _ring_and_blob() -> tuple[Floats, Floats]:
    rows, columns = np.indices((16, 16))
    ring = np.abs(np.hypot(rows - 7.5, columns - 6.5) - 5) < 0.7
    return 10.0 * ring, np.round(np.outer(bump(7.5, 1.5, bins=16), bump(9.5, 1.5, bins=16)) / 10)


def _on_circle(masses: Floats) -> Histogram:
    return Histogram.of(masses, "circle")


PRESETS = {
    "shifted_peak": Preset(
        "Shifted peak",
        "Q is P moved along. Shift it further: bin-to-bin distances level off; EMD keeps growing.",
        Scenario.of(*((bump(centre, 3.2) + 0.2).round(1) for centre in (11, 18))),
    ),
    "outlier": Preset(
        "Outlier",
        "A little of Q lies far away. Raise the threshold and it takes over EMD.",
        Scenario.of(bump(6, 2), bump(7, 2, 9) + spikes({30: 5}), cutoff="threshold", threshold=4),
    ),
    "large_bins": Preset(
        "Large bins",
        "Each bin differs by the same 4. Under “Per bin”, L2 counts them alike and χ² does not.",
        Scenario.of(
            spikes({2: 40, 5: 36, 10: 5, 13: 1}, 16),
            spikes({2: 36, 5: 40, 10: 1, 13: 5}, 16),
            cutoff="threshold",
            threshold=2,
        ),
    ),
    "empty_bins": Preset(
        "Empty bins",
        "One bin apart, yet nothing overlaps: KL is infinite, while EMD and QC see a near miss.",
        Scenario.of(
            spikes({2: 6, 7: 10, 12: 4}, 16),
            spikes({3: 6, 8: 10, 13: 4}, 16),
            cutoff="threshold",
            threshold=3,
        ),
    ),
    "unequal_mass": Preset(
        "Unequal mass",
        "Q has a peak that P lacks. Partial EMD overlooks it; EMD-hat charges for the surplus.",
        Scenario.of(bump(8, 2.2), (bump(10, 2.2) + bump(24, 1.8, 7)).round(1), unit_mass=False),
    ),
    "wrap_around": Preset(
        "Wrap-around",
        "On a circle the peaks are close. Switch to a line and they are far apart.",
        Scenario.of(_on_circle(bump(3, 1.2, bins=24)), _on_circle(bump(20, 1.2, bins=24))),
    ),
    "shapes": Preset(
        "2-D shapes",
        "A ring gathers into a blob. Change the norm or add a threshold, and watch the arrows.",
        Scenario.of(*_ring_and_blob()),
    ),
}
