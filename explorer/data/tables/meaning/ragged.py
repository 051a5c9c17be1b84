"""Rows with more or fewer cells than their table, which are named and never made to fit."""

from dataclasses import replace

import numpy as np

from explorer.data.tables.choices import quoted
from explorer.data.tables.meaning.orientation import FEW
from explorer.data.tables.meaning.series import Arrangement
from explorer.data.tables.sheets.blocks import Table


def require_no_cut_row(arrangement: Arrangement, table: Table) -> None:
    """For many histograms in columns, all of which one row that is cut short would spoil."""
    if len(arrangement.used) > FEW and 0 < 2 * len(table.short_rows) <= len(table.cells):
        filled = arrangement.cells.is_filled
        cut = np.isin(table.lines, table.short_rows) & filled.any(axis=0) & ~filled[-1]
        if cut.any():
            line = table.lines[cut.argmax()]
            raise ValueError(f"Row {line} ends before the last of the table's columns.")


def with_ragged_marked(arrangement: Arrangement, table: Table, *, samples: bool) -> Arrangement:
    """For a histogram in each row. Rows of samples may be of any length."""
    if not (table.long_rows or table.short_rows):
        return arrangement
    long = np.isin(table.lines, table.long_rows)
    short = np.isin(table.lines, table.short_rows) & (not samples)
    filled, width = arrangement.cells.is_filled, arrangement.cells.width
    if 2 * short.sum() > len(short) and not any(table.header):
        # With no header, most rows say how many bins there are.
        lengths = width - filled[:, ::-1].argmax(axis=1)
        width = int(np.bincount(lengths).argmax())
        long = lengths > width
    flaws = {}
    for row in np.flatnonzero(long | (short & ~filled[:, width - 1])).tolist():
        name, line = arrangement.names[row], f"row {table.lines[row]}"
        who = line.capitalize() + ("" if name == line else f" ({quoted(name)})")
        flaws[row] = (
            f"{who} has more cells than the table has columns."
            if long[row]
            else f"{who} ends before the last of the {width:,} bins. Write 0 for an empty bin."
        )
    cells, places = arrangement.cells[:, :width], arrangement.places[:width]
    return replace(arrangement, cells=cells, places=places, flaws=flaws)
