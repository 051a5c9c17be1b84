"""Deciding what one table is, and handing it to the stage that builds that."""

from dataclasses import replace

import numpy as np

from explorer.data.tables import kinds, vocabulary
from explorer.data.tables.blocks import Table
from explorer.data.tables.choices import NO_COLUMN, Choices, Kind, Log, index_of, quoted
from explorer.data.tables.columns import Columns
from explorer.data.tables.contents import Contents
from explorer.data.tables.details import likely_label, note_roles, split_off_rows
from explorer.data.tables.grids import long_grid, read_grid
from explorer.data.tables.histograms import from_masses, from_samples, tally
from explorer.data.tables.orientation import is_grid, orientation_of, rows_of, turned
from explorer.data.tables.ragged import require_no_cut_row, with_ragged_marked
from explorer.data.tables.series import SERIES_SAMPLED, Arrangement, by_columns, by_rows


def read_table(table: Table, choices: Choices, log: Log) -> Contents:
    """Rows or columns that are no histogram are named in `skipped`."""
    table, rows = split_off_rows(table, choices)
    chosen = next((row for row in rows if row.casefold() == str(choices.label).casefold()), None)
    if rows and not chosen and choices.label not in (None, NO_COLUMN):
        index_of(choices.label or 0, [*rows, *table.names], "row or column")
    contents = _read(table, replace(choices, label=None) if chosen else choices, log)
    if contents.choices.orientation != "rows" and not choices.columns:
        table.require_no_long_row()
    place = {name: column for column, name in enumerate(table.names)} if rows else {}
    if not rows or contents.choices.orientation != "columns" or set(contents.names) - set(place):
        return contents
    details = {name: tuple(row[place[n]] for n in contents.names) for name, row in rows.items()}
    label = likely_label(details) if choices.label is None else chosen
    note_roles(label, list(details), "Rows", log)
    settled = replace(contents.choices, label=label or choices.label)
    return replace(contents, details=details, choices=settled)


def _read(table: Table, choices: Choices, log: Log) -> Contents:
    columns = Columns(table)
    wanted = columns.chosen(choices.columns)
    if not columns.numeric or (wanted and set(wanted) <= set(columns.text)):
        return tally(columns, wanted or columns.text, choices, log)
    if choices.kind in (None, "grid") and (grids := long_grid(columns, wanted, log)):
        return Contents(
            histograms=grids, choices=replace(choices, kind="grid", orientation="columns")
        )
    if is_grid(columns, choices, log):
        return Contents(
            histograms=(read_grid(columns, wanted),), choices=replace(choices, kind="grid")
        )
    choices = replace(choices, orientation=orientation_of(columns, choices, log))
    rows = None
    if choices.orientation == "columns":
        arrangement, choices = _in_columns(columns, choices, log)
    elif not choices.columns and (upright := turned(columns)):
        arrangement, settled = _in_columns(Columns(upright), choices, log)
        arrangement = replace(arrangement, along="column")
        choices = replace(choices, kind=settled.kind)
    else:
        rows = rows_of(columns, choices, log)
        arrangement = by_rows(columns, rows)
        used = tuple(columns.names[column] for column in rows.values)
        choices = replace(choices, columns=used, label=rows.label or choices.label)
    if not arrangement.series or not len(arrangement.places):
        raise ValueError("The table has no column of values.")
    if not choices.kind and arrangement.bin_cells is None:
        many = choices.orientation == "rows" and len(arrangement.series) > SERIES_SAMPLED
        kind = "counts" if many else kinds.bare_kind(*arrangement.sampled(), log)
        choices = replace(choices, kind=kind)
    samples = choices.kind in ("samples", "points")
    if rows:
        arrangement = with_ragged_marked(arrangement, table, samples=samples)
    elif arrangement.along == "row" and arrangement.positions and not samples:
        require_no_cut_row(arrangement, table)
    contents = (from_samples if samples else from_masses)(arrangement, choices, log)
    details = rows.details if rows else {}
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
    if choices.positions not in (None, NO_COLUMN) or not arrangement.series:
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
    if not kinds.look_like_samples(header[arrangement.positions[0]], *arrangement.sampled()):
        return None
    name = quoted(columns.names[arrangement.positions[0]])
    why = f"The values may be masses on the bins in {name}, or raw samples."
    log.doubt(why, "kind", ["counts", "samples"])
    return "samples"
