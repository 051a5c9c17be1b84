"""Putting two histograms on common bins."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.data.axes import are_same, coarser_widened, joined, nearest
from explorer.data.editing import rebinned, redistributed, stretched_onto
from explorer.data.histogram import Axis, Histogram
from explorer.data.units import relative_sizes
from explorer.metrics.arrays import Floats
from explorer.metrics.limits import MAX_BINS, require_at_most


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
    if p.shape == q.shape and all(map(are_same, p.axes, q.axes)):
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
            if p.layout != "circle" and (axis := joined(a, b)) is not None:
                p, q = (_placed(h, index, axis) for h in (p, q))
            else:
                axis = min(a, b, key=len) if p.layout == "circle" else coarser_widened(a, b)
                p, q = (_shared_out(h, index, axis) for h in (p, q))
                how = "they are the wider of the two, and a bin's mass is shared out by overlap"
    size = " × ".join(f"{length:,}" for length in p.shape)
    return p, q, f"P and Q are put on {size} common bins; {how}."


def beside(loaded: Histogram, kept: Histogram) -> tuple[Histogram, Histogram, str]:
    """A newly loaded histogram and a drawing that stays, on the same bins, and how."""
    alike = (loaded.layout, len(loaded.axes)) == (kept.layout, len(kept.axes))
    if alike and not (has_plain_bins(loaded) or has_plain_bins(kept)):
        return on_common_bins(loaded, kept)
    if alike and loaded.shape == kept.shape and all(map(are_same, loaded.axes, kept.axes)):
        return loaded, replace(kept, axes=loaded.axes), ""
    how = "The other histogram keeps its shape, stretched onto the new bins."
    return loaded, stretched_onto(kept, loaded), how


def onto(common: Histogram, histogram: Histogram) -> Histogram:
    """On the bins of `common`: bin for bin if it can be, or else shared out by overlap."""
    with suppress(ValueError):
        if (placed := on_common_bins(common, histogram)[1]).shape == common.shape and all(
            map(are_same, placed.axes, common.axes)
        ):
            return placed
    for index, axis in enumerate(common.axes):
        histogram = _shared_out(histogram, index, axis)
    return histogram


def has_plain_bins(histogram: Histogram) -> bool:
    """Whether the bins were only ever numbered, as opposed to measured from 0 in steps of 1."""
    plain = ("bin", "row", "column", "axis")
    return all(a.is_numbered and a.name.split(" ")[0] in plain for a in histogram.axes)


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


def _placed(histogram: Histogram, index: int, axis: Axis) -> Histogram:
    masses = _along(histogram, index, axis)
    placed = np.zeros((len(axis), *masses.shape[1:]))
    np.add.at(placed, nearest(axis.positions, histogram.axes[index].positions), masses)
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
