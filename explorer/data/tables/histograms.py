"""The last stage: from one table to its histograms."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from explorer.data.histogram import Histogram
from explorer.data.samples import bin_samples
from explorer.data.tables import bins, kinds, vocabulary
from explorer.data.tables.blocks import Table
from explorer.data.tables.choices import NO_POSITIONS, Choices, Kind, Log, quoted
from explorer.data.tables.contents import Contents
from explorer.data.tables.grids import read_grid
from explorer.data.tables.orientation import is_grid, orientation_of, rows_of, turned
from explorer.data.tables.roles import Columns
from explorer.data.tables.series import Arrangement, Series, by_columns, by_rows
from explorer.metrics.arrays import Floats
from explorer.metrics.limits import MAX_BINS, require_at_most

Made = TypeVar("Made")


def read_table(table: Table, choices: Choices, log: Log) -> Contents:
    """Rows or columns that are no histogram are named in `skipped`."""
    columns = Columns(table)
    wanted = columns.chosen(choices.columns)
    if not columns.numeric or (wanted and set(wanted) <= set(columns.text)):
        return _tally(columns, wanted or columns.text, choices, log)
    if is_grid(columns, choices, log):
        return Contents(
            histograms=(read_grid(columns, wanted),), choices=replace(choices, kind="grid")
        )
    choices = replace(choices, orientation=orientation_of(columns, choices, log))
    details: dict[str, tuple[str, ...]] = {}
    if choices.orientation == "columns":
        arrangement, choices = _in_columns(columns, choices, log)
    elif not choices.columns and (upright := turned(columns)):
        arrangement, settled = _in_columns(Columns(upright), choices, log)
        arrangement = replace(arrangement, along="column")
        choices = replace(choices, kind=settled.kind)
    else:
        rows = rows_of(columns, choices, log)
        arrangement, details = by_rows(columns, rows), rows.details
        used = tuple(columns.names[column] for column in rows.values)
        choices = replace(choices, columns=used, label=rows.label)
    if not arrangement.series or not len(arrangement.places):
        raise ValueError("The table has no column of values.")
    if not choices.kind and arrangement.bin_cells is None:
        many = choices.orientation == "rows" and len(arrangement.series) > kinds.SERIES_SAMPLED
        kind = "counts" if many else kinds.bare_kind(*_sampled(arrangement), log)
        choices = replace(choices, kind=kind)
    read = _from_samples if choices.kind in ("samples", "points") else _from_masses
    contents = read(arrangement, choices, log)
    if details:
        row_of = {series.name: row for row, series in enumerate(arrangement.series)}
        kept = [row_of[name] for name in contents.names if name in row_of]
        details = {name: tuple(each[row] for row in kept) for name, each in details.items()}
    return replace(contents, details=details)


def _in_columns(columns: Columns, choices: Choices, log: Log) -> tuple[Arrangement, Choices]:
    trial = Log(guess=True)
    arrangement = by_columns(columns, choices, trial)
    if not choices.kind and (kind := _other_than_binned(columns, arrangement, choices, log)):
        return _in_columns(columns, replace(choices, kind=kind), log)
    log.notes += trial.notes
    for doubt in trial.doubts:
        log.doubt(doubt.why, doubt.option, doubt.values)
    used = tuple(columns.names[column] for column in arrangement.values)
    return arrangement, replace(choices, columns=used)


def _other_than_binned(
    columns: Columns, arrangement: Arrangement, choices: Choices, log: Log
) -> Kind | None:
    """Whether a table that seems to describe bins holds samples after all."""
    if choices.positions not in (None, NO_POSITIONS) or not arrangement.series:
        return None
    header = columns.table.header
    plane = [header[column].casefold() for column in columns.numeric] == ["x", "y"]
    if plane and not choices.columns:
        x = columns.numbers(columns.numeric[0])
        if np.any(x[1:] <= x[:-1]) and np.any(x[1:] >= x[:-1]):
            why = (
                '"x" and "y" may be points in a plane, or two sets of samples, or bins and counts.'
            )
            if len(x) < kinds.SHORT:
                log.doubt(why, "kind", ["points", "samples", "counts"])
            return "points"
    if len(arrangement.positions) != 1 or arrangement.positions[0] in columns.placed:
        return None
    if vocabulary.POSITION.fullmatch(header[arrangement.positions[0]]):
        return None
    if not kinds.look_like_samples(*_sampled(arrangement)):
        return None
    name = quoted(columns.names[arrangement.positions[0]])
    why = f"The values may be masses on the bins in {name}, or raw samples."
    log.doubt(why, "kind", ["counts", "samples"])
    return "samples"


def _sampled(arrangement: Arrangement) -> tuple[list[str], list[Floats]]:
    some = arrangement.series[: kinds.SERIES_SAMPLED]
    return [each.heading for each in some], [each.numbers for each in some]


def _from_masses(arrangement: Arrangement, choices: Choices, log: Log) -> Contents:
    require_at_most(len(arrangement.places) * (not arrangement.grouped), MAX_BINS, "bins")
    if arrangement.grouped and arrangement.bin_cells is None:
        raise ValueError("Counts in groups need a column that says which bin each row is.")
    names, sample = _sampled(arrangement)
    dense = choices.kind == "density" or all(map(vocabulary.DENSITY.fullmatch, names))
    found = arrangement.bins(log, fill=not dense)
    require_at_most(len(found.axis) * len(arrangement.series), 4 * MAX_BINS, "bins in all")
    widths = np.diff(found.axis.bounds)
    edged = found.axis.edges is not None and not found.axis.labels
    kind = choices.kind or kinds.binned_kind(
        names, sample, widths[found.slots] if edged else None, log
    )

    def histogram(series: Series) -> Histogram:
        slots = found.slots[series.entries]
        cells = series.cells[: len(slots)]
        values = cells.numbers
        if not values.min() >= 0:
            if cells.is_text.any():
                raise ValueError(arrangement.fault(series, cells.is_text, "which is not a number"))
            if (values < 0).any():
                raise ValueError(arrangement.fault(series, values < 0, "but no mass is negative"))
            if not cells.is_number.any():
                raise ValueError(f"{quoted(series.name)} has no values.")
            values = np.nan_to_num(values)
            blanks.append(series.name)
        masses = np.bincount(slots, values, len(found.axis))
        masses = masses * widths if kind == "density" else masses
        return Histogram(masses, found.layout, (found.axis,), series.name)

    blanks: list[str] = []
    histograms, skipped = _each(histogram, arrangement.series)
    if blanks:
        log.notes.append(f"Blank cells, as in {quoted(blanks[0])}, are empty bins.")
    if kind == "density":
        log.notes.append("Each density is multiplied by its bin's width.")
    return Contents(
        histograms=tuple(histograms), choices=replace(choices, kind=kind), skipped=skipped
    )


def _from_samples(arrangement: Arrangement, choices: Choices, log: Log) -> Contents:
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


def _tally(columns: Columns, wanted: list[int], choices: Choices, log: Log) -> Contents:
    """Columns of words are samples of categories, if the words repeat."""
    cells = columns.table.cells
    tallies = {columns.names[c]: Counter(filter(None, cells[:, c].texts())) for c in wanted}
    labels = list(dict.fromkeys(label for tally in tallies.values() for label in tally))
    repeats = 2 * len(labels) <= sum(tally.total() for tally in tallies.values())
    if not labels or not (repeats or choices.kind == "samples"):
        raise ValueError("There are no numbers in the table.")
    require_at_most(len(labels) * len(tallies), MAX_BINS, "bins in all")
    found = bins.labelled(labels, "category", log)
    histograms = tuple(
        Histogram(
            np.bincount(found.slots, [tally[label] for label in labels], len(found.axis)),
            found.layout,
            (found.axis,),
            name,
        )
        for name, tally in tallies.items()
    )
    settled = replace(choices, kind="samples", orientation="columns", columns=tuple(tallies))
    return Contents(histograms=histograms, choices=settled)


def _each(
    make: Callable[[Series], Made], series: list[Series]
) -> tuple[list[Made], tuple[str, ...]]:
    """What can be made of each series, and why not for the others."""
    made, skipped = [], []
    for each in series:
        try:
            made.append(make(each))
        except ValueError as error:
            skipped.append(str(error))
    return made, tuple(skipped)
