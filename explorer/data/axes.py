"""Finding one axis that serves for two, and the bins that an axis leaves out."""

import numpy as np

from explorer.data.histogram import Axis
from explorer.data.samples import axis_between, is_whole
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.limits import MAX_BINS, require_at_most

#: Positions count as the same, or as on a step, within this share of a step.
TOLERANCE = 1e-6
#: Gaps are filled only while there are at most this many bins for each one given.
MOST_SPARSE = 100
#: Fewer even positions than this are just values, and imply no bin width.
FEW_POSITIONS = 4


def with_gaps_filled(positions: Floats) -> Floats:
    """Ascending positions, with the missing steps added if all lie on evenly spaced ones.

    >>> with_gaps_filled(np.array([0.5, 1.0, 2.5]))
    array([0.5, 1. , 1.5, 2. , 2.5])
    """
    if len(positions) < 3:
        return positions
    with np.errstate(all="ignore"):
        gaps, span = np.diff(positions), positions[-1] - positions[0]
        step = gaps.min()
        if step > 1 and span < 2**53 and is_whole(positions):
            step = np.gcd.reduce(gaps.astype(np.int64))
        steps = np.rint(span / step)
    if not len(positions) <= steps < min(MOST_SPARSE * len(positions), MAX_BINS):
        return positions
    places = (positions - positions[0]) / span * steps
    if np.abs(places - np.rint(places)).max() > TOLERANCE:
        return positions
    filled: Floats = np.linspace(positions[0], positions[-1], int(steps) + 1)
    filled[np.rint(places).astype(np.intp)] = positions
    return filled


def are_same(a: Axis, b: Axis) -> bool:
    """Whether two axes of one length differ only by rounding."""
    if np.array_equal(a.positions, b.positions):
        return True
    slack = TOLERANCE * np.diff(a.bounds).min() if len(a) > 1 else 0
    return np.allclose(a.positions, b.positions, rtol=0, atol=slack)


def joined(a: Axis, b: Axis) -> Axis | None:
    """An axis with every bin of both, unless their bins cut across each other."""
    positions = _merged(a.positions, b.positions)
    if a.edges is None and b.edges is None:
        if a.labels and b.labels:
            return Axis(positions, a.name, _labels_at(positions, a, b))
        filled = Axis(with_gaps_filled(positions), a.name)
        widths = [axis.spacing for axis in (a, b) if len(axis) >= FEW_POSITIONS]
        values = len(widths) < 2 or None in widths or (1 in widths and is_whole(positions))
        if values or np.allclose([_width(a), _width(b)], _width(filled), TOLERANCE, 0):
            return filled if values or filled.spacing else Axis(positions, a.name)
        return None
    edges = with_gaps_filled(_merged(a.bounds, b.bounds))
    centres = edges[:-1] / 2 + edges[1:] / 2
    if any(np.any(np.diff(nearest(edges, axis.bounds)) != 1) for axis in (a, b)):
        return None
    return Axis(centres, a.name, _labels_at(centres, a, b), edges)


def coarser_widened(a: Axis, b: Axis) -> Axis:
    """The wider bins, continued until they cover the others too."""
    coarse, fine = (a, b) if _width(a) >= _width(b) * (1 - TOLERANCE) else (b, a)
    edges, other = coarse.bounds, fine.bounds
    first, last = edges[1] - edges[0], edges[-1] - edges[-2]
    below = max(np.ceil((edges[0] - other[0]) / first - TOLERANCE), 0)
    above = max(np.ceil((other[-1] - edges[-1]) / last - TOLERANCE), 0)
    require_at_most(below + len(coarse) + above, MAX_BINS, "common bins")
    if not below + above:
        return coarse
    before, after = first * np.arange(below, 0, -1), last * np.arange(1, above + 1)
    edges = np.concatenate([edges[0] - before, edges, edges[-1] + after])
    return axis_between(edges, a.name)


def nearest(ascending: Floats, values: Floats) -> Indices:
    """The index of the nearest of `ascending` to each value."""
    return np.searchsorted(ascending[:-1] / 2 + ascending[1:] / 2, values)


def _width(axis: Axis) -> float:
    return float(np.median(np.diff(axis.bounds)))


def _merged(a: Floats, b: Floats) -> Floats:
    """The union, in which values that differ only by rounding count once."""
    both = np.union1d(a, b)
    least = min((np.diff(each).min() for each in (a, b) if len(each) > 1), default=0)
    return np.delete(both, np.flatnonzero(np.diff(both) <= TOLERANCE * least) + 1)


def _labels_at(positions: Floats, a: Axis, b: Axis) -> tuple[str, ...]:
    """A label from either axis for every position, or none at all."""
    labels: dict[int, str] = {}
    for axis in (b, a):
        labels |= dict(zip(nearest(positions, axis.positions).tolist(), axis.labels, strict=False))
    return tuple(labels[i] for i in sorted(labels)) if len(labels) == len(positions) else ()
