"""CSV and its relatives, from bytes to cells."""

import codecs
import csv
import io
import re
from dataclasses import replace

from explorer.data.tables.cells import Cells, short_rows, tidy
from explorer.data.tables.choices import MARKS, Log, Mark
from explorer.data.tables.limits import MAX_RAGGED_CELLS
from explorer.data.tables.numerals import is_number
from explorer.metrics.limits import require_at_most

#: In order of trust: a comma or a space may also be part of a number.
SEPARATORS = "\t;|, "
NO_SEPARATOR = "\x1f"
#: The start of a long file, which holds its titles and shows its dialect.
HEAD_BYTES = 2**12
TAIL_BYTES = 2**10
#: So much of a line shows its separator.
LINE_SAMPLED = 2**14
#: Below this, Python's csv module is done before Arrow has been imported.
BULK_BYTES = 2**17
LINES_SAMPLED = 100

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
    if cut < len(data):
        from explorer.data.tables.bulk import with_bulk

        head = Cells.of_rows(rows, decimal, log, separator)
        width = max(map(len, rows[-3:])) or 1
        body = _regular(data, cut, width, separator)
        if bulk := with_bulk(head, body, width, separator or NO_SEPARATOR):
            tail = _split(_lines(data[_start_of_tail(data, cut) :]), separator)
            short = short_rows(rows, width) | short_rows(tail, width, len(bulk) - len(tail) + 1)
            return replace(bulk, short=short)
        require_at_most(
            data.count(b"\n") * width, MAX_RAGGED_CELLS, "cells in rows of unequal lengths"
        )
        rows, decimal = _split(_lines(data), separator), head.decimal
    return Cells.of_rows(rows, decimal, log, separator)


def as_utf8(data: bytes) -> bytes:
    """Valid UTF-8 is never guessed at: a table has too few letters for a guess to be safe."""
    try:
        if not data.isascii():
            data.decode()
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        if (match := from_bytes(data).best()) is None:
            raise ValueError("This is not text, a workbook, JSON or a NumPy file.") from None
        data = str(match).encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _end_of_head(data: bytes) -> int:
    """A line end among the data and outside quotes, or the end of a short file."""
    if len(data) > BULK_BYTES:
        run = 0
        for line in _LINE.finditer(data, HEAD_BYTES):
            run = 0 if _NO_DATA.match(line[0][:80].decode(errors="ignore")) else run + 1
            if run > 3:
                return len(data) if data.count(b'"', 0, line.end()) % 2 else line.end()
    return len(data)


def _start_of_tail(data: bytes, start: int) -> int:
    return max(start, data.rfind(b"\n", 0, -TAIL_BYTES) + 1)


def _regular(data: bytes, start: int, width: int, separator: str) -> memoryview:
    """The body as Arrow needs it: one space between cells, and footnotes as wide as the table."""
    if separator == " ":
        data, start = data[start - 1 :], 1
        while b"  " in data:
            data = data.replace(b"  ", b" ")
        for end in (b"\n", b"\r"):
            data = data.replace(b" " + end, end).replace(end + b" ", end)
    last = _start_of_tail(data, start)
    rows = _split(_lines(data[last:]), separator)
    if any(0 < len(row) < width for row in rows) or (width > 1 and b"#" in data[last:]):
        writer = csv.writer(tail := io.StringIO(), delimiter=separator)
        writer.writerows(row + [""] * (width - len(row)) for row in rows)
        data = data[:last] + tail.getvalue().encode()
    return memoryview(data)[start:]


def _lines(data: bytes) -> list[str]:
    lines = io.StringIO(data.decode(), newline=None)
    return ["\n" if _NO_DATA.match(line) else line for line in lines]


def _split(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [line.strip() for line in lines]
    try:
        return list(csv.reader(lines, delimiter=separator or NO_SEPARATOR, skipinitialspace=True))
    except csv.Error:
        raise ValueError("A cell runs on and on. Is a closing quotation mark missing?") from None


def _separator(lines: list[str], decimal: Mark | None, log: Log) -> str:
    """The first separator that splits most lines, or "" for a single column."""
    lines = lines[:LINES_SAMPLED] + lines[LINES_SAMPLED:][-LINES_SAMPLED:]
    lines = [line[:LINE_SAMPLED] for line in lines]
    sample = [line for line in lines if _DIGIT.search(line)] or lines
    for separator in SEPARATORS:
        rows = _split(sample, separator)
        split = [row for row in rows if len(row) > 1]
        if separator == " ":
            split = [row for row in split if is_number(tidy(row[-1]))]
        if separator == "," and split and _commas_are_in_numbers(lines, decimal, log):
            return ""
        if split and 2 * len(split) >= len(rows):
            return separator
        if separator != " " and split and separator in lines[0]:
            return separator  # A first column that is much longer than the others.
    return ""


def _commas_are_in_numbers(lines: list[str], decimal: Mark | None, log: Log) -> bool:
    """Whether lines such as "1,5" are one column of numbers, not two."""
    first, *rest = (tidy(line) for line in lines[:LINES_SAMPLED])
    if not all(map(is_number, rest)) or ("," in first and not is_number(first)):
        return False
    if decimal == "," or not all("," in line for line in rest):
        return True
    if is_number(first) or decimal:
        return any(re.fullmatch(r"\d+,0\d\d", line) for line in rest)
    log.doubt(f'"{rest[0]}" is one number or two, depending on the decimal mark.', "decimal", MARKS)
    return True
