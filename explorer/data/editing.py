"""Changes to whole histograms: other bins, another layout, a shift."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from explorer.data.histogram import Axis, Histogram, Layout
from explorer.data.numbers import round_down
from explorer.data.scenario import Scenario
from explorer.data.settings import MATRICES
from explorer.metrics.arrays import Floats, Shape
from explorer.metrics.limits import MAX_BINS, require_at_most

MAX_NEW_ROWS = 16


def redistributed(masses: Floats, old_edges: Floats, new_edges: Floats, axis: int = 0) -> Floats:
    """Masses on new bins along one axis, each old bin shared out by overlap.

    >>> redistributed(np.array([2.0, 4.0]), np.array([0, 2, 4]), np.array([0, 1, 3, 4]))
    array([1., 3., 2.])
    """
    cuts = np.union1d(old_edges, new_edges)
    old, new = (np.searchsorted(edges, cuts[:-1], "right") - 1 for edges in (old_edges, new_edges))
    inside = (old >= 0) & (old < len(old_edges) - 1) & (new >= 0) & (new < len(new_edges) - 1)
    old, new = old[inside], new[inside]
    shares = np.diff(cuts)[inside] / np.diff(old_edges)[old]
    # Where two edges differ only by rounding, no mass should leak into the next bin.
    shares[
        np.diff(cuts)[inside] < 1e-9 * np.minimum(np.diff(old_edges)[old], np.diff(new_edges)[new])
    ] = 0
    if new_edges[0] <= old_edges[0] and old_edges[-1] <= new_edges[-1]:
        shares /= np.bincount(old, shares)[old]
    weights = sparse.csr_array((shares, (new, old)), (len(new_edges) - 1, len(old_edges) - 1))
    along = np.moveaxis(masses, axis, 0)
    moved: Floats = (weights @ along.reshape(len(along), -1)).reshape(-1, *along.shape[1:])
    return np.moveaxis(moved, 0, axis)


def rebinned(histogram: Histogram, shape: Shape) -> Histogram:
    """The same shape and total on another number of even bins over the same range.

    >>> rebinned(Histogram.of([1, 3, 0, 4]), (2,)).masses
    array([4., 4.])
    """
    if len(shape) != len(histogram.shape) or min(shape) < 1:
        raise ValueError(f"Bins of shape {histogram.shape} cannot become {shape}.")
    require_at_most(np.prod(shape, dtype=float), MAX_BINS, "bins")
    masses, axes = histogram.masses, list(histogram.axes)
    for index, (axis, bins) in enumerate(zip(histogram.axes, shape, strict=True)):
        if bins != len(axis):
            edges = np.linspace(axis.bounds[0], axis.bounds[-1], bins + 1)
            masses = redistributed(masses, axis.bounds, edges, index)
            centred = Axis((edges[:-1] + edges[1:]) / 2, axis.name, edges=edges)
            axes[index] = Axis.numbered(bins, axis.name) if axis.is_numbered else centred
    return Histogram(masses, histogram.layout, tuple(axes), histogram.name)


def stretched_onto(histogram: Histogram, model: Histogram) -> Histogram:
    """`histogram`'s shape and total on the bins of `model`, whatever its own bins were."""
    if len(histogram.shape) != len(model.shape):
        histogram = relaid(histogram, "grid" if len(model.shape) == 2 else "line")
    shape = model.shape if len(histogram.shape) == len(model.shape) else (model.size,)
    numbered = Histogram.of(histogram.masses)
    return replace(model.with_masses(rebinned(numbered, shape).masses), name=histogram.name)


def relaid(histogram: Histogram, layout: Layout) -> Histogram:
    """The histogram as a line, a circle, a grid or categories.

    A grid becomes its column totals, and a line becomes a ridge with those column totals.
    """
    masses, axis = histogram.masses, histogram.axes[-1]
    if layout == "grid" and masses.ndim == 2:
        return Histogram(masses, layout, histogram.axes, histogram.name)
    totals = masses.reshape(-1, len(axis)).sum(axis=0)
    if layout == "categories" or (layout != "line" and axis.spacing is None):
        axis = Axis(np.arange(len(axis), dtype=np.float64), axis.name, axis.labels)
    if layout != "grid":
        return Histogram(totals, layout, (axis,), histogram.name)
    rows = min(len(axis), MAX_NEW_ROWS)
    require_at_most(rows * len(axis), MAX_BINS, "bins")
    ridge = np.hanning(rows + 2)[1:-1] ** 2
    across = Axis(np.arange(rows, dtype=np.float64) * (axis.spacing or 1.0), "row")
    return Histogram(np.outer(ridge / ridge.sum(), totals), layout, (across, axis), histogram.name)


def shifted(histogram: Histogram, steps: int, axis: int = -1, wraps: bool = False) -> Histogram:
    """Moved along an axis. Mass that meets the end stays there, unless the axis wraps around.

    >>> shifted(Histogram.of([1, 2, 3]), 1).masses
    array([0., 1., 5.])
    """
    if wraps or histogram.layout == "circle":
        return histogram.with_masses(np.roll(histogram.masses, steps, axis))
    along = np.moveaxis(histogram.masses, axis, 0)
    moved = np.zeros_like(along)
    np.add.at(moved, (np.arange(len(along)) + steps).clip(0, len(along) - 1), along)
    return histogram.with_masses(np.moveaxis(moved, 0, axis))


def with_histograms(scenario: Scenario, p: Histogram, q: Histogram) -> Scenario:
    """The scenario on other histograms, less any settings that only fitted the old bins."""
    settings = scenario.settings
    if not p.has_bins_of(scenario.p):
        settings = settings.changed(**dict.fromkeys(MATRICES))
    if p.layout != "grid" or len(p.axes) != len(scenario.p.axes) or not _is_even(p):
        settings = settings.changed(cyclic=())
    return Scenario(p, q, settings)


def cutoff_settings(scenario: Scenario, cutoff: str) -> dict[str, str | float]:
    """The settings for that limit on far moves, at a value that tells in the bins' units."""
    name = {"threshold": "threshold", "exponential": "sigma"}.get(cutoff)
    if name is None:
        return {"cutoff": cutoff}
    largest, value = scenario.plain_ground.largest, scenario.settings.value(name)
    if largest and not largest / 100 < value < largest:
        value = round_down(largest / 5)
    return {"cutoff": cutoff, name: value}


def _is_even(histogram: Histogram) -> bool:
    return all(axis.spacing for axis in histogram.axes)
