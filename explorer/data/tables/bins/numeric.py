"""From the cells that describe bins to an axis, with the bins in order and none left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.data.axes import with_gaps_filled
from explorer.data.histogram import Axis, Layout
from explorer.data.samples import axis_between, rises
from explorer.data.tables import vocabulary
from explorer.data.tables.choices import Log, quoted
from explorer.metrics.arrays import Floats, Indices

#: At most this many equal bins fill one gap between intervals; a wider gap is one bin.
BINS_IN_GAP = 1000


@dataclass(frozen=True, eq=False)
class Bins:
    axis: Axis
    #: The bin of each of the table's rows; one past the last for a row that is left out.
    slots: Indices
    layout: Layout = "line"
    #: Whether they were given as upper limits up to infinity, as cumulative buckets are.
    buckets: bool = False


def summed(slots: Indices, rows: Floats, count: int) -> Floats:
    """For each row of masses, the total that falls into each of `count` bins."""
    if len(slots) == count > slots[-1] and rises(slots):
        return rows
    places = slots + (count + 1) * np.arange(len(rows))[:, None]
    totals = np.bincount(places.ravel(), rows.ravel(), len(rows) * (count + 1))
    return np.ascontiguousarray(totals.reshape(len(rows), -1)[:, :count], np.float64)


def numbered(count: int) -> Bins:
    return Bins(Axis.numbered(count), np.arange(count))


def at_positions(positions: Floats, name: str, log: Log, *, fill: bool = True) -> Bins:
    ordered = positions
    if not rises(ordered) and not rises(ordered := np.sort(positions)):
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


def up_to(limits: Floats, name: str, log: Log) -> Bins:
    """Buckets from their upper limits. As in Prometheus, the first starts at 0 if it can."""
    at_positions(limits[np.isfinite(limits)], name, log, fill=False)  # refuses repeats
    log.notes.append("They are upper limits.")
    ordered = np.sort(limits)
    starts = np.append(0 if ordered[0] > 0 else -np.inf, ordered)
    labels = [f"≤ {each:.8g}" if each < np.inf else f"> {ordered[-2]:.8g}" for each in limits]
    found = between(starts[np.searchsorted(ordered, limits)], limits, name, log, labels)
    return replace(found, buckets=True)


def at_values(
    values: Floats, name: str, log: Log, *, fill: bool = True, densities: Sequence[Floats] = ()
) -> Bins:
    """Centres, unless the column is named as the left or the right edges."""
    right = vocabulary.RIGHT_EDGE.fullmatch(name)
    if len(values) > 1 and (right or vocabulary.LEFT_EDGE.fullmatch(name)):
        return _from_edges(values, name, log, densities, left=not right)
    return at_positions(values, name, log, fill=fill)


def _from_edges(
    edges: Floats, name: str, log: Log, densities: Sequence[Floats], *, left: bool
) -> Bins:
    sign = 1 if left else -1
    found = at_positions(edges, name, log, fill=False)
    slots = found.slots if left else len(edges) - 1 - found.slots  # Right edges are mirrored.
    starts = np.sort(sign * edges)
    steps = np.diff(starts)
    widths = np.append(steps, steps[-1])
    if not densities and 2 * np.isclose(steps, steps.min()).sum() > len(steps):
        # Mostly even steps: the longer ones skip empty bins, if they are whole steps.
        widths[:] = steps.min() if len(with_gaps_filled(starts)) > len(starts) else widths
    elif densities and not np.allclose(steps, steps[0], 0.01):
        ordered = np.array(densities)[:, np.argsort(slots)]
        rest = (1 - ordered[:, :-1] @ steps) / ordered[:, -1]
        if steps.min() / 2 < rest[0] < np.inf and np.allclose(rest, rest[0], 0.01):
            widths[-1] = rest[0]  # What gives each an area of 1.
    log.notes.append(
        f"They are {'left' if left else 'right'} edges, and the {'last' if left else 'first'} "
        f"bin is taken to be {widths[-1]:g} wide."
    )
    others = edges + sign * widths[slots]
    return between(np.minimum(edges, others), np.maximum(edges, others), name, log)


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
