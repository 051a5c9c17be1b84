"""A whole table as one 2-D array: a grid of masses, or a matrix between bins."""

import numpy as np

from explorer.data.alignment import has_plain_bins
from explorer.data.histogram import Axis, Histogram
from explorer.data.tables.bins.labels import interval
from explorer.data.tables.bins.numeric import at_positions, summed
from explorer.data.tables.choices import Log, listed, quoted
from explorer.data.tables.meaning.columns import Columns
from explorer.data.tables.sheets.numerals import number
from explorer.metrics.arrays import Floats
from explorer.metrics.limits import MAX_BINS, require_at_most

#: The names of the coordinates down and across.
GRID_AXES = (("y", "x"), ("row", "column"), ("row", "col"), ("i", "j"))


def read_grid(columns: Columns, wanted: list[int]) -> Histogram:
    """Numbers along the top and down the side, as a pivot table has them, are the positions."""
    used = wanted or columns.inner
    grid = Histogram.of(_numbers_of(columns, used), name="grid")
    table = columns.table
    across = np.array([number(table.header[column], table.cells.decimal) for column in used])
    down = table.cells.numbers[:, 0] if used[0] else np.arange(grid.shape[0], dtype=np.float64)
    masses, axes = grid.masses, list(grid.axes)
    for index, positions in enumerate((down, across)):
        if np.isfinite(positions).all() and len(np.unique(positions)) == len(positions):
            masses = masses.take(np.argsort(positions), axis=index)
            axes[index] = Axis(np.sort(positions), axes[index].name)
    return Histogram(masses, "grid", tuple(axes), grid.name)


def long_grid(columns: Columns, wanted: list[int], log: Log) -> tuple[Histogram, ...]:
    """The grids in a table such as "x,y,count", which has a row for each bin; else none."""
    header = [name.casefold() for name in columns.table.header]
    pair = next((p for p in GRID_AXES if set(p) <= set(header)), ())
    sides = [header.index(name) for name in pair]
    values = wanted or [column for column in columns.measured if column not in sides]
    if not sides or not values or set(values) & set(sides) or set(sides) & set(columns.text):
        return ()
    numbers = _numbers_of(columns, sides + values)
    found = [np.unique(numbers[:, side], return_inverse=True) for side in (0, 1)]
    if any(len(positions) == len(numbers) for positions, _ in found):
        return ()
    names = [columns.names[side] for side in sides]
    bins = [at_positions(each[0], name, log) for each, name in zip(found, names, strict=True)]
    shape = len(bins[0].axis), len(bins[1].axis)
    require_at_most(shape[0] * shape[1] * len(values), MAX_BINS, "bins")
    slots = [each.slots[again] for each, (_, again) in zip(bins, found, strict=True)]
    flat = np.ravel_multi_index(slots, shape)
    if len(np.unique(flat)) < len(flat):
        return ()
    grids = summed(flat, numbers[:, 2:].T, shape[0] * shape[1]).reshape(-1, *shape)
    axes = bins[0].axis, bins[1].axis
    return tuple(
        Histogram(grid, "grid", axes, columns.names[column])
        for column, grid in zip(values, grids, strict=True)
    )


def _numbers_of(columns: Columns, used: list[int]) -> Floats:
    """Some columns, every cell of which must be a number."""
    cells = columns.table.cells[:, used]
    if not cells.is_number.all():
        row, column = np.argwhere(~cells.is_number)[0]
        text = cells[row, column : column + 1].texts()[0]
        raise ValueError(
            f"Row {columns.table.lines[row]} has {quoted(text) if text else 'nothing'} in "
            f"{quoted(columns.names[used[column]])}, where a number belongs."
        )
    return cells.numbers


def read_named(columns: Columns, bins: Histogram | None) -> Floats:
    """A matrix in the order of the bins that it names. One list of names serves both ways."""
    table, used = columns.table, columns.inner
    matrix = _numbers_of(columns, used)
    top = [table.header[column] for column in used] if any(table.header) else []
    side = table.cells[:, used[0] - 1].texts() if used[0] else []
    if matrix.shape[0] != matrix.shape[1] or not (top or side):
        return matrix
    top, side = top or side, side or top
    if sorted(top) == sorted(side):
        matrix, side = matrix[np.argsort(side)[np.argsort(np.argsort(top))]], top
    if bins is None or len(bins.axes) > 1:
        return matrix
    return matrix[np.ix_(_order(side, bins), _order(top, bins))]


def _order(names: list[str], bins: Histogram) -> list[int]:
    """Where each bin is among `names`."""
    wanted = [bins.bin_name(index) for index in range(bins.size)]
    for key in (str, str.casefold, lambda name: interval(name) or name):
        places = {key(name): place for place, name in enumerate(names)}
        if len(places) == len(names) and all(key(name) in places for name in wanted):
            return [places[key(name)] for name in wanted]
    # Names such as 0, 1, 2 or V1, V2, V3 only count the rows.
    counted = [interval(name) for name in names]
    if has_plain_bins(bins) or any(
        counted == [(n, n) for n in range(first, first + len(names))] for first in (0, 1)
    ):
        return list(range(len(names)))
    raise ValueError(
        f"The matrix names {listed(names)}, but the bins are {listed(wanted)}. "
        "Use the bins' names, or none to go by their order."
    )
