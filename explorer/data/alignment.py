"""Putting two histograms on common bins."""

from dataclasses import replace

import numpy as np

from explorer.data.histogram import Axis, Histogram
from explorer.data.samples import is_whole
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
    if p.layout == "categories":
        return _on_all_categories(p, q)
    if p.shape == q.shape and all(map(_same, p.axes, q.axes)):
        return p, replace(q, axes=p.axes), ""
    if p.layout not in ("line", "circle", "grid"):
        raise ValueError(f"P is {_described(p)} but Q is {_described(q)}.")
    stretch = p.layout != "line" and has_plain_bins(p) and has_plain_bins(q)
    masses, axes, split = [p.masses, q.masses], [], False
    for index, pair in enumerate(zip(p.axes, q.axes, strict=True)):
        if stretch:
            axis = min(pair, key=len)
            moved = [np.linspace(axis.bounds[0], axis.bounds[-1], len(a) + 1) for a in pair]
        else:
            axis = min(pair, key=len) if p.layout == "circle" else _joined(*pair)
            moved = [a.bounds for a in pair]
        axes.append(axis := axis or _coarser_widened(*pair))
        require_at_most(max(m.size / m.shape[index] for m in masses) * len(axis), MAX_BINS, "bins")
        exact = not stretch and p.layout != "circle" and _joined(*pair) is not None
        split |= not exact
        masses = [
            _placed(m, index, own, axis)
            if exact
            else _shared_out(m, index, edges, axis.bounds, wrap=p.layout == "circle")
            for m, own, edges in zip(masses, pair, moved, strict=True)
        ]
    size = " × ".join(f"{len(axis):,}" for axis in axes)
    how = "those that one lacks are empty in it"
    if split:
        how = "they are the wider of the two, and a bin's mass is shared out by overlap"
    if stretch:
        how = "both are taken to cover the same area, and mass is shared out by overlap"
    p, q = (replace(h, masses=m, axes=tuple(axes)) for h, m in zip((p, q), masses, strict=True))
    return p, q, f"P and Q are put on {size} common bins; {how}."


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
        whole = is_whole(positions) and span < 2**53
        steps = np.rint(span / (np.gcd.reduce(gaps.astype(np.int64)) if whole else gaps.min()))
    if not len(positions) <= steps < min(MOST_SPARSE * len(positions), MAX_BINS):
        return positions
    places = (positions - positions[0]) / span * steps
    if np.abs(places - np.rint(places)).max() > TOLERANCE:
        return positions
    filled = np.linspace(positions[0], positions[-1], int(steps) + 1)
    filled[np.rint(places).astype(np.intp)] = positions
    return filled


def _described(histogram: Histogram) -> str:
    size = " × ".join(map(str, histogram.shape))
    if histogram.layout == "categories":
        return f"a list of {size} categories"
    return f"a {histogram.layout.replace('_', ' ')} of {size} bins"


def _width(axis: Axis) -> float:
    return float(np.median(np.diff(axis.bounds)))


def _same(a: Axis, b: Axis) -> bool:
    slack = TOLERANCE * np.diff(a.bounds).min() if len(a) > 1 else 0
    return np.allclose(a.positions, b.positions, rtol=0, atol=slack)


def _merged(a: Floats, b: Floats) -> Floats:
    """The union, in which values that differ only by rounding count once."""
    both = np.union1d(a, b)
    least = min((np.diff(each).min() for each in (a, b) if len(each) > 1), default=0)
    return both[np.concatenate([[True], np.diff(both) > TOLERANCE * least])]


def _joined(a: Axis, b: Axis) -> Axis | None:
    """An axis with every bin of both, unless their bins cut across each other."""
    positions = _merged(a.positions, b.positions)
    if a.edges is None and b.edges is None:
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
    labels = {}
    for axis in (b, a):
        labels |= dict(zip(_nearest(centres, axis.positions).tolist(), axis.labels, strict=False))
    words = tuple(labels[i] for i in sorted(labels)) if len(labels) == len(centres) else ()
    return Axis(centres, a.name, words, edges)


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
    return Axis(edges[:-1] / 2 + edges[1:] / 2, a.name, edges=edges)


def _nearest(ascending: Floats, values: Floats) -> np.ndarray:
    return np.searchsorted(ascending[:-1] / 2 + ascending[1:] / 2, values)


def _placed(masses: Floats, index: int, own: Axis, common: Axis) -> Floats:
    masses = np.moveaxis(masses, index, 0)
    placed = np.zeros((len(common), *masses.shape[1:]))
    placed[_nearest(common.positions, own.positions)] = masses
    return np.moveaxis(placed, 0, index)


def _shared_out(masses: Floats, index: int, old: Floats, new: Floats, *, wrap: bool) -> Floats:
    """Cut the bins at both sets of edges, and give each piece to the new bin that holds it."""
    count, period = len(new) - 1, new[-1] - new[0]
    if wrap:
        new = np.concatenate([new[:-1] - period, new[:-1], new + period])
    cuts = _merged(old, new[(new > old[0]) & (new < old[-1])])
    middles = cuts[:-1] / 2 + cuts[1:] / 2
    source = np.searchsorted(old[1:-1], middles)
    target = np.searchsorted(new[1:-1], middles) % count
    shares = np.diff(cuts) / np.bincount(source, np.diff(cuts))[source]
    masses = np.moveaxis(masses, index, -1)
    result = np.zeros((*masses.shape[:-1], count))
    np.add.at(result, (..., target), masses[..., source] * shares)
    return np.moveaxis(result, -1, index)


def _on_all_categories(p: Histogram, q: Histogram) -> tuple[Histogram, Histogram, str]:
    names = [[h.axes[0].label(index) for index in range(h.size)] for h in (p, q)]
    if names[0] == names[1]:
        return p, q, ""
    # "Red" is "red", unless one of the histograms itself tells them apart.
    fold = all(len({name.casefold() for name in each}) == len(each) for each in names)
    keys = [[name.casefold() if fold else name for name in each] for each in names]
    labels: dict[str, str] = {}
    for key, name in zip(keys[0] + keys[1], names[0] + names[1], strict=True):
        labels.setdefault(key, name)
    axis = Axis(np.arange(len(labels), dtype=np.float64), p.axes[0].name, tuple(labels.values()))
    found = (
        dict(zip(k, h.masses.tolist(), strict=True)) for k, h in zip(keys, (p, q), strict=True)
    )
    p, q = (
        replace(h, masses=np.array([masses.get(key, 0.0) for key in labels]), axes=(axis,))
        for h, masses in zip((p, q), found, strict=True)
    )
    return p, q, f"P and Q are matched by name on {len(labels):,} categories."
