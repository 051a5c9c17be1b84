"""Deciding what one table is, and handing it to the stage that builds that."""

from dataclasses import replace

import numpy as np

from explorer.data.tables import vocabulary
from explorer.data.tables.choices import NO_COLUMN, Choices, Kind, Log, index_of, quoted
from explorer.data.tables.contents import Contents
from explorer.data.tables.grids import long_grid, read_grid
from explorer.data.tables.histograms import from_masses, from_samples, tally
from explorer.data.tables.meaning import kinds
from explorer.data.tables.meaning.columns import Columns
from explorer.data.tables.meaning.details import (
    details_of,
    likely_label,
    note_roles,
    split_off_rows,
)
from explorer.data.tables.meaning.orientation import is_grid, orientation_of, turned
from explorer.data.tables.meaning.ragged import require_no_cut_row, with_ragged_marked
from explorer.data.tables.meaning.series import SERIES_SAMPLED, Arrangement, by_columns, by_rows
from explorer.data.tables.sheets.blocks import Table


def read_table(table: Table, choices: Choices, log: Log) -> Contents:
    """Rows or columns that are no histogram are named in `skipped`."""
    table, rows = split_off_rows(table, choices)
    chosen = next((row for row in rows if row.casefold() == str(choices.label).casefold()), None)
    if rows and not chosen and choices.label not in (None, NO_COLUMN):
        index_of(choices.label or 0, [*rows, *table.names], "row or column")
    contents = _read(table, replace(choices, label=None) if chosen else choices, log)
    if contents.choices.orientation != "rows" and not choices.columns:
        table.require_no_long_row()
    upright = contents.choices.orientation == "columns"
    if not (rows and upright and set(contents.names) <= set(table.names)):
        return contents
    details = details_of(contents.names, table.names, rows)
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
    upright = columns if choices.orientation == "columns" else None
    if not upright and not choices.columns and (other_way := turned(columns)):
        arrangement, settled = _in_columns(upright := Columns(other_way), choices, log)
        choices = replace(choices, kind=settled.kind)
    else:
        arrangement, choices = (_in_columns if upright else _in_rows)(columns, choices, log)
    if not arrangement.cells.numbers.size:
        raise ValueError("The table has no column of values.")
    if not choices.kind and arrangement.bin_cells is None:
        many = choices.orientation == "rows" and len(arrangement.names) > SERIES_SAMPLED
        kind = "counts" if many else kinds.bare_kind(*arrangement.sampled(), log)
        choices = replace(choices, kind=kind)
    samples = choices.kind in ("samples", "points")
    if not upright:
        arrangement = with_ragged_marked(arrangement, table, samples=samples)
    elif arrangement.positions and not samples:
        require_no_cut_row(arrangement, upright.table)
    contents = (from_samples if samples else from_masses)(arrangement, choices, log)
    return replace(
        contents, details=details_of(contents.names, arrangement.names, arrangement.details)
    )


def _in_rows(columns: Columns, choices: Choices, log: Log) -> tuple[Arrangement, Choices]:
    arrangement = by_rows(columns, choices, log)
    used = tuple(columns.names[column] for column in arrangement.values)
    return arrangement, replace(choices, columns=used, label=arrangement.label or choices.label)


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
    if choices.positions not in (None, NO_COLUMN) or not arrangement.names:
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
