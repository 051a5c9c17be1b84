"""The last stage: from series of cells to histograms."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from explorer.data.histogram import Histogram
from explorer.data.samples import bin_samples
from explorer.data.tables import bins, kinds, vocabulary, worded
from explorer.data.tables.choices import Choices, Log, quoted
from explorer.data.tables.columns import Columns
from explorer.data.tables.contents import Contents
from explorer.data.tables.series import Arrangement, Series
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.limits import MAX_BINS, require_at_most

Made = TypeVar("Made")


def from_masses(arrangement: Arrangement, choices: Choices, log: Log) -> Contents:
    require_at_most(len(arrangement.places) * (not arrangement.grouped), MAX_BINS, "bins")
    if arrangement.grouped and arrangement.bin_cells is None:
        raise ValueError("Counts in groups need a column that says which bin each row is.")
    names, sample = arrangement.sampled()
    dense = choices.kind == "density" or all(map(vocabulary.DENSITY.fullmatch, names))
    found = worded.laid_out(arrangement.bins(log, choices.layout, fill=not dense), choices.layout)
    require_at_most(len(found.axis) * len(arrangement.series), 4 * MAX_BINS, "bins in all")
    edges = None if found.axis.labels else found.axis.edges
    given = None if edges is None else np.diff(edges).take(found.slots, mode="clip")
    kind = choices.kind or kinds.binned_kind(names, sample, given, log)
    widths = np.diff(found.axis.bounds) if kind == "density" else None
    in_order = not arrangement.grouped and np.array_equal(found.slots, np.arange(len(found.axis)))

    def histogram(series: Series) -> Histogram:
        slots = found.slots[series.entries]
        values = series.cells.numbers[: len(slots)]
        if not values.min() >= 0:
            cells = series.cells[: len(slots)]
            if (words := cells.is_text & ~cells.matching(vocabulary.DASH)).any():
                raise ValueError(arrangement.fault(series, words, "which is not a number"))
            if (values < 0).any():
                raise ValueError(arrangement.fault(series, values < 0, "but no mass is negative"))
            if not cells.is_number.any():
                raise ValueError(f"{quoted(series.name)} has no values.")
            blanks.append(series.name)
        if kind == "cumulative" or (
            not choices.kind and vocabulary.CUMULATIVE.fullmatch(series.heading)
        ):
            # Words were summed up in the file's order, which on a circle may start anywhere.
            values = _steps(values, slots if found.layout == "line" else np.arange(len(slots)))
            if (falls := values < 0).any():
                raise ValueError(arrangement.fault(series, falls, "but a running sum never falls"))
        values = np.nan_to_num(values) if blanks else values
        masses = values if in_order else bins.summed(slots, values, len(found.axis))
        masses = masses if widths is None else masses * widths
        return Histogram(masses, found.layout, (found.axis,), series.name)

    blanks: list[str] = []
    histograms, skipped = _each(histogram, arrangement.series)
    if blanks:
        log.notes.append(f"Blank cells and dashes, as in {quoted(blanks[0])}, are empty bins.")
    if arrangement.bin_cells is None and arrangement.has_gaps:
        log.notes.append("Blank rows are skipped, so they are not empty bins.")
    if kind == "density":
        log.notes.append("Each density is multiplied by its bin's width.")
    return Contents(
        histograms=tuple(histograms), choices=replace(choices, kind=kind), skipped=skipped
    )


def from_samples(arrangement: Arrangement, choices: Choices, log: Log) -> Contents:
    def checked(series: Series) -> Series:
        cells = series.cells
        if (words := cells.is_text & ~cells.matching(vocabulary.MISSING)).any():
            raise ValueError(arrangement.fault(series, words, "which is not a number"))
        if not cells.is_number.any():
            raise ValueError(f"{quoted(series.name)} has no values.")
        if missing := np.count_nonzero(cells.is_text):
            log.notes.append(f"Missing values in {quoted(series.name)} ({missing:,}) are left out.")
        return series

    good, skipped = _each(checked, arrangement.series)
    axis_names: tuple[str, ...] = ()
    if choices.kind == "points":
        if skipped or len(good) % 2:
            raise ValueError(skipped[0] if skipped else "Points need two columns each, x and y.")
        samples = {}
        for x, y in zip(good[::2], good[1::2], strict=True):
            points = np.column_stack([x.cells.numbers, y.cells.numbers])
            name = x.name.rpartition(": ")[0] if arrangement.grouped else f"{x.name}, {y.name}"
            samples[name] = points[x.cells.is_number & y.cells.is_number]
        axis_names = good[0].heading or "x", good[1].heading or "y"
    else:
        samples = {series.name: series.numbers for series in good}
        if len(headings := {series.heading for series in good}) == 1 and all(headings):
            axis_names = tuple(headings)
    if not samples:
        return Contents(histograms=(), choices=choices, skipped=skipped)
    binned = bin_samples(samples, choices.bins, choices.range, choices.background, axis_names)
    return Contents(
        histograms=binned.histograms,
        choices=choices,
        skipped=skipped,
        samples=tuple(samples.values()),
        binning=binned.how,
    )


def tally(columns: Columns, wanted: list[int], choices: Choices, log: Log) -> Contents:
    """Columns of words are samples of categories, if the words repeat."""
    cells = columns.table.cells
    tallies = {columns.names[c]: Counter(filter(None, cells[:, c].texts())) for c in wanted}
    labels = list(dict.fromkeys(label for each in tallies.values() for label in each))
    repeats = 2 * len(labels) <= sum(each.total() for each in tallies.values())
    if not labels or not (repeats or choices.kind == "samples"):
        raise ValueError("There are no numbers in the table.")
    require_at_most(len(labels) * len(tallies), MAX_BINS, "bins in all")
    found = worded.laid_out(
        worded.labelled(labels, "category", log, choices.layout), choices.layout
    )
    histograms = tuple(
        Histogram(
            bins.summed(found.slots, [each[label] for label in labels], len(found.axis)),
            found.layout,
            (found.axis,),
            name,
        )
        for name, each in tallies.items()
    )
    settled = replace(choices, kind="samples", orientation="columns", columns=tuple(tallies))
    return Contents(histograms=histograms, choices=settled)


def _steps(sums: Floats, slots: Indices) -> Floats:
    """What each bin adds to a running sum. A blank adds nothing."""
    order = np.argsort(slots, kind="stable")
    order, steps = order[~np.isnan(sums[order])], np.zeros_like(sums)
    steps[order] = np.diff(sums[order], prepend=0)
    return steps


def _each(
    make: Callable[[Series], Made], series: list[Series]
) -> tuple[list[Made], tuple[str, ...]]:
    """What can be made of each series, and why not for the others."""
    made, skipped = [], []
    for each in series:
        try:
            if each.flaw:
                raise ValueError(each.flaw)
            made.append(make(each))
        except ValueError as error:
            skipped.append(str(error))
    return made, tuple(skipped)
