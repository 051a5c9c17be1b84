"""Deciding what one table is, and handing it to the stage that builds that."""

from dataclasses import replace

from explorer.data.tables.choices import NO_COLUMN, Choices, Log, index_of, listed
from explorer.data.tables.contents import Contents
from explorer.data.tables.grids import long_grid, read_grid
from explorer.data.tables.histograms import from_masses, from_samples, tally
from explorer.data.tables.meaning import details, kinds, orientation, ragged
from explorer.data.tables.meaning.columns import Columns
from explorer.data.tables.meaning.series import SERIES_SAMPLED, by_columns, by_rows
from explorer.data.tables.sheets.blocks import Table


def read_table(table: Table, choices: Choices, log: Log) -> Contents:
    """Rows or columns that are no histogram are named in `skipped`."""
    log.notes += table.notes
    table, rows = details.split_off_rows(table, choices)
    chosen = next((row for row in rows if row.casefold() == str(choices.label).casefold()), None)
    if rows and not chosen and choices.label not in (None, NO_COLUMN):
        index_of(choices.label or 0, [*rows, *table.names], "row or column")
    contents = _read(Columns(table), replace(choices, label=None) if chosen else choices, log)
    way = contents.choices.orientation
    if way != "rows" and not choices.columns:
        table.require_no_long_row()
    if not (rows and way == "columns" and set(contents.names) <= set(table.names)):
        return contents
    rows = details.kept(contents.names, table.names, rows)
    label = details.likely_label(rows) if choices.label is None else chosen
    details.note_roles(label, rows, "Rows", log)
    settled = replace(contents.choices, label=label or choices.label)
    return replace(contents, details=rows, choices=settled)


def _read(columns: Columns, choices: Choices, log: Log) -> Contents:
    wanted = columns.chosen(choices.columns)
    filled = {*columns.index, *columns.numeric, *columns.text}
    if empty := [name for c, name in enumerate(columns.table.header) if name and c not in filled]:
        log.notes.append(f"Columns with no values: {listed(empty)}.")
    if not columns.numeric or (wanted and set(wanted) <= set(columns.text)):
        return tally(columns, wanted or columns.text, choices, log)
    as_grid = replace(choices, kind="grid")
    if choices.kind in (None, "grid") and (grids := long_grid(columns, wanted, log)):
        return Contents(histograms=grids, choices=replace(as_grid, orientation="columns"))
    if orientation.is_grid(columns, choices, log):
        return Contents(histograms=(read_grid(columns, wanted),), choices=as_grid)
    choices = replace(choices, orientation=orientation.orientation_of(columns, choices, log))
    return _read_series(columns, choices, log)


def _read_series(columns: Columns, choices: Choices, log: Log) -> Contents:
    in_rows = choices.orientation == "rows"
    turned = orientation.turned(columns) if in_rows and not choices.columns else None
    columns, upright = turned or columns, turned or not in_rows
    found = (by_columns if upright else by_rows)(columns, choices, trial := Log())
    if upright and not choices.kind and (kind := kinds.unbinned_kind(columns, found, choices, log)):
        found = by_columns(columns, choices := replace(choices, kind=kind), trial := Log())
    log.notes += trial.notes
    log.doubts += trial.doubts
    if not found.cells.numbers.size:
        raise ValueError("The table has no column of values.")
    if not choices.kind and found.bin_cells is None:
        many = in_rows and len(found.names) > SERIES_SAMPLED
        kind = "counts" if many else kinds.bare_kind(*found.sampled(), log)
        choices = replace(choices, kind=kind)
    samples = choices.kind in ("samples", "points")
    if not upright:
        found = ragged.with_ragged_marked(found, columns.table, samples=samples)
    elif found.positions and not samples:
        ragged.require_no_cut_row(found, columns.table)
    if not turned:
        choices = replace(choices, columns=found.used, label=found.label or choices.label)
    contents = (from_samples if samples else from_masses)(found, choices, log)
    return replace(contents, details=details.kept(contents.names, found.names, found.details))
