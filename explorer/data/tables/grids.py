"""A whole table as one 2-D array: a grid of masses, or a matrix between bins."""

import numpy as np

from explorer.data.histogram import Axis, Histogram
from explorer.data.tables.choices import quoted
from explorer.data.tables.numerals import number
from explorer.data.tables.roles import Columns
from explorer.metrics.arrays import Floats


def read_grid(columns: Columns, wanted: list[int]) -> Histogram:
    """Numbers along the top and down the side, as a pivot table has them, are the positions."""
    used = wanted or _inner(columns)
    grid = Histogram.of(numbers_of(columns, used), name="grid")
    table = columns.table
    across = np.array([number(table.header[column], table.cells.decimal) for column in used])
    down = table.cells.numbers[:, 0] if used[0] else np.arange(grid.shape[0], dtype=np.float64)
    masses, axes = grid.masses, list(grid.axes)
    for index, positions in enumerate((down, across)):
        if np.isfinite(positions).all() and len(np.unique(positions)) == len(positions):
            masses = masses.take(np.argsort(positions), axis=index)
            axes[index] = Axis(np.sort(positions), axes[index].name)
    return Histogram(masses, "grid", tuple(axes), grid.name)


def numbers_of(columns: Columns, used: list[int] | None = None) -> Floats:
    """The table without its row labels. Every cell must be a number."""
    used = used or _inner(columns)
    cells = columns.table.cells[:, used]
    if not cells.is_number.all():
        row, column = np.argwhere(~cells.is_number)[0]
        text = cells[row, column : column + 1].texts()[0]
        raise ValueError(
            f"Row {columns.table.lines[row]} has {quoted(text) if text else 'nothing'} in "
            f"{quoted(columns.names[used[column]])}, where a number belongs."
        )
    return cells.numbers


def _inner(columns: Columns) -> list[int]:
    corner, *others = columns.table.header
    numbered = all(not np.isnan(number(name, columns.table.cells.decimal)) for name in others)
    has_side = others and ((numbered and np.isnan(number(corner))) or (not corner and all(others)))
    if not (inner := [column for column in columns.numeric if column or not has_side]):
        raise ValueError("There are no numbers in the table.")
    return inner
