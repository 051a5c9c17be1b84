"""A table's columns, sorted by what their cells hold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.data.tables import vocabulary
from explorer.data.tables.blocks import Table
from explorer.data.tables.choices import NO_COLUMN, index_of
from explorer.data.tables.sequences import compass_points
from explorer.data.tables.worded import label_ends
from explorer.metrics.arrays import Floats
from explorer.metrics.lazy import lazy

#: This many cells tell what a column holds.
CELLS_SAMPLED = 200


@dataclass(frozen=True)
class Columns:
    """A table's columns by what they hold. Those with no values are in no list."""

    table: Table

    @lazy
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
        header = self.table.header
        kept = [c for c in self.numeric if not any(p.fullmatch(header[c]) for p in spare)]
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
