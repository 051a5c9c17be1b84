"""From coarse bins to fine: robustness against distinctiveness."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

import numpy as np

from explorer.analysis.progress import counted
from explorer.analysis.tracing import Curves, chosen, traced
from explorer.data import Axis, Histogram, Scenario
from explorer.data.editing import rebinned, shifted
from explorer.data.histogram import SPATIAL
from explorer.metrics.progress import Progress


def rebin(
    scenario: Scenario,
    distances: Iterable[str] | None = None,
    *,
    steps: int = 24,
    progress: Progress | None = None,
) -> Curves:
    """Distances on two bins along the longest side, and on more, up to the scenario's own.

    Each curve's `reference` is the distance from P to P moved by one of its own bins, which a
    robust distance keeps small. Positions keep their units, so EMDs can be compared throughout.

    >>> rebin(Scenario.of([1, 0, 0, 0], [0, 1, 0, 0]), ["city_block"])["city_block"][[0, -1]]
    array([0., 2.])
    """
    p, names = scenario.p, chosen(scenario, distances)
    if p.layout not in SPATIAL:
        raise ValueError("These bins are not stretches of an axis, so they cannot be merged.")
    if scenario.settings.has_matrices:
        raise ValueError("Your own matrix fits only these bins, so they cannot be merged.")
    finest, longest = max(p.shape), len(p.shape) - 1 - int(np.argmax(p.shape[::-1]))
    if finest < 3:
        raise ValueError("There are too few bins to merge: it takes at least 3 along a side.")
    counts = np.unique(np.geomspace(2, finest, max(steps, 2)).round())
    wraps = longest in [axis % len(p.shape) for axis in scenario.settings.cyclic]
    others = (scenario.q, shifted(p, 1, longest, wraps and p.layout == "grid"))

    def variations() -> Iterable[Scenario]:
        for count, other in counted(list(product(counts, others)), progress):
            share = count / finest
            yield Scenario(_merged(p, share), _merged(other, share), scenario.settings)

    curves = {
        name: replace(both, values=both.values[::2], reference=both.values[1::2])
        for name, both in traced(variations(), names).items()
    }
    return Curves(
        "Bins" if len(p.shape) == 1 else "Bins along the longest side",
        counts,
        curves,
        present=float(finest),
        note="The finest bins are your own. One that straddles two coarser bins is split.",
        logarithmic=True,
        reference_label="P against P moved one bin",
    )


def _merged(histogram: Histogram, share: float) -> Histogram:
    """On this share of the bins along each axis, at positions in the units of the old ones."""
    shape = tuple(max(round(length * share), 1) for length in histogram.shape)
    axes = []
    for axis, bins in zip(histogram.axes, shape, strict=True):
        edges = np.linspace(axis.bounds[0], axis.bounds[-1], bins + 1)
        axes.append(axis if bins == len(axis) else Axis((edges[:-1] + edges[1:]) / 2, axis.name))
    return replace(rebinned(histogram, shape), axes=tuple(axes))
