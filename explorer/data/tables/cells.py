"""A sheet of cells, held as arrays so that ten million of them cost no Python objects."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.data.tables.choices import Log, Mark
from explorer.data.tables.limits import MAX_CELLS, MAX_COLUMNS
from explorer.data.tables.numerals import decimal_mark, number
from explorer.metrics.arrays import Floats
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import require_at_most

Flags = NDArray[np.bool_]

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\u200b\ufeff]")
#: Cell texts looked at to tell the decimal mark.
WORDS_SAMPLED = 20_000
#: A part with more cells shares what is known about the whole, instead of working it out again.
LARGE = 10_000


@dataclass(frozen=True, eq=False)
class Cells:
    """Each cell is blank, a number or text. Indexing gives a part, as it does for an array."""

    #: NaN where the cell is no finite number.
    numbers: Floats
    #: Each cell's text as an index into `words`; 0 for blanks and for numbers never held as text.
    codes: NDArray[np.int32]
    words: Sequence[str]
    decimal: Mark = "."
    #: For a whole sheet: the lengths of the rows that stop early, by their numbers from 1.
    short: dict[int, int] = field(default_factory=dict)

    @classmethod
    def of_rows(
        cls, rows: Sequence[Sequence[Any]], decimal: Mark | None, log: Log, separator: str = ""
    ) -> "Cells":
        """From rows of any lengths, whose cells are text, numbers or None."""
        lengths = np.fromiter(map(len, rows), np.intp, len(rows))
        shape = len(rows), int(lengths.max(initial=0))
        require_room(*shape)
        used = np.arange(shape[1]) < lengths[:, None]
        flat = [cell for row in rows for cell in row]
        numbers, codes = np.full(shape, np.nan), np.zeros(shape, np.int32)
        numbers[used] = [cell if _is_finite(cell) else math.nan for cell in flat]
        seen = {"": 0}
        codes[used] = [
            0 if cell is None or _is_finite(cell) else seen.setdefault(str(cell), len(seen))
            for cell in flat
        ]
        words = [tidy(text) for text in seen]
        mark = decimal or decimal_mark(words[:WORDS_SAMPLED], separator, log)
        spelled = np.array([number(word, mark) for word in words])
        numbers = np.where(codes > 0, spelled[codes], numbers)
        codes *= np.array([bool(word) for word in words])[codes]
        return cls(numbers, codes, words, mark, short_rows(rows, shape[1]))

    @classmethod
    def of_array(cls, array: NDArray[Any]) -> "Cells":
        """From a 2-D array of real numbers."""
        require_room(*array.shape)
        numbers, codes = array.astype(np.float64), np.zeros(array.shape, np.int32)
        if (unusable := ~np.isfinite(numbers)).any():
            codes[unusable] = 1 + np.isinf(numbers[unusable])
            numbers[unusable] = np.nan
        return cls(numbers, codes, ["", "nan", "inf"])

    def __getitem__(self, key: Any) -> "Cells":
        part = Cells(self.numbers[key], self.codes[key], self.words, self.decimal)
        if part.numbers.size > LARGE:
            known = vars(self).keys() & {"is_number", "is_filled", "is_text"}
            vars(part).update({name: vars(self)[name][key] for name in known})
        return part

    def __len__(self) -> int:
        return len(self.numbers)

    def columns(self, chosen: list[int]) -> "Cells":
        """Some columns; a run of them is not copied."""
        run = range(chosen[0], chosen[-1] + 1) if chosen else range(0)
        return self[:, run.start : run.stop] if chosen == list(run) else self[:, chosen]

    def transposed(self) -> "Cells":
        return Cells(self.numbers.T, self.codes.T, self.words, self.decimal)

    @lazy
    def is_number(self) -> Flags:
        return np.asarray(np.equal(self.numbers, self.numbers))

    @lazy
    def is_filled(self) -> Flags:
        return np.asarray(self.is_number | (self.codes != 0))

    @lazy
    def is_text(self) -> Flags:
        return self.is_filled ^ self.is_number

    def matching(self, pattern: re.Pattern[str]) -> Flags:
        """The text cells that `pattern` matches as a whole."""
        hits = np.zeros(self.numbers.shape, bool)
        if self.is_text.any():
            codes, places = np.unique(self.codes[self.is_text], return_inverse=True)
            matches = [bool(pattern.fullmatch(self.words[code])) for code in codes.tolist()]
            hits[self.is_text] = np.array(matches)[places]
        return hits

    def texts(self) -> list[str]:
        """Every cell as text, in reading order."""
        return [
            self.words[code] if code or math.isnan(value) else f"{value:.15g}"
            for code, value in zip(
                self.codes.ravel().tolist(), self.numbers.ravel().tolist(), strict=True
            )
        ]


def tidy(text: str) -> str:
    """Text without invisible characters, odd spaces, or full-width digits and signs."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).replace("−", "-")
    return " ".join(text.split())


def short_rows(rows: Sequence[Sequence[Any]], width: int, first: int = 1) -> dict[int, int]:
    return {line: len(row) for line, row in enumerate(rows, first) if 0 < len(row) < width}


def require_room(rows: int, columns: int) -> None:
    require_at_most(columns, MAX_COLUMNS, "columns")
    require_at_most(rows * columns, MAX_CELLS, "cells")


def _is_finite(cell: Any) -> bool:
    return type(cell) in (float, int) and abs(cell) < 1.7e308
