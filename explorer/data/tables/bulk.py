"""The body of a long text file, read by Arrow. Only cells that are no plain number reach Python."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from explorer.data.tables.cells import Cells, require_room
from explorer.data.tables.choices import Log, Mark
from explorer.metrics.arrays import Floats, Indices

_PLAIN_NUMBER = r"^-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_NOWHERE = np.empty(0, np.intp)


def with_bulk(head: Cells, rest: memoryview, width: int, separator: str) -> Cells | None:
    """`head` followed by the rows in `rest`, or None if they do not all have `width` cells."""
    if (table := _as_strings(rest, max(width, 1), separator)) is None:
        return None
    shape = len(head) + table.num_rows, max(head.codes.shape[1], table.num_columns)
    require_room(*shape)
    numbers, codes = np.full(shape, np.nan, order="F"), np.zeros(shape, np.int32, order="F")
    codes[: len(head), : head.codes.shape[1]] = head.codes
    seen: dict[str, int] = {}
    for index, column in enumerate(table.columns):
        row = len(head)
        for chunk in column.chunks:
            numbers[row : row + len(chunk), index], others = _plain_numbers(chunk, head.decimal)
            if others.size:
                encoded = chunk.dictionary_encode()
                used, places = np.unique(
                    _values(encoded.indices, "i4")[others], return_inverse=True
                )
                found = [seen.setdefault(encoded.dictionary[i].as_py(), len(seen)) for i in used]
                codes[row + others, index] = len(head.words) + np.array(found)[places]
            row += len(chunk)
    return Cells.spelled(numbers, codes, [*head.words, *seen], head.decimal, Log())


def _as_strings(data: memoryview, width: int, separator: str) -> pa.Table | None:
    require_room(int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n"))), width)
    names = [str(column) for column in range(width)]
    try:
        return csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)),
            csv.ReadOptions(column_names=names, block_size=min(2**20 + 2**15 * width, 2**30)),
            csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None


def _plain_numbers(texts: pa.Array, decimal: Mark) -> tuple[Floats, Indices]:
    """The plainly written numbers, with NaN elsewhere, and where the other filled cells are."""
    plain = texts
    if decimal == ",":
        plain = pc.replace_substring(pc.replace_substring(plain, ".", "_"), ",", ".")
    try:
        parsed = plain.cast(pa.float64())
    except pa.ArrowInvalid:
        plain = pc.ascii_trim_whitespace(plain)
        nothing = pa.nulls(len(plain), pa.string())
        plain = pc.if_else(pc.match_substring_regex(plain, _PLAIN_NUMBER), plain, nothing)
        parsed = plain.cast(pa.float64())
    values = _values(parsed, "f8")
    if parsed.null_count == 0 and np.isfinite(values).all():
        return values, _NOWHERE
    usable = _is_valid(parsed) & np.isfinite(values)
    return np.where(usable, values, np.nan), np.flatnonzero(_is_valid(texts) & ~usable)


def _values(array: pa.Array, dtype: str) -> np.ndarray:
    # Arrow's own to_numpy would import pandas, which takes longer than reading most files.
    return np.frombuffer(array.buffers()[1], dtype)[array.offset : array.offset + len(array)]


def _is_valid(array: pa.Array) -> np.ndarray:
    return _values(array.is_valid().cast(pa.uint8()), "?")
