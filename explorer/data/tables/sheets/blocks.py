"""From a sheet to the tables on it, without their titles, units, footnotes and totals."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from explorer.data.samples import rises
from explorer.data.tables import vocabulary
from explorer.data.tables.choices import quoted
from explorer.data.tables.limits import MAX_TABLES
from explorer.data.tables.sheets.cells import Cells, Flags
from explorer.data.tables.sheets.headers import TOP_ROWS, find_header, holds_missing, is_data
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import require_at_most


@dataclass(frozen=True, eq=False)
class Table:
    cells: Cells
    #: One for each column; "" where there is none.
    header: tuple[str, ...]
    #: The sheet's own number for each row, from 1.
    lines: NDArray[np.integer]
    notes: tuple[str, ...] = ()
    #: What its rows are in the file: "column" once it has been turned.
    along: str = "row"
    #: Other full rows of the header, such as "group,A,B".
    subheadings: tuple[tuple[str, ...], ...] = ()
    #: The lines that had numbers past the header's last name, and those that stopped early.
    long_rows: tuple[int, ...] = ()
    short_rows: tuple[int, ...] = ()

    def require_no_long_row(self) -> None:
        if self.long_rows:
            raise too_many_cells(self.long_rows[0])

    @lazy
    def names(self) -> list[str]:
        """A distinct name for each column."""
        unnamed = "column" if self.along == "row" else "row"
        return distinct([name or f"{unnamed} {i}" for i, name in enumerate(self.header, 1)])

    def rows(self, kept: Flags | slice) -> "Table":
        if not isinstance(kept, slice) and kept.any():
            first, count = int(kept.argmax()), np.count_nonzero(kept)
            if kept[first : first + count].all():
                kept = slice(first, first + count)  # A view, where a mask would copy.
        return replace(self, cells=self.cells[kept], lines=self.lines[kept])


def too_many_cells(line: int) -> ValueError:
    return ValueError(
        f"Row {line} has more cells than the header has names. Is there a comma in a number?"
    )


def distinct(names: list[str]) -> list[str]:
    """Number the repeats.

    >>> distinct(["a", "b", "a"])
    ['a', 'b', 'a (2)']
    """
    if len(set(names)) == len(names):
        return names
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return result


def find_tables(sheet: Cells) -> list[Table]:
    """Tables stand side by side across blank columns, or each under a header of its own."""
    used = np.concatenate([[False], sheet.is_filled.any(axis=0), [False]])
    strips = np.flatnonzero(used[1:] != used[:-1]).reshape(-1, 2)
    require_at_most(len(strips), MAX_TABLES, "tables")
    tables, short = [], np.array(list(sheet.short.items()), np.int32).reshape(-1, 2)
    for left, right in strips:
        strip = sheet if right - left == len(used) - 2 else sheet[:, left:right]
        for block in map(_without_overhang, _stacked(strip)):
            names, start = find_header(block.cells)
            above = (tuple(block.cells[row].texts()) for row in range(start))
            others = (row for row in above if 2 * row.count("") < len(row) and {*row} != {*names})
            own = short[slice(*np.searchsorted(short[:, 0], block.lines[[0, -1]] + [0, 1]))]
            table = replace(
                block.rows(slice(start, None)),
                header=tuple(names),
                subheadings=tuple(others),
                short_rows=tuple(own[own[:, 1] < left + len(names), 0].tolist()),
            )
            table = _without_footer(table)
            if len(names) == 1 and start and is_data(block.cells[start - 1]):
                table = replace(table, notes=(f"{quoted(names[0])} is taken as a heading.",))
            tables += _abutting(table) if len(table.cells) else []
    return tables


def _stacked(strip: Cells) -> Iterator[Table]:
    filled = np.asarray(strip.is_filled.any(axis=1))
    wordy = np.flatnonzero(filled & ~strip.is_number.any(axis=1))
    after_gap = wordy[~filled[wordy - 1]] if strip.is_number.any() else wordy[:0]
    require_at_most(len(after_gap), MAX_TABLES, "tables")
    starts = {int(row) for row in after_gap if not holds_missing(strip[row])}
    starts |= {int(row) for row in wordy[wordy < TOP_ROWS] if _ends_details(strip, row)}
    for top, bottom in pairwise(sorted({0, *starts, len(strip)})):
        cells = strip if bottom - top == len(strip) else strip[top:bottom]
        if (used := np.flatnonzero(cells.is_filled.any(axis=0))).size:
            cells = cells if used.size == cells.width else cells[:, used]
            block = Table(cells, ("",) * used.size, np.arange(top + 1, bottom + 1, dtype=np.int32))
            yield block.rows(filled[top:bottom])


def _without_overhang(block: Table) -> Table:
    """Cut off what a few rows have past the header's last name, which would hide the header."""
    cells = block.cells
    if 2 * np.count_nonzero(cells.is_filled[:, -1]) >= len(cells):
        return block
    first = int(cells.is_number[:TOP_ROWS].any(axis=1).argmax())
    width = int(np.flatnonzero(cells.is_filled[: first or 1].any(axis=0))[-1]) + 1
    over = np.count_nonzero(cells.is_filled[:, width:].any(axis=1))
    if width < 2 or not 0 < 2 * over < len(cells) or not any(find_header(cells[:, :width])[0]):
        return block
    long = block.lines[cells.is_number[:, width:].any(axis=1)]
    return replace(block, cells=cells[:, :width], long_rows=tuple(long.tolist()))


def _ends_details(strip: Cells, row: int) -> bool:
    """Whether `row` is a header right under lines such as "Exposure,20"."""
    above, cells = strip[:row], strip[row]
    if not above.is_number.any() or above.is_number[:, 0].any() or is_data(cells):
        return False
    wider = cells.is_filled.sum() > above.is_filled.sum(axis=1).max()
    return bool(wider or strip[row + 1 : row + 2, 0].is_number.any())


def _without_footer(table: Table) -> Table:
    cells = table.cells
    if not cells.is_number.any():
        return table
    if not cells.is_text.any() and cells.is_filled[-1, 0]:
        return table
    last = len(cells) - int(cells.is_number[::-1].any(axis=1).argmax())
    dropped = np.asarray(cells.matching(vocabulary.TOTAL).any(axis=1))
    if last > 2 and _adds_up(cells[:last]):
        dropped[last - 1] = True
    if last > 2 and cells.is_text[0, 0] and _adds_up(cells[last - 1 :: -1]):
        dropped[0] = True
    if cells[0, :1].texts() == ["Valid"]:  # SPSS lists its codes for "missing" under the total.
        dropped = np.logical_or.accumulate(dropped)
    if cells.width > 1:  # In a single column, a word at the end may be a mistyped sample.
        dropped[last:] |= ~cells.is_filled[last:, 1:].any(axis=1)
    notes = tuple(
        f"Row {table.lines[row]} ({quoted(cells[row].texts()[0])}) is left out."
        for row in np.flatnonzero(dropped)[:3]
    )
    return replace(table.rows(~dropped), notes=notes) if notes else table


def _adds_up(cells: Cells) -> bool:
    """Whether the last row is a total under no name, or under one that might also be a bin's."""
    last = cells[-1]
    if last.is_number[0] or not vocabulary.PERHAPS_TOTAL.fullmatch(last[:1].texts()[0]):
        return False
    if not last.is_filled[0] and rises(cells.numbers[:, last.is_number.argmax()]):
        return False  # The last of a list of edges.
    with np.errstate(all="ignore"):
        sums = np.nansum(cells.numbers[:-1, last.is_number], axis=0)
        return bool(cells.is_filled[-2, 0] and np.allclose(sums, last.numbers[last.is_number]))


def _abutting(table: Table) -> list[Table]:
    """Split "Bins,Frequency,Bins,Frequency" where its first name comes again."""
    starts = [i for i, name in enumerate(table.header) if name and name == table.header[0]]
    spans = list(pairwise([*starts, len(table.header)]))
    if len(spans) < 2 or any(right - left < 2 for left, right in spans):
        return [table]
    table = replace(table, subheadings=())
    parts = (replace(table, cells=table.cells[:, a:b], header=table.header[a:b]) for a, b in spans)
    return [part.rows(np.asarray(part.cells.is_filled.any(axis=1))) for part in parts]
