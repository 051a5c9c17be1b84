"""Sliding Q across P, which shows the distances that can tell near from far."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from explorer.analysis.progress import part_of
from explorer.analysis.tracing import Curve, Curves, chosen, traced_pairs
from explorer.data import Axis, Histogram, Scenario, Settings
from explorer.data.histogram import SPATIAL
from explorer.data.numbers import round_down
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.lazy import lazy
from explorer.metrics.progress import Progress
from explorer.metrics.similarity import Matrix


@dataclass(frozen=True, eq=False)
class _Widened(Scenario):
    """A scenario with empty bins added, whose similarity still falls as it did without them."""

    former_largest: float = 1.0

    @lazy
    def similarity(self) -> Matrix:
        capped = self.ground.threshold(self.former_largest)
        if self.ground.is_thresholded and self.former_largest == self.ground.largest:
            return capped.similarity(self.alpha)
        return capped.similarity_of(capped.matrix(), self.alpha)  # too full to gain by being sparse


def slide(
    scenario: Scenario,
    distances: Iterable[str] | None = None,
    *,
    axis: int = -1,
    steps: int = 32,
    progress: Progress | None = None,
) -> Curves:
    """Distances as Q moves along an axis, by up to `steps` whole-bin shifts each way.

    Q goes round an axis that wraps. Any other is extended with empty bins, so that Q keeps its
    shape. With "emd" comes its counterpart: "emd_thresholded" if the scenario's ground has no
    limit, and otherwise "emd_unlimited".

    >>> slide(Scenario.of([1, 0], [1, 0]), ["emd", "city_block"])["city_block"]
    array([2., 2., 0., 2., 2.])
    """
    axis = _slidable(scenario, axis)
    names, along, wraps = chosen(scenario, distances), scenario.p.axes[axis], _wraps(scenario, axis)
    reach = len(along) // 2 if wraps else len(along)
    shifts = np.unique(np.linspace(-reach, reach, 2 * steps + 1).round()).astype(int)
    base = scenario if wraps else _widened(scenario, axis)
    passes, length = 2 if "emd" in names else 1, base.q.shape[axis]
    # Each window on Q laid twice end to end is Q rolled along.
    twice = np.concatenate([base.q.masses] * 2, axis)
    rolls = np.moveaxis(sliding_window_view(twice, base.q.shape), axis, 0)

    def masses_of(numbers: Indices) -> tuple[Floats, Floats]:
        q = rolls[-shifts[numbers] % length].reshape(numbers.size, -1)
        return np.broadcast_to(base.given.p, q.shape), q

    def slid(start: Scenario, names: list[str], part: int) -> dict[str, Curve]:
        return traced_pairs(start, names, shifts.size, masses_of, part_of(progress, part, passes))

    curves = slid(base, names, 0)
    if "emd" in names:
        name, settings = _counterpart(scenario)
        other = slid(replace(base, settings=settings), ["emd"], 1)["emd"]
        curves["emd"] = replace(curves["emd"], title=_emd_title(scenario.settings))
        curves[name] = replace(other, title=_emd_title(settings))
    return Curves(
        f"Shift of Q ({'bins' if along.is_numbered else along.name})",
        shifts * (along.spacing or 1.0),
        curves,
        present=0.0,
        note="" if wraps else "Empty bins are added at both ends, so that Q keeps its shape.",
    )


def _counterpart(scenario: Scenario) -> tuple[str, Settings]:
    if scenario.settings.cutoff != "none":
        return "emd_unlimited", scenario.settings.changed(cutoff="none")
    threshold = round_down((scenario.ground.largest or 1.0) * 2 / 3)
    return "emd_thresholded", scenario.settings.changed(cutoff="threshold", threshold=threshold)


def _emd_title(settings: Settings) -> str:
    return {
        "none": "EMD",
        "threshold": f"EMD, threshold {settings.value('threshold'):g}",
        "exponential": f"EMD, width σ {settings.value('sigma'):g}",
    }[settings.cutoff]


def _wraps(scenario: Scenario, axis: int) -> bool:
    layout, axes = scenario.p.layout, len(scenario.p.shape)
    if layout == "grid":
        return axis in [each % axes for each in scenario.settings.cyclic]
    return layout == "circle" or (layout == "sift" and axis == 2)


def _slidable(scenario: Scenario, axis: int) -> int:
    histogram = scenario.p
    if histogram.layout not in (*SPATIAL, "sift"):
        raise ValueError(
            "These bins are not places in a row, so there is no direction to slide in."
        )
    if not -len(histogram.shape) <= axis < len(histogram.shape):
        raise ValueError(f"axis must be from 0 to {len(histogram.shape) - 1}, not {axis}.")
    axis %= len(histogram.shape)
    if histogram.axes[axis].spacing is None:
        raise ValueError(
            "These bins are uneven, so Q cannot slide and keep its shape. Re-bin first."
        )
    if scenario.settings.has_matrices and not _wraps(scenario, axis):
        raise ValueError("Your own matrix covers only these bins, and Q would slide off them.")
    return axis


def _widened(scenario: Scenario, axis: int) -> Scenario:
    along = scenario.p.axes[axis]
    bins = len(along)
    positions = along.positions[0] + np.arange(-bins, 2 * bins) * (along.spacing or 1.0)

    def widen(histogram: Histogram) -> Histogram:
        axes = list(histogram.axes)
        axes[axis] = Axis(positions, along.name)
        margins = [(bins, bins) if index == axis else (0, 0) for index in range(len(axes))]
        return replace(histogram, masses=np.pad(histogram.masses, margins), axes=tuple(axes))

    largest, settings = scenario.ground.largest, scenario.settings
    if settings.value("penalty") is None:
        settings = settings.changed(penalty=largest)
    return _Widened(widen(scenario.p), widen(scenario.q), settings, largest or 1.0)
