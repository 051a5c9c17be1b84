"""The body of a long text file, read by Arrow. Only cells that are no plain number reach Python."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from explorer.data.tables.cells import Cells, require_room, tidy
from explorer.data.tables.choices import Mark
from explorer.data.tables.limits import MAX_CELLS
from explorer.data.tables.numerals import number
from explorer.metrics.arrays import Floats, Indices

_PLAIN_NUMBER = r"^-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_NOWHERE = np.empty(0, np.intp)


def with_bulk(head: Cells, rest: memoryview, width: int, separator: str) -> Cells | None:
    """`head` followed by the rows in `rest`, or None if they do not all have `width` cells."""
    if len(rest) * width > MAX_CELLS:
        require_room(_line_count(rest), width)
    has_text = [cells.any() for cells in head[-3:, :width].is_text.T]
    hoped = [pa.string() if text else pa.float64() for text in has_text]
    for types in (hoped, [pa.string()] * width):
        if (table := _parsed(rest, types, separator, head.decimal)) is not None:
            return _joined(head, table)
    return None


def _line_count(data: memoryview) -> int:
    pieces = np.array_split(np.frombuffer(data, np.uint8), len(data) // 2**20 + 1)
    return max(sum(int(np.count_nonzero(piece == end)) for piece in pieces) for end in b"\n\r")


def _parsed(
    data: memoryview, types: list[pa.DataType], separator: str, decimal: Mark
) -> pa.Table | None:
    names = [str(column) for column in range(len(types))]
    try:
        return csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)),
            csv.ReadOptions(column_names=names, block_size=min(2**19 + 2**13 * len(names), 2**30)),
            csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            csv.ConvertOptions(
                column_types=dict(zip(names, types, strict=True)),
                decimal_point=decimal,
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None


def _joined(head: Cells, table: pa.Table) -> Cells:
    shape = len(head) + table.num_rows, max(head.codes.shape[1], table.num_columns)
    require_room(*shape)
    numbers, codes = np.empty(shape, order="F"), np.zeros(shape, np.int32, order="F")
    numbers[: len(head)] = numbers[:, table.num_columns :] = np.nan
    top = slice(len(head)), slice(head.codes.shape[1])
    numbers[top], codes[top] = head.numbers, head.codes
    words, seen = list(head.words), dict[str, int]()
    for index, column in enumerate(table.columns):
        row = len(head)
        for chunk in column.chunks:
            numbers[row : row + len(chunk), index], others = _plain_numbers(chunk, head.decimal)
            if others.size:
                encoded = chunk.cast(pa.string()).dictionary_encode()
                used, again = np.unique(_values(encoded.indices, "i4")[others], return_inverse=True)
                texts = [encoded.dictionary[each].as_py() for each in used.tolist()]
                for text in texts:
                    if seen.setdefault(text, len(words)) == len(words):
                        words.append("" if text.startswith("# ") and not index else tidy(text))
                found = np.array([seen[text] if words[seen[text]] else 0 for text in texts])
                values = np.array([number(words[code], head.decimal) for code in found])
                codes[row + others, index] = found[again]
                numbers[row + others, index] = values[again]
            row += len(chunk)
    return Cells(numbers, codes, words, head.decimal)


def _plain_numbers(cells: pa.Array, decimal: Mark) -> tuple[Floats, Indices]:
    """The plainly written numbers, with NaN elsewhere, and where the other filled cells are."""
    parsed = cells
    if cells.type == pa.string():
        if decimal == ",":
            parsed = pc.replace_substring(pc.replace_substring(parsed, ".", "_"), ",", ".")
        parsed = pc.ascii_trim_whitespace(parsed)
        is_plain = pc.match_substring_regex(parsed, _PLAIN_NUMBER)
        parsed = pc.if_else(is_plain, parsed, pa.nulls(len(cells), cells.type)).cast(pa.float64())
    values = _values(parsed, "f8")
    if parsed.null_count == 0 and np.isfinite(values).all():
        return values, _NOWHERE
    usable = _is_valid(parsed) & np.isfinite(values)
    return np.where(usable, values, np.nan), np.flatnonzero(_is_valid(cells) & ~usable)


def _values(array: pa.Array, dtype: str) -> np.ndarray:
    # Arrow's own to_numpy would import pandas, which takes longer than reading most files.
    return np.frombuffer(array.buffers()[1], dtype)[array.offset : array.offset + len(array)]


def _is_valid(array: pa.Array) -> np.ndarray:
    return _values(array.is_valid().cast(pa.uint8()), "?")
