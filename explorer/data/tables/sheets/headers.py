"""Which of a block's first rows names its columns, and where its data start."""

import re

import numpy as np

from explorer.data.samples import rises
from explorer.data.tables import vocabulary
from explorer.data.tables.sheets.cells import Cells
from explorer.data.tables.sheets.numerals import is_number

#: Titles and export details are looked for in this many rows.
TOP_ROWS = 100


def find_header(block: Cells) -> tuple[list[str], int]:
    """A name for each column ("" for none), and the first row of data."""
    top, width = block[:TOP_ROWS], block.width
    if not block.is_number.any():
        return top[0].texts(), 1
    first = next(iter(np.flatnonzero(top.is_number.any(axis=1)).tolist()), TOP_ROWS)
    # A title fills one cell. A header fills all, or all but the one or two over an index.
    counts = top.is_filled.sum(axis=1)
    full = [
        row
        for row in range(first)
        if (counts[row] >= width - 1 and (counts[row] > 1 or top.is_filled[row, -1]))
        or (counts[row] > 1 and top.is_filled[row, 2:].all())
    ]
    square = len(block) - first == width
    if not full and first < TOP_ROWS and _is_header_with_numbers(top[first:], square):
        return top[first].texts(), first + 1
    if not full or holds_missing(top[full[0]]):
        return [""] * width, next((row for row in range(first) if holds_missing(top[row])), first)
    start = next((row for row in range(full[0] + 1, first) if _ends_header(top[row])), first)
    rows = [top[row].texts() for row in full if row < start]
    names = max(rows[::-1] if width == 1 else rows, key=_telling)
    if width > 2 and all(names[:-1]) and not names[-1] and top.is_filled[start:, -1].all():
        names = ["", *names[:-1]]  # R writes no name above its row names.
    return names, start


def holds_missing(row: Cells) -> bool:
    """Whether a cell says that its number is missing. A lone dash may also mean "no unit"."""
    marks = row[row.matching(vocabulary.MISSING) | row.matching(vocabulary.FAULTY)]
    return any(len(mark) > 1 for mark in marks.texts())


def is_data(row: Cells) -> bool:
    """Whether a row without numbers is still data, such as "Below 5,about 12"."""
    tokens = (token for text in row.texts() for token in re.split(r"[ ~<>(\[]", text))
    return holds_missing(row) or any(map(is_number, tokens))


def _ends_header(row: Cells) -> bool:
    """Whether a row under the header is data, if only a label whose values are blank."""
    return is_data(row) or (len(row) > 1 and not row.is_filled[1:].any())


def _telling(texts: list[str]) -> tuple[int, int]:
    """How many distinct names a row has, and then how many of them say what the values are."""
    names = {text for text in texts if not vocabulary.UNIT.fullmatch(text)}
    kinds = vocabulary.COUNTS, vocabulary.DENSITY, vocabulary.CUMULATIVE, vocabulary.POSITION
    words = [text for text in texts[:5] if len(text) > 1]  # "N" may be newtons
    return len(names), sum(any(kind.fullmatch(word) for kind in kinds) for word in words)


def _is_header_with_numbers(top: Cells, square: bool) -> bool:
    """Whether the first row is like "bin,2019,2020" or "label,0,1,2"."""
    row, below = top[0], top[1:]
    if not len(below) or holds_missing(row):
        return False
    words = row[row.is_text & (2 * below.is_number.sum(axis=0) > len(below))]
    if len(words) > 1 or (len(words) == 1 and not is_data(words)):
        return True
    corner, numbers = row[:1].texts()[0], row.numbers[row.is_number]
    if vocabulary.CORNER.fullmatch(corner):
        return True
    rising = rises(numbers)
    if not corner:
        names = below.is_text[:, 0].all() or np.isin(below.numbers[:, 0], numbers).all()
        return bool(below.is_filled[:, 0].all() and (rising or names))
    years = row.is_text[0] and numbers[0] >= 1900 and numbers[-1] <= 2100
    counting = len(numbers) > 3 and np.array_equal(numbers, np.arange(len(numbers)))
    # In a square, "0,1,2,3" is the first row of a matrix of distances.
    return bool(rising and (years or (counting and len(below) > 1 and not square)))
