"""From the cells that describe bins to an axis, with the bins in order and none left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.data.alignment import with_gaps_filled
from explorer.data.histogram import Axis, Layout
from explorer.data.samples import axis_between, rises
from explorer.data.tables.choices import Log, quoted
from explorer.data.tables.labels import COMPASS, compass_points, intervals, lead
from explorer.metrics.arrays import Floats, Indices

#: At most this many equal bins fill one gap between intervals; a wider gap is one bin.
BINS_IN_GAP = 1000


@dataclass(frozen=True, eq=False)
class Bins:
    axis: Axis
    #: The bin of each of the table's rows.
    slots: Indices
    layout: Layout = "line"


def summed(slots: Indices, masses: ArrayLike, count: int) -> Floats:
    """The total that falls into each of `count` bins."""
    return np.asarray(np.bincount(slots, np.asarray(masses), count), np.float64)


def numbered(count: int) -> Bins:
    return Bins(Axis.numbered(count), np.arange(count))


def at_positions(positions: Floats, name: str, log: Log, *, fill: bool = True) -> Bins:
    ordered = positions if rises(positions) else np.sort(positions)
    if not rises(ordered):
        repeat = ordered[np.diff(ordered).argmin()]
        raise ValueError(f"{quoted(name)} has the bin {repeat:g} more than once.")
    filled = with_gaps_filled(ordered) if fill else ordered
    _note_gaps(len(filled) - len(ordered), log)
    slots = np.arange(len(filled)) if filled is positions else np.searchsorted(filled, positions)
    return Bins(Axis(filled, name), slots)


def between(
    low: Floats, high: Floats, name: str, log: Log, labels: Sequence[str] | None = None
) -> Bins:
    """Bins from their ends, given in any order."""
    order = np.lexsort((high, low))
    low, high = low[order], high[order]

    def called(index: int) -> str:
        return quoted(labels[order[index]]) if labels else f"{low[index]:g} to {high[index]:g}"

    if labels:
        low, high = _closed(*_touching(low, high, labels), log)
    widths = high - low
    if (empty := np.flatnonzero(~(widths > 0))).size:
        raise ValueError(f"The bin {called(empty[0])} has no width.")
    gaps = (low[1:] - high[:-1]) / np.minimum(widths[1:], widths[:-1])
    if (overlaps := np.flatnonzero(gaps < -1e-3)).size:
        raise ValueError(f"The bins {called(overlaps[0])} and {called(overlaps[0] + 1)} overlap.")
    fillers = [
        _edges_in_gap(high[index], low[index + 1], widths[index])
        for index in np.flatnonzero(gaps > 1e-3)
    ]
    edges = np.sort(np.concatenate([low, high[-1:], *fillers]))
    slots = np.searchsorted(edges, low)[np.argsort(order)]
    _note_gaps(len(edges) - 1 - len(low), log)
    words: tuple[str, ...] = ()
    if labels:
        given = dict(zip(slots.tolist(), labels, strict=True))
        words = tuple(
            given.get(i) or f"{edges[i]:g} to {edges[i + 1]:g}" for i in range(len(edges) - 1)
        )
    return Bins(axis_between(edges, name, words), slots)


def labelled(labels: Sequence[str], name: str, log: Log) -> Bins:
    """Compass points make a circle, intervals a line, and anything else categories."""
    label, count = Counter(labels).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{quoted(name)} has the bin {quoted(label)} more than once.")
    if points := compass_points(labels):
        step = int(np.gcd.reduce([4, *points]))
        axis = Axis(np.arange(0, 360, step * 22.5, dtype=np.float64), name, tuple(COMPASS[::step]))
        return Bins(axis, np.array(points) // step, "circle")
    ends = label_ends(labels)
    known = ~np.isnan(ends[:, 0])
    spans = ends[known, 0] < ends[known, 1]
    if known.all() and spans.any():
        return between(ends[:, 0], ends[:, 1], name, log, labels)
    if known.all() and len(set(map(lead, labels))) == 1 and len(set(ends[:, 0])) == len(labels):
        return at_positions(ends[:, 0], name, log)
    if 2 * spans.sum() > len(labels):
        stray = labels[int(known.argmin())]
        raise ValueError(f"The bin {quoted(stray)} is not an interval, as the others are.")
    log.notes.append("The bins are categories in no order, so any two are 1 apart.")
    axis = Axis(np.arange(len(labels), dtype=np.float64), name, tuple(labels))
    return Bins(axis, np.arange(len(labels)), "categories")


def label_ends(labels: Sequence[str]) -> Floats:
    """As `intervals`, but with "More" among them numbers are upper limits, as Excel has it."""
    ends = intervals(labels)
    more = np.array([label.casefold() == "more" for label in labels])
    if more.sum() == 1 and len(labels) > 1 and np.array_equal(ends[~more, 0], ends[~more, 1]):
        ends[more] = np.inf
        limits = np.concatenate([[-np.inf], np.sort(ends[:, 1])])
        ends[:, 0] = limits[np.searchsorted(limits, ends[:, 1]) - 1]
    return ends


def _touching(low: Floats, high: Floats, labels: Sequence[str]) -> tuple[Floats, Floats]:
    """Widen ranges that include both ends, such as 0-9 and 10-19, until they meet."""
    closed = np.isfinite(low) & np.isfinite(high)
    gaps = np.round(low[closed][1:] - high[closed][:-1], 9)
    gap = gaps.min() if gaps.size else float(np.any(low == high))
    if gap in (1, 0.1, 0.01, 0.001) and not any(label[-1] in ")][" for label in labels):
        return low - gap / 2, high + gap / 2
    return low, high


def _closed(low: Floats, high: Floats, log: Log) -> tuple[Floats, Floats]:
    """Give each open-ended bin the width of its neighbour."""
    widths = (high - low)[np.isfinite(high - low)]
    first, last = (widths[0], widths[-1]) if widths.size else (1.0, 1.0)
    low, high = low.copy(), high.copy()
    if open_below := np.isinf(low[0]):
        high[0] = low[1] if len(low) > 1 and abs(low[1] - high[0]) <= 1 else high[0]
        low[0] = high[0] - first
    if open_above := np.isinf(high[-1]):
        low[-1] = high[-2] if len(low) > 1 and abs(low[-1] - high[-2]) <= 1 else low[-1]
        high[-1] = low[-1] + last
    if open_below or open_above:
        log.notes.append("An open-ended bin is taken to be as wide as its neighbour.")
    return low, high


def _edges_in_gap(start: float, stop: float, width: float) -> Floats:
    count = (stop - start) / width
    fits = (
        1 <= round(min(count, BINS_IN_GAP + 1)) <= BINS_IN_GAP and abs(count - round(count)) < 0.02
    )
    return np.linspace(start, stop, round(count) if fits else 1, endpoint=False)


def _note_gaps(count: int, log: Log) -> None:
    if count:
        log.notes.append(f"Bins that the file leaves out ({count:,}) are empty.")
