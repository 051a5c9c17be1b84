"""A sheet of cells, held as arrays so that ten million of them cost no Python objects."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.data.tables.choices import Log, Mark
from explorer.data.tables.limits import require_room
from explorer.data.tables.sheets.numerals import decimal_mark, number
from explorer.metrics.arrays import Floats
from explorer.metrics.lazy import lazy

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
        cls,
        rows: Sequence[Sequence[Any]],
        decimal: Mark | None,
        log: Log,
        separator: str = "",
        width: int = 0,
    ) -> "Cells":
        """From rows of any lengths, whose cells are text, numbers or None."""
        lengths = np.fromiter(map(len, rows), np.intp, len(rows))
        shape = len(rows), int(lengths.max(initial=width))
        require_room(*shape)
        used, flat = np.arange(shape[1]) < lengths[:, None], list(chain.from_iterable(rows))
        numbers, codes, seen = np.full(shape, np.nan), np.zeros(shape, np.int32), {"": 0}
        texts = [cell if type(cell) is str else _as_text(cell) for cell in flat]
        codes[used] = [seen.setdefault(text, len(seen)) for text in texts]
        if texts != flat:
            numbers[used] = [cell if _is_finite(cell) else math.nan for cell in flat]
        marked = (tidy(text) for text in islice(seen, WORDS_SAMPLED) if not text.isalnum())
        mark = decimal or decimal_mark(marked, separator, log)
        short = {line: size for line, size in enumerate(lengths.tolist(), 1) if 0 < size < shape[1]}
        return replace(cls.spelled(numbers, codes, list(seen), mark), short=short)

    @classmethod
    def spelled(
        cls, numbers: Floats, codes: NDArray[np.int32], texts: list[str], decimal: Mark
    ) -> "Cells":
        """With the texts tidied, and those that spell a number read as one."""
        words = {"": 0}
        if len(texts) > 1:
            renumbered = [words.setdefault(tidy(text), len(words)) for text in texts]
            codes = np.array(renumbered, np.int32)[codes]
            values = np.array([number(word, decimal) for word in words])
            numbers = np.where(codes > 0, values[codes], numbers)
        return cls(numbers, codes, list(words), decimal)

    @classmethod
    def stacked(cls, parts: Sequence["Cells"]) -> "Cells":
        """One below the other, with blanks beside the narrower ones."""
        shape = sum(map(len, parts)), max(part.width for part in parts)
        require_room(*shape)
        numbers, codes = np.empty(shape, order="F"), np.zeros(shape, np.int32, order="F")
        words, short, top = {"": 0}, dict[int, int](), 0
        for part in parts:
            rows = slice(top, top + len(part))
            numbers[rows, : part.width], numbers[rows, part.width :] = part.numbers, np.nan
            if len(part.words) > 1:
                renumbered = [words.setdefault(word, len(words)) for word in part.words]
                codes[rows, : part.width] = np.array(renumbered, np.int32)[part.codes]
            short |= {top + line: length for line, length in part.short.items()}
            top += len(part)
        return cls(numbers, codes, list(words), parts[0].decimal, short)

    @classmethod
    def of_array(cls, array: NDArray[Any]) -> "Cells":
        """From a 2-D array of real numbers."""
        require_room(*array.shape)
        numbers, codes = array.astype(np.float64), np.zeros(array.shape, np.int32)
        if not (unusable := ~np.isfinite(numbers)).any():
            return cls(numbers, codes, [""])
        codes[unusable] = 1 + np.isinf(numbers[unusable])
        numbers[unusable] = np.nan
        return cls(numbers, codes, ["", "nan", "inf"])

    def __getitem__(self, key: Any) -> "Cells":
        return self._view(lambda array: array[key])

    def transposed(self) -> "Cells":
        return self._view(np.transpose)

    def _view(self, taken: Callable[[Any], Any]) -> "Cells":
        part = Cells(taken(self.numbers), taken(self.codes), self.words, self.decimal)
        if part.numbers.size > LARGE:
            known = vars(self).keys() & {"is_number", "is_filled", "is_text"}
            vars(part).update({name: taken(vars(self)[name]) for name in known})
        return part

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def width(self) -> int:
        return int(self.numbers.shape[1])

    def columns(self, chosen: list[int]) -> "Cells":
        """Some columns; a run of them is not copied."""
        run = range(chosen[0], chosen[-1] + 1) if chosen else range(0)
        return self[:, run.start : run.stop] if chosen == list(run) else self[:, chosen]

    @lazy
    def is_number(self) -> Flags:
        return np.asarray(np.equal(self.numbers, self.numbers))

    @lazy
    def is_filled(self) -> Flags:
        filled = self.is_number.copy("K")
        return np.not_equal(self.codes, 0, out=filled, where=~filled)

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

    def identities(self) -> NDArray[np.int32]:
        """A whole number for each cell, which equal cells share."""
        found, numbers = self.codes.copy(), self.numbers[self.is_number]
        if self.is_number.all() or not found[self.is_number].all():
            found[self.is_number] = -1 - np.unique(numbers, return_inverse=True)[1]
        return found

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
    if text.isalnum() and text.isascii():
        return text
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).replace("−", "-")
    return " ".join(text.split())


def _as_text(cell: Any) -> str:
    return "" if cell is None or _is_finite(cell) else str(cell)


def _is_finite(cell: Any) -> bool:
    return type(cell) in (float, int) and abs(cell) < 1.7e308
