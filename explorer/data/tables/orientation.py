"""Whether a table's histograms are its columns or its rows, or the whole of it is a grid."""

from dataclasses import dataclass, field

import numpy as np

from explorer.data.tables import vocabulary
from explorer.data.tables.blocks import Table, distinct
from explorer.data.tables.choices import ORIENTATIONS, Choices, Log, Orientation
from explorer.data.tables.columns import Columns
from explorer.data.tables.details import has_bins_down_the_side, likely_label, note_roles
from explorer.data.tables.grids import has_positions_on_top, inner_columns
from explorer.data.tables.labels import intervals, lead
from explorer.data.tables.limits import MAX_HISTOGRAMS
from explorer.data.tables.roles import find_bins
from explorer.data.tables.sequences import compass_points
from explorer.metrics.limits import require_at_most

#: Up to this many bare rows or columns are a few histograms, not a grid or a collection.
FEW = 3
#: With this many columns named "a1", "a2", ..., they are bins whatever the "a".
MANY = 8
BIN_WORDS = ("", "bin", "b", "pixel", "level")


@dataclass(frozen=True)
class Rows:
    """A table with a histogram in each row."""

    names: list[str]
    #: The columns that hold masses.
    values: list[int]
    #: What their names say about the bins, if anything.
    bin_labels: list[str]
    #: The other columns, by name, and the one that holds each row's class.
    details: dict[str, tuple[str, ...]] = field(default_factory=dict)
    label: str | None = None


def is_grid(columns: Columns, choices: Choices, log: Log) -> bool:
    """A bare square of numbers is a grid; a bare oblong may be one."""
    if choices.kind or choices.orientation or choices.columns or choices.positions:
        return choices.kind == "grid"
    table = columns.table
    if columns.text or (any(table.header) and not has_positions_on_top(table)):
        return False
    height, width = len(table.cells), len(inner_columns(columns))
    if min(height, width) < FEW:
        return False
    if height == width > FEW:
        return True
    if not any(table.header) and height > width and find_bins(columns, None, Log(guess=True)):
        return False
    if min(height, width) > FEW or height == width:
        why = f"The {height} × {width} numbers may be one grid, or several histograms or samples."
        log.doubt(why, "kind", ["grid", "counts", "samples"])
        return max(height, width) <= 4 * min(height, width)
    return False


def orientation_of(columns: Columns, choices: Choices, log: Log) -> Orientation:
    if choices.orientation:
        return choices.orientation
    table = columns.table
    height, width = len(table.cells), len(columns.numeric)
    if choices.positions or choices.kind == "points" or width < 2:
        return "columns"
    if has_bins_down_the_side(table) and not any(lead(name) == "bin" for name in table.header[1:]):
        return "columns"
    if not any(table.header):
        if width > height and (height <= FEW or not find_bins(columns, None, Log(guess=True))):
            return "rows"
        if width <= FEW or choices.kind == "samples" or find_bins(columns, None, Log(guess=True)):
            return "columns"
        log.doubt("Each row may be a histogram, or each column.", "orientation", ORIENTATIONS)
        return "rows"
    if columns.placed or any(map(vocabulary.POSITION.fullmatch, set(table.header) - {"class"})):
        across = height <= FEW and height < width and len(_named_bins(columns)) >= FEW
        return "rows" if across and not columns.placed else "columns"
    named = (vocabulary.NAME, vocabulary.LABEL)
    listing = any(p.fullmatch(name) for p in named for name in table.header if name != "category")
    bins = [table.header[column] for column in _named_bins(columns)]
    if len(bins) >= FEW:
        low, high = intervals(bins).T
        if listing or lead(bins[0]) in BIN_WORDS or not np.array_equal(low, high):
            return "rows"
        # "run1" to "run9" may as well be the histograms, and are if a column holds positions.
        positions = find_bins(columns, None, Log(guess=True))
        if any(c in columns.numeric and table.header[c] not in bins for c in positions):
            return "columns"
    elif width <= FEW or not listing or choices.kind == "samples" or choices.columns:
        return "columns"
    log.doubt("Each row may be a histogram, or each column.", "orientation", ORIENTATIONS)
    return "rows" if width >= MANY or height <= width else "columns"


def turned(columns: Columns) -> Table | None:
    """A few bare rows as columns, since one of them may hold the bins."""
    table = columns.table
    if any(table.header) or len(table.cells) > FEW or columns.text not in ([], [0]):
        return None
    start = len(columns.text)
    header = table.cells[:, 0].texts() if start else [""] * len(table.cells)
    cells = table.cells.transposed()[start:]
    return Table(cells, tuple(header), np.arange(len(cells)) + start + 1, unnamed="row")


def rows_of(columns: Columns, choices: Choices, log: Log) -> Rows:
    table, names = columns.table, columns.names
    require_at_most(len(table.cells), MAX_HISTOGRAMS, "histograms")
    label = next(iter(columns.one(choices.label)), None)
    values = columns.chosen(choices.columns) or _without_overlap(columns, log)
    values = [column for column in values if column != label]
    taken = set(values)
    others = [column for column in range(len(names)) if column not in taken]
    details = {names[column]: tuple(table.cells[:, column].texts()) for column in others}
    title = None if label is None else names[label]
    title = likely_label(details) if choices.label is None else title
    unique = (names[c] for c in columns.text + columns.index if c not in taken)
    own = next((n for n in unique if len(set(details[n]) - {""}) == len(table.cells)), "")
    note_roles(title, [name for name in details if name != own], "Columns", log)
    return Rows(
        distinct(list(details.get(own) or (f"row {line}" for line in table.lines))),
        values,
        [table.header[column] for column in values] if any(table.header) else [],
        details,
        title,
    )


def _named_bins(columns: Columns) -> list[int]:
    """The columns whose names are bins, such as "10-20", "NNE" or "bin 7"."""
    header = columns.table.header
    placed = [header[c] for c in columns.measured if not vocabulary.UNPLACED.fullmatch(header[c])]
    if compass_points(placed):
        return columns.measured
    ends = intervals([header[column] for column in columns.numeric])
    found = [c for c, (low, _) in zip(columns.numeric, ends, strict=True) if not np.isnan(low)]
    leads = {lead(header[column]) for column in found}
    years = np.all((ends >= 1900) & (ends <= 2100))
    serial = len(leads) == 1 and not years and (len(found) >= MANY or leads <= set(BIN_WORDS))
    return found if serial or np.any(ends[:, 0] < ends[:, 1]) else []


def _without_overlap(columns: Columns, log: Log) -> list[int]:
    """The columns that are bins, up to where they start again as subtotals."""
    header = columns.table.header
    if not (found := _named_bins(columns)):
        return [c for c in columns.measured if not vocabulary.LABEL.fullmatch(header[c])]
    ends = intervals([header[column] for column in found])
    low, high = ends[np.lexsort(ends.T[::-1])].T
    if np.any(low[1:] < high[:-1]):
        found = found[: 1 + int(np.argmax(ends[1:, 0] < ends[:-1, 1]))]
        why = "Some columns overlap others, as totals do, so not all of them are bins."
        log.doubt(why, "columns", [f"{header[found[0]]}..{header[found[-1]]}"])
    return found
