"""Putting two histograms on common bins."""

import re
from dataclasses import replace

import numpy as np

from explorer.data.editing import rebinned, redistributed, stretched_onto
from explorer.data.histogram import Axis, Histogram
from explorer.data.samples import axis_between, is_whole
from explorer.data.units import relative_sizes
from explorer.metrics.arrays import Floats
from explorer.metrics.limits import MAX_BINS, require_at_most

#: Positions count as the same, or as on a step, within this share of a step.
TOLERANCE = 1e-6
#: Gaps are filled only while there are at most this many bins for each one given.
MOST_SPARSE = 100
#: Fewer even positions than this are just values, and imply no bin width.
FEW_POSITIONS = 4


def on_common_bins(p: Histogram, q: Histogram) -> tuple[Histogram, Histogram, str]:
    """Both on the same bins with their totals kept, and a sentence on how ("" if they were).

    >>> p, q, how = on_common_bins(Histogram.of([1, 2]), Histogram.of([1, 1, 1]))
    >>> p.masses, how
    (array([1., 2., 0.]), 'P and Q are put on 3 common bins; those that one lacks are empty in it.')
    """
    if p.layout != q.layout or len(p.axes) != len(q.axes):
        raise ValueError(f"P is {_described(p)} but Q is {_described(q)}: they share no bins.")
    if p.layout == "categories" or (_is_words(p) and _is_words(q)):
        return _on_all_categories(p, q)
    if converted := _in_units_of(p, q):
        p, q, how = on_common_bins(p, converted)
        return p, q, f"Q is converted to P's units. {how}".strip()
    if p.shape == q.shape and all(map(_same, p.axes, q.axes)):
        return p, replace(q, axes=p.axes), ""
    if p.layout not in ("line", "circle", "grid"):
        raise ValueError(f"P is {_described(p)} but Q is {_described(q)}.")
    if p.layout != "line" and has_plain_bins(p) and has_plain_bins(q):
        shape = tuple(map(min, p.shape, q.shape))
        p, q = rebinned(p, shape), rebinned(q, shape)
        how = "both are taken to cover the same area, and mass is shared out by overlap"
    else:
        how = "those that one lacks are empty in it"
        for index, (a, b) in enumerate(zip(p.axes, q.axes, strict=True)):
            if p.layout != "circle" and (axis := _joined(a, b)) is not None:
                p, q = (_placed(h, index, axis) for h in (p, q))
            else:
                axis = min(a, b, key=len) if p.layout == "circle" else _coarser_widened(a, b)
                p, q = (_shared_out(h, index, axis) for h in (p, q))
                how = "they are the wider of the two, and a bin's mass is shared out by overlap"
    size = " × ".join(f"{length:,}" for length in p.shape)
    return p, q, f"P and Q are put on {size} common bins; {how}."


def beside(loaded: Histogram, kept: Histogram) -> tuple[Histogram, Histogram, str]:
    """A newly loaded histogram and a drawing that stays, on the same bins, and how."""
    alike = (loaded.layout, len(loaded.axes)) == (kept.layout, len(kept.axes))
    if alike and not (has_plain_bins(loaded) or has_plain_bins(kept)):
        return on_common_bins(loaded, kept)
    if alike and loaded.shape == kept.shape and all(map(_same, loaded.axes, kept.axes)):
        return loaded, replace(kept, axes=loaded.axes), ""
    how = "The other histogram keeps its shape, stretched onto the new bins."
    return loaded, stretched_onto(kept, loaded), how


def has_plain_bins(histogram: Histogram) -> bool:
    """Whether the bins were only ever numbered, as opposed to measured from 0 in steps of 1."""
    plain = ("bin", "row", "column", "axis")
    return all(a.is_numbered and a.name.split(" ")[0] in plain for a in histogram.axes)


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


def _described(histogram: Histogram) -> str:
    size = " × ".join(map(str, histogram.shape))
    if histogram.layout == "categories":
        return f"a list of {size} categories"
    return f"a {histogram.layout.replace('_', ' ')} of {size} bins"


def _is_words(histogram: Histogram) -> bool:
    """Whether the bins are categories that were laid on a line or a circle."""
    axis, *others = histogram.axes
    counted = not others and bool(axis.labels) and axis.edges is None
    return counted and np.array_equal(axis.positions, np.arange(len(axis)))


def _in_units_of(p: Histogram, q: Histogram) -> Histogram | None:
    """Q on an axis such as "wait (min)", if its own is "wait (hours)"."""
    units = [m[1] for h in (p, q) if (m := re.search(r"\(([^()]+)\)$", h.axes[0].name))]
    sizes = relative_sizes(units) if len(units) == 2 and len(p.axes) == 1 else None
    if sizes is None or (factor := sizes[units[1]] / sizes[units[0]]) == 1:
        return None
    (axis,) = q.axes
    edges = None if axis.edges is None else axis.edges * factor
    return replace(q, axes=(Axis(axis.positions * factor, p.axes[0].name, axis.labels, edges),))


def _width(axis: Axis) -> float:
    return float(np.median(np.diff(axis.bounds)))


def _same(a: Axis, b: Axis) -> bool:
    slack = TOLERANCE * np.diff(a.bounds).min() if len(a) > 1 else 0
    return np.allclose(a.positions, b.positions, rtol=0, atol=slack)


def _merged(a: Floats, b: Floats) -> Floats:
    """The union, in which values that differ only by rounding count once."""
    both = np.union1d(a, b)
    least = min((np.diff(each).min() for each in (a, b) if len(each) > 1), default=0)
    return np.delete(both, np.flatnonzero(np.diff(both) <= TOLERANCE * least) + 1)


def _joined(a: Axis, b: Axis) -> Axis | None:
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
    if any(np.any(np.diff(_nearest(edges, axis.bounds)) != 1) for axis in (a, b)):
        return None
    return Axis(centres, a.name, _labels_at(centres, a, b), edges)


def _labels_at(positions: Floats, a: Axis, b: Axis) -> tuple[str, ...]:
    """A label from either axis for every position, or none at all."""
    labels: dict[int, str] = {}
    for axis in (b, a):
        labels |= dict(zip(_nearest(positions, axis.positions).tolist(), axis.labels, strict=False))
    return tuple(labels[i] for i in sorted(labels)) if len(labels) == len(positions) else ()


def _coarser_widened(a: Axis, b: Axis) -> Axis:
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


def _nearest(ascending: Floats, values: Floats) -> np.ndarray:
    return np.searchsorted(ascending[:-1] / 2 + ascending[1:] / 2, values)


def _placed(histogram: Histogram, index: int, axis: Axis) -> Histogram:
    masses = _along(histogram, index, axis)
    placed = np.zeros((len(axis), *masses.shape[1:]))
    np.add.at(placed, _nearest(axis.positions, histogram.axes[index].positions), masses)
    return _with_axis(histogram, index, axis, placed)


def _shared_out(histogram: Histogram, index: int, axis: Axis) -> Histogram:
    masses, old, new = _along(histogram, index, axis), histogram.axes[index].bounds, axis.bounds
    if histogram.layout != "circle":
        covering = np.concatenate([[min(old[0], new[0])], new[1:-1], [max(old[-1], new[-1])]])
        return _with_axis(histogram, index, axis, redistributed(masses, old, covering))
    turn = new[-1] - new[0]
    if not np.isclose(turn, old[-1] - old[0]):
        raise ValueError("P and Q are circles of different lengths.")
    three_turns = np.concatenate([new[:-1] - turn, new[:-1], new + turn])
    moved = redistributed(masses, old - turn * np.round((old[0] - new[0]) / turn), three_turns)
    return _with_axis(histogram, index, axis, moved.reshape(3, -1).sum(axis=0))


def _along(histogram: Histogram, index: int, axis: Axis) -> Floats:
    require_at_most(histogram.size / histogram.shape[index] * len(axis), MAX_BINS, "common bins")
    return np.moveaxis(histogram.masses, index, 0)


def _with_axis(histogram: Histogram, index: int, axis: Axis, along: Floats) -> Histogram:
    axes = (*histogram.axes[:index], axis, *histogram.axes[index + 1 :])
    return replace(histogram, masses=np.moveaxis(along, 0, index), axes=axes)


def _on_all_categories(p: Histogram, q: Histogram) -> tuple[Histogram, Histogram, str]:
    names = [[h.axes[0].label(index) for index in range(h.size)] for h in (p, q)]
    if names[0] == names[1]:
        return p, q, ""
    # "Red" is "red", unless one of the histograms itself tells them apart.
    fold = all(len({name.casefold() for name in each}) == len(each) for each in names)
    keys = [[name.casefold() if fold else name for name in each] for each in names]
    # P's order, and each of Q's own before whichever of P's follows it in Q.
    ranks = {key: (rank, 1) for rank, key in enumerate(keys[0])}
    following = len(ranks)
    for key in reversed(keys[1]):
        following = ranks.setdefault(key, (following, 0))[0]
    spelled = dict(zip(keys[1] + keys[0], names[1] + names[0], strict=True))
    labels = {key: spelled[key] for key in sorted(spelled, key=ranks.__getitem__)}
    axis = Axis(np.arange(len(labels), dtype=np.float64), p.axes[0].name, tuple(labels.values()))
    found = (
        dict(zip(k, h.masses.tolist(), strict=True)) for k, h in zip(keys, (p, q), strict=True)
    )
    p, q = (
        replace(h, masses=np.array([masses.get(key, 0.0) for key in labels]), axes=(axis,))
        for h, masses in zip((p, q), found, strict=True)
    )
    return p, q, f"P and Q are matched by name on {len(labels):,} categories."
