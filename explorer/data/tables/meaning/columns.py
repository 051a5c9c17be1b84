"""A table's columns, sorted by what their cells hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.data.tables import vocabulary
from explorer.data.tables.bins.labels import intervals, lead
from explorer.data.tables.bins.sequences import compass_points
from explorer.data.tables.bins.worded import label_ends
from explorer.data.tables.choices import NO_COLUMN, index_of
from explorer.data.tables.sheets.blocks import Table
from explorer.data.tables.sheets.numerals import is_number
from explorer.metrics.arrays import Floats
from explorer.metrics.lazy import lazy

#: This many cells tell what a column holds.
CELLS_SAMPLED = 200
#: With this many columns named "a1", "a2", ..., they are bins whatever the "a".
MANY = 8
BIN_WORDS = ("", "bin", "b", "pixel", "level")


@dataclass(frozen=True)
class Columns:
    """A table's columns by what they hold. Those with no values are in no list."""

    table: Table

    @property
    def names(self) -> list[str]:
        return self.table.names

    @lazy
    def _sorted(self) -> tuple[list[int], list[int], list[int]]:
        cells = self.table.cells
        numbers = np.array(cells.is_number.any(axis=0), np.intp)
        words = np.zeros_like(numbers)
        if (mixed := cells.is_text.any(axis=0)).any():
            part = cells[:, mixed]
            numbers[mixed] = part.is_number.sum(axis=0)
            words[mixed] = (part.is_text & ~part.matching(vocabulary.MISSING)).sum(axis=0)
        numeric = np.flatnonzero((numbers > 0) & (numbers >= words)).tolist()
        index = [c for c in numeric[:1] if len(numeric) > 1 and self._is_index(c)]
        return index, numeric[len(index) :], np.flatnonzero(words > numbers).tolist()

    @property
    def index(self) -> list[int]:
        """The column that only numbers the rows, if there is one."""
        return self._sorted[0]

    @property
    def numeric(self) -> list[int]:
        return self._sorted[1]

    @property
    def text(self) -> list[int]:
        return self._sorted[2]

    @lazy
    def measured(self) -> list[int]:
        """The numeric columns without totals, error bars and running sums."""
        spare = (vocabulary.TOTAL, vocabulary.COMPANION, vocabulary.CUMULATIVE)
        kept = [column for column in self.numeric if not self.named(column, *spare)]
        kept = kept[:-1] if self._is_margin(kept) else kept
        return kept if len(kept) + len(self.text) > 1 or kept == self.numeric else self.numeric

    @lazy
    def placed(self) -> list[int]:
        """The columns whose labels place bins: intervals or compass points."""
        top = self.table.cells[:CELLS_SAMPLED]
        found = []
        for column in np.flatnonzero(top.is_text.any(axis=0)).tolist():
            labels = top[:, column].texts()
            low, high = label_ends(labels)[0].T
            mostly = 2 * np.count_nonzero(low <= high) > len(labels) and np.any(low < high)
            placed = [label for label in labels if not vocabulary.UNPLACED.fullmatch(label)]
            if mostly or compass_points(placed):
                found.append(column)
        return found

    @lazy
    def named_bins(self) -> dict[int, tuple[float, float]]:
        """The columns whose names are bins, such as "10-20", "NNE" or "bin 7", and their ends."""
        header = self.table.header
        placed = (header[c] for c in self.measured if not vocabulary.UNPLACED.fullmatch(header[c]))
        if compass_points(placed):
            return dict.fromkeys(self.measured, (np.nan, np.nan))
        ends = intervals([header[column] for column in self.numeric])
        pairs = zip(self.numeric, ends.tolist(), strict=True)
        found = {column: (low, high) for column, (low, high) in pairs if low <= high}
        leads = {lead(header[column]) for column in found}
        years = np.all((ends >= 1900) & (ends <= 2100))
        serial = len(leads) == 1 and not years and (len(found) >= MANY or leads <= set(BIN_WORDS))
        return found if serial or np.any(ends[:, 0] < ends[:, 1]) else {}

    @property
    def inner(self) -> list[int]:
        """The numeric columns, without one that labels the rows."""
        corner, *others = self.table.header
        numbered = all(map(is_number, others)) and not is_number(corner)
        has_side = bool(others) and all(others) and (numbered or not corner)
        if not (inner := [column for column in self.numeric if column or not has_side]):
            raise ValueError("There are no numbers in the table.")
        return inner

    def named(self, column: int, *patterns: re.Pattern[str]) -> bool:
        """Whether a column's heading is one of these from the vocabulary."""
        return any(pattern.fullmatch(self.table.header[column]) for pattern in patterns)

    def numbers(self, column: int) -> Floats:
        """A column's numbers, without its other cells."""
        cells = self.table.cells
        known = cells.is_number[:, column]
        return cells.numbers[:, column] if known.all() else cells.numbers[known, column]

    def chosen(self, wanted: Sequence[str | int]) -> list[int]:
        """The columns that a user named, where "A..B" is every column from A to B."""
        found: list[int] = []
        for each in wanted:
            ends = (
                each.split("..", 1) if isinstance(each, str) and each not in self.names else [each]
            )
            places = [index_of(end, self.names, "column") for end in ends]
            found += range(min(places), max(places) + 1)
        return list(dict.fromkeys(found))

    def one(self, wanted: str | int | None) -> list[int]:
        """The column that a user named for a role, if any."""
        return [] if wanted in (None, NO_COLUMN) else self.chosen([wanted or 0])[:1]

    def _is_margin(self, columns: list[int]) -> bool:
        """Whether the last is named like "All" and adds up the others, or all but the bins."""
        name = self.table.header[columns[-1]] if len(columns) > 2 else ""
        if not name or not vocabulary.PERHAPS_TOTAL.fullmatch(name):
            return False
        *parts, total = np.nan_to_num(self.table.cells.numbers[:, columns]).T
        return any(np.allclose(np.sum(parts[first:], axis=0), total) for first in (0, 1))

    def _is_index(self, column: int) -> bool:
        name = self.table.header[column]
        if not any(self.table.header) or not vocabulary.INDEX.fullmatch(name):
            return False
        values = self.numbers(column)
        return bool(name) or (
            not column and values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))
        )
