"""The last stage: from series of cells to histograms."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from explorer.data.histogram import Histogram
from explorer.data.samples import bin_samples
from explorer.data.tables import vocabulary
from explorer.data.tables.bins.described import bins_of
from explorer.data.tables.bins.numeric import Bins, summed
from explorer.data.tables.bins.worded import labelled, laid_out
from explorer.data.tables.choices import Choices, Log, quoted
from explorer.data.tables.contents import Contents
from explorer.data.tables.meaning.columns import Columns
from explorer.data.tables.meaning.kinds import binned_kind
from explorer.data.tables.meaning.series import SERIES_SAMPLED, Arrangement, Series
from explorer.data.tables.sheets.cells import Flags
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.limits import MAX_BINS, require_at_most


def from_masses(arrangement: Arrangement, choices: Choices, log: Log) -> Contents:
    """Counts, densities or running sums, on the bins that the table describes."""
    names = arrangement.names
    require_at_most(len(arrangement.places) * (not arrangement.groups), MAX_BINS, "bins")
    if arrangement.groups and arrangement.bin_cells is None:
        raise ValueError("Counts in groups need a column that says which bin each row is.")
    headings = arrangement.headings[:SERIES_SAMPLED]
    dense = choices.kind == "density" or all(map(vocabulary.DENSITY.fullmatch, headings))
    found = bins_of(arrangement, choices.layout, log, dense=dense)
    require_at_most(len(found.axis) * len(names), 4 * MAX_BINS, "bins in all")
    kind = choices.kind or binned_kind(arrangement, found, log)
    running = np.full(len(arrangement.cells), kind == "cumulative")
    for row, heading in enumerate(() if choices.kind else headings):
        running[row] |= bool(vocabulary.CUMULATIVE.fullmatch(heading))
    masses, flaws = _on_bins(arrangement, found, running, log)
    if flaws:
        masses = np.delete(masses, list(flaws), axis=0)
        names = [name for index, name in enumerate(names) if index not in flaws]
    lines = arrangement.places
    if arrangement.bin_cells is None and arrangement.along == "row" and np.ptp(lines) >= len(lines):
        log.notes.append("Blank rows are skipped, so they are not empty bins.")
    if kind == "density":
        log.notes.append("Each density is multiplied by its bin's width.")
        masses *= np.diff(found.axis.bounds)
    return Contents(
        histograms=Histogram.of_rows(masses, found.layout, found.axis, names),
        choices=replace(choices, kind=kind),
        skipped=tuple(flaws[index] for index in sorted(flaws)),
    )


def from_samples(arrangement: Arrangement, choices: Choices, log: Log) -> Contents:
    """Raw samples or points, binned together."""
    good, flaws = [], dict(arrangement.flaws)
    for index in sorted(set(range(len(arrangement.names))) - flaws.keys()):
        try:
            _require_numbers(series := arrangement.series(index), or_else=vocabulary.MISSING)
        except ValueError as error:
            flaws[index] = str(error)
            continue
        good.append(series)
        if missing := np.count_nonzero(series.cells.is_text):
            log.notes.append(f"Missing values in {quoted(series.name)} ({missing:,}) are left out.")
    skipped = tuple(flaws[index] for index in sorted(flaws))
    axis_names: tuple[str, ...] = ()
    if choices.kind == "points":
        if skipped or len(good) % 2:
            raise ValueError(skipped[0] if skipped else "Points need two columns each, x and y.")
        samples = {}
        for x, y in zip(good[::2], good[1::2], strict=True):
            points = np.column_stack([x.cells.numbers, y.cells.numbers])
            name = x.name.rpartition(": ")[0] if arrangement.groups else f"{x.name}, {y.name}"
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
    found = laid_out(labelled(labels, "category", log, choices.layout), choices.layout)
    counts = np.array([[each[label] for label in labels] for each in tallies.values()], float)
    masses = summed(found.slots, counts, len(found.axis))
    histograms = Histogram.of_rows(masses, found.layout, found.axis, list(tallies))
    settled = replace(choices, kind="samples", orientation="columns", columns=tuple(tallies))
    return Contents(histograms=histograms, choices=settled)


def _on_bins(
    arrangement: Arrangement, found: Bins, running: Flags, log: Log
) -> tuple[Floats, dict[int, str]]:
    """A row of masses for each series, and the flaws. Only odd series are looked at singly."""
    blocks, blanks, flaws = [], [], dict(arrangement.flaws)
    for group, entries in enumerate(arrangement.entries):
        slots = found.slots[entries]
        # Adding 0 makes a copy, and one without -0.0.
        values = np.add(arrangement.cells.numbers[:, entries][:, : len(slots)], 0.0, order="C")
        for row in np.flatnonzero(running | ~(values.min(axis=1) >= 0)).tolist():
            series = arrangement.series(index := group * len(values) + row)
            series = replace(series, cells=series.cells[: len(slots)])
            # Words were summed up in the file's order, which on a circle may start anywhere.
            order = slots if found.layout == "line" else np.arange(len(slots))
            try:
                values[row] = _masses(series, order if running[row] else None)
            except ValueError as error:
                flaws.setdefault(index, str(error))
            if index not in flaws and not series.cells.is_number.all():
                blanks.append(series.name)
        blocks.append(summed(slots, values, len(found.axis)))
    if blanks:
        log.notes.append(f"Blank cells and dashes, as in {quoted(blanks[0])}, are empty bins.")
    return np.concatenate(blocks) if arrangement.groups else blocks[0], flaws


def _require_numbers(series: Series, or_else: re.Pattern[str]) -> None:
    if (cells := series.cells).is_text.any():
        series.forbid(cells.is_text & ~cells.matching(or_else), "which is not a number")
    if not cells.is_number.any():
        raise ValueError(f"{quoted(series.name)} has no values.")


def _masses(series: Series, summed_by: Indices | None) -> Floats:
    """With blanks as 0. For a running sum, in the given order, what each bin adds to it."""
    _require_numbers(series, or_else=vocabulary.DASH)
    values, known = series.cells.numbers, series.cells.is_number
    series.forbid(values < 0, "but no mass is negative")
    masses = np.where(known, np.abs(values), 0)
    if summed_by is not None:
        order = np.argsort(summed_by, kind="stable")
        masses[order[known[order]]] = np.diff(masses[order[known[order]]], prepend=0)
        series.forbid(masses < 0, "but a running sum never falls")
    return masses
