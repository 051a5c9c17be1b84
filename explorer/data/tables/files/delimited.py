"""CSV and its relatives. The head of a file shows its dialect, and the rest is read in pieces."""

import csv
import io
import re
from collections.abc import Iterator

from explorer.data.tables.choices import MARKS, Log, Mark
from explorer.data.tables.limits import MAX_RAGGED_CELLS, require_room
from explorer.data.tables.sheets.cells import Cells, tidy
from explorer.data.tables.sheets.numerals import is_number
from explorer.metrics.limits import require_at_most

#: In order of trust: a comma or a space may also be part of a number.
SEPARATORS = "\t;|, "
NO_SEPARATOR = "\x1f"
#: Below this, Python's csv module is done before Arrow has been imported.
BULK_BYTES = 2**17
#: A long file has its titles in the head, and its totals and footnotes in the tail.
HEAD_BYTES, TAIL_BYTES = 2**12, 2**10
#: A piece grows with the number of columns, each of which takes time to set up.
PIECE_BYTES, COLUMN_BYTES = 2**20, 2**12
#: So many lines, and so much of each, show the separator.
LINES_SAMPLED, LINE_SAMPLED = 100, 2**14

#: A "#" that starts no comment: "#N/A", "#DIV/0!", "#ff8000", "#2", "# of children".
_CELL = r'[A-Z/0]+[!?]|N/A|(?:[\da-fA-F]{6}|\d*)"?[,;\t]|[\da-fA-F]{6}$| of '
#: Comments, code fences, Excel's "sep=" line, and the rules of Markdown tables.
_NO_DATA = re.compile(rf'\s*+"?(#(?!{_CELL})|//|%\s|```|sep=.?\s*$|[-|:+= ]{{4,}}$)')
_DIGIT = re.compile(r"\d")
_LINE = re.compile(rb"[^\r\n]*+(?:\r\n?|\n|\Z)")


def read_delimited(data: bytes, decimal: Mark | None, log: Log) -> Cells:
    """Lines that hold no data become blank rows, so that rows keep their numbers."""
    cut = _end_of_head(data)
    lines = _lines(data[:cut])
    separator = _separator([line for line in lines if line.strip()], decimal, log)
    rows = _split(lines, separator)
    head = Cells.of_rows(rows, decimal, log, separator)
    if cut == len(data):
        return head
    from explorer.data.tables.files.bulk import read_pieces

    width = max(map(len, rows[-3:])) or 1
    pieces = list(_pieces(data, cut, PIECE_BYTES + COLUMN_BYTES * width))
    parts, height, ragged = [head], len(head), 0
    for piece, cells in zip(pieces, read_pieces(pieces, head[-3:, :width], separator), strict=True):
        if cells is None:
            rows = _split(_lines(bytes(piece)), separator)
            ragged += len(rows) * width
            require_at_most(ragged, MAX_RAGGED_CELLS, "cells in rows of unequal lengths")
            cells = Cells.of_rows(rows, head.decimal, log, width=width)
        parts.append(cells)
        require_room(height := height + len(cells), width)
    return Cells.stacked(parts)


def _end_of_head(data: bytes) -> int:
    """The end of a row among the data, or of a short file."""
    if len(data) > BULK_BYTES:
        run = 0
        for line in _LINE.finditer(data, HEAD_BYTES):
            run = 0 if _NO_DATA.match(line[0][:80].decode(errors="ignore")) else run + 1
            if run > 3:
                return _end_of_row(data, 0, line.start())
    return len(data)


def _pieces(data: bytes, start: int, size: int) -> Iterator[memoryview]:
    while start < len(data):
        least = min(start + size, len(data) - TAIL_BYTES)
        stop = _end_of_row(data, start, least) if start < least else len(data)
        yield memoryview(data)[start:stop]
        start = stop


def _end_of_row(data: bytes, start: int, least: int) -> int:
    """The first line end from `least` that is outside quotes, given that `start` is."""
    quotes = 0
    while True:
        stop = next(_LINE.finditer(data, least)).end()
        if (first := data.find(b'"', start, stop)) >= 0:  # Finding is far quicker than counting.
            quotes += data.count(b'"', first, stop)
        if quotes % 2 == 0 or (least := data.find(b'"', stop)) < 0:
            return stop
        start = stop


def _lines(data: bytes) -> list[str]:
    lines = io.StringIO(data.decode(), newline=None)
    return ["\n" if _NO_DATA.match(line) else line for line in lines]


def _split(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [line.strip() for line in lines]
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise ValueError("A cell runs on and on. Is a closing quotation mark missing?") from None


def _separator(lines: list[str], decimal: Mark | None, log: Log) -> str:
    """The first separator that splits most lines."""
    lines = lines[:LINES_SAMPLED] + lines[LINES_SAMPLED:][-LINES_SAMPLED:]
    lines = [line[:LINE_SAMPLED] for line in lines]
    sample = [line for line in lines if _DIGIT.search(line)] or lines
    for separator in filter("".join(sample).__contains__, SEPARATORS):
        rows = _split(sample, separator)
        split = [row for row in rows if len(row) > 1]
        if separator == " ":
            split = [row for row in split if is_number(tidy(row[-1]))]
        if separator == "," and split and _commas_are_in_numbers(lines, decimal, log):
            break
        # If the header has it, the first column may be much longer than the others.
        if split and (2 * len(split) >= len(rows) or (separator != " " and separator in lines[0])):
            return separator
    return NO_SEPARATOR


def _commas_are_in_numbers(lines: list[str], decimal: Mark | None, log: Log) -> bool:
    """Whether lines such as "1,5" are one column of numbers, not two."""
    if "," in (first := tidy(lines[0])) and not is_number(first):
        return False
    if not all(map(is_number, rest := [tidy(line) for line in lines[1:LINES_SAMPLED]])):
        return False
    if decimal == "," or not all("," in line for line in rest):
        return True
    if is_number(first) or decimal:
        return any(re.fullmatch(r"\d+,0\d\d", line) for line in rest)
    log.doubt(f'"{rest[0]}" is one number or two, depending on the decimal mark.', "decimal", MARKS)
    return True
