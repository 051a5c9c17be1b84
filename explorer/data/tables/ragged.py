"""Rows with more or fewer cells than their table, which are named and never made to fit."""

from dataclasses import replace

import numpy as np

from explorer.data.tables.blocks import Table
from explorer.data.tables.choices import quoted
from explorer.data.tables.orientation import FEW
from explorer.data.tables.series import Arrangement


def require_no_cut_row(arrangement: Arrangement, table: Table) -> None:
    """For many histograms in columns, all of which one row that is cut short would spoil."""
    if len(arrangement.values) > FEW and 0 < 2 * len(table.short_rows) <= len(table.cells):
        short = np.isin(table.lines, table.short_rows)
        filled = table.cells[short].columns(arrangement.values).is_filled
        if (cut := table.lines[short][filled.any(axis=1) & ~filled[:, -1]]).size:
            raise ValueError(f"Row {cut[0]} ends before the last of the table's columns.")


def with_ragged_marked(arrangement: Arrangement, table: Table, *, samples: bool) -> Arrangement:
    """For a histogram in each row. Rows of samples may be of any length."""
    if not (table.long_rows or table.short_rows):
        return arrangement
    long = np.isin(table.lines, table.long_rows)
    short = np.isin(table.lines, table.short_rows) & (not samples)
    series, width = arrangement.series, len(arrangement.places)
    if 2 * short.sum() > len(short) and not any(table.header):
        # With no header, most rows say how many bins there are.
        lengths = np.array([width - each.cells.is_filled[::-1].argmax() for each in series])
        width = int(np.bincount(lengths).argmax())
        long = lengths > width
        series = [replace(each, cells=each.cells[:width]) for each in series]
    series = list(series)
    for row in np.flatnonzero(long | short).tolist():
        each, line = series[row], f"row {table.lines[row]}"
        who = line.capitalize() + ("" if each.name == line else f" ({quoted(each.name)})")
        if long[row]:
            series[row] = replace(each, flaw=f"{who} has more cells than the table has columns.")
        elif not each.cells.is_filled[-1]:
            series[row] = replace(each, flaw=f"{who} ends before the last of the {width:,} bins.")
    return replace(arrangement, series=series, places=arrangement.places[:width])
