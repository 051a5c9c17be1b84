"""Bins that are described by words: intervals, dates and the like, or else categories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.data.histogram import Axis
from explorer.data.tables import vocabulary
from explorer.data.tables.bins.labels import in_one_unit, lead
from explorer.data.tables.bins.numeric import Bins, at_values, between
from explorer.data.tables.bins.sequences import dated, round_a_circle
from explorer.data.tables.choices import Log, Order, listed, quoted
from explorer.metrics.arrays import Floats


def labelled(labels: Sequence[str], name: str, log: Log, layout: Order | None = None) -> Bins:
    """Bins where their labels place them, or else categories in the file's order."""
    label, count = Counter(labels).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{quoted(name)} has the bin {quoted(label)} more than once.")
    kept = np.array([not vocabulary.UNPLACED.fullmatch(label) for label in labels])
    if "none" in (folded := [label.casefold() for label in labels]):
        kept[folded.index("none")] = not np.isnan(label_ends(labels)[0][folded.index("none"), 0])
    words = [label for label, keep in zip(labels, kept, strict=True) if keep]
    if (
        layout != "categories"
        and words
        and (found := _placed(words, name, log, layout, whole=bool(kept.all())))
    ):
        if strays := [label for label, keep in zip(labels, kept, strict=True) if not keep]:
            log.notes.append(f"Left out, with no place among the bins: {listed(strays)}.")
        slots = np.full(len(labels), len(found.axis))
        slots[kept] = found.slots
        return replace(found, slots=slots)
    log.notes.append(
        "The bins are 1 apart, in the file's order."
        if layout in ("line", "circle")
        else "The bins are categories in no order, so any two are 1 apart."
    )
    axis = Axis(np.arange(len(labels), dtype=np.float64), name, tuple(labels))
    return Bins(axis, np.arange(len(labels)), "categories")


def laid_out(found: Bins, layout: Order | None) -> Bins:
    """The same bins as the user wants them to lie."""
    axis = found.axis
    if layout == "categories" and found.layout != layout:
        names = tuple(map(axis.label, range(len(axis))))
        axis = Axis(np.arange(len(axis), dtype=np.float64), axis.name, names)
    return replace(found, axis=axis, layout=layout or found.layout)


def label_ends(labels: Sequence[str]) -> tuple[Floats, list[str]]:
    """As `in_one_unit`, but "None" is 0 below 1, and with Excel's "More" numbers are limits."""
    ends, units = in_one_unit(labels)
    folded = np.array([label.casefold() for label in labels], object)
    if (none := folded == "none").any() and np.fmin.reduce(ends[:, 0]) == 1:
        ends[none] = 0
    more = folded == "more"
    if more.sum() == 1 and len(labels) > 1 and np.array_equal(ends[~more, 0], ends[~more, 1]):
        ends[more] = np.inf
        limits = np.concatenate([[-np.inf], np.sort(ends[:, 1])])
        ends[:, 0] = limits[np.searchsorted(limits, ends[:, 1]) - 1]
    return ends, units


def _placed(
    labels: list[str], name: str, log: Log, layout: Order | None, *, whole: bool
) -> Bins | None:
    if found := round_a_circle(labels, name):
        return Bins(*found, "circle")
    if found := dated(labels, name, log, ask=not layout):
        return Bins(*found)
    ends, units = label_ends(labels)
    known, spans = ~np.isnan(ends[:, 0]), ends[:, 0] < ends[:, 1]
    if known.all() and len(units) < 2:
        name = f"{name} ({units[0]})" if units and "(" not in name else name
        notes = [f"Positions are in {quoted(unit)}." for unit in units]
        if spans.any():
            log.notes += notes
            return between(ends[:, 0], ends[:, 1], name, log, labels)
        leads = {lead(label) for label in labels if label.casefold() != "none"}
        # Beside "Other", "Type 1" and "Type 2" are only names.
        if len(leads) == 1 and (whole or leads == {""}) and len(set(ends[:, 0])) == len(labels):
            log.notes += notes
            return at_values(ends[:, 0], name, log)
    elif 2 * spans.sum() > len(labels) and not layout:
        why = (
            f"The bins are in units that cannot be converted: {listed(units)}."
            if known.all()
            else f"The bin {quoted(labels[known.argmin()])} is not an interval, as the others are."
        )
        log.doubt(f"{why} They can only be taken as words.", "layout", ["line", "categories"])
    return None
