"""Whether a table's histograms are its columns or its rows, or the whole of it is a grid."""

import numpy as np

from explorer.data.tables import vocabulary
from explorer.data.tables.bins.labels import lead
from explorer.data.tables.choices import ORIENTATIONS, Choices, Log, Orientation
from explorer.data.tables.meaning.columns import BIN_WORDS, MANY, Columns
from explorer.data.tables.meaning.details import has_bins_down_the_side
from explorer.data.tables.meaning.roles import find_bins
from explorer.data.tables.sheets.blocks import Table
from explorer.data.tables.sheets.numerals import is_number

#: Up to this many bare rows or columns are a few histograms, not a grid or a collection.
FEW = 3
EITHER_WAY = "Each row may be a histogram, or each column."


def is_grid(columns: Columns, choices: Choices, log: Log) -> bool:
    """A bare square of numbers is a grid; a bare oblong may be one."""
    if choices.kind or choices.orientation or choices.columns or choices.positions:
        return choices.kind == "grid"
    table = columns.table
    if columns.text or (any(table.header) and not _has_positions_on_top(table)):
        return False
    height, width = len(table.cells), len(columns.inner)
    if min(height, width) < FEW:
        return False
    if height == width > FEW:
        return True
    if not any(table.header) and height > width and _bins_guessed(columns):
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
        if width > height and (height <= FEW or not _bins_guessed(columns)):
            return "rows"
        if width <= FEW or choices.kind == "samples" or _bins_guessed(columns):
            return "columns"
        log.doubt(EITHER_WAY, "orientation", ORIENTATIONS)
        return "rows"
    headings = set(map(str.casefold, table.header))
    if columns.placed or any(map(vocabulary.POSITION.fullmatch, headings - {"class"})):
        across = height <= FEW and height < width and len(columns.named_bins) >= FEW
        return "rows" if across and not columns.placed else "columns"
    named = (vocabulary.NAME, vocabulary.LABEL)
    listing = any(p.fullmatch(name) for p in named for name in headings - {"category"})
    bins = [table.header[column] for column in columns.named_bins]
    if len(bins) >= FEW:
        spans = any(low != high for low, high in columns.named_bins.values())
        if listing or lead(bins[0]) in BIN_WORDS or spans:
            return "rows"
        # "run1" to "run9" may as well be the histograms, and are if a column holds positions.
        positions = _bins_guessed(columns)
        if any(c in columns.numeric and table.header[c] not in bins for c in positions):
            return "columns"
    elif width <= FEW or not listing or choices.kind == "samples" or choices.columns:
        return "columns"
    log.doubt(EITHER_WAY, "orientation", ORIENTATIONS)
    return "rows" if width >= MANY or height <= width else "columns"


def turned(columns: Columns) -> Columns | None:
    """A few bare rows as columns, since one of them may hold the bins."""
    table = columns.table
    if any(table.header) or len(table.cells) > FEW or columns.text not in ([], [0]):
        return None
    start = len(columns.text)
    header = table.cells[:, 0].texts() if start else [""] * len(table.cells)
    cells = table.cells.transposed()[start:]
    return Columns(Table(cells, tuple(header), np.arange(len(cells)) + start + 1, along="column"))


def bin_columns(columns: Columns, log: Log) -> list[int]:
    """For histograms in rows: the columns that are bins, up to where they start again as totals."""
    header = columns.table.header
    if not (found := list(columns.named_bins)):
        return [c for c in columns.measured if not columns.named(c, vocabulary.LABEL)]
    ends = np.array(list(columns.named_bins.values()))
    low, high = ends[np.lexsort(ends.T[::-1])].T
    if np.any(low[1:] < high[:-1]):
        found = found[: 1 + int(np.argmax(ends[1:, 0] < ends[:-1, 1]))]
        why = "Some columns overlap others, as totals do, so not all of them are bins."
        log.doubt(why, "columns", [f"{header[found[0]]}..{header[found[-1]]}"])
    return found


def _bins_guessed(columns: Columns) -> list[int]:
    return find_bins(columns, Choices(), Log())


def _has_positions_on_top(table: Table) -> bool:
    """Whether the header is numbers, but for a corner that names no label or bins."""
    corner, *others = table.header
    return bool(others) and all(map(is_number, others)) and not vocabulary.CORNER.fullmatch(corner)
