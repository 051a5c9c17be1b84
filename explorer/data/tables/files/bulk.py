"""Pieces of a long text file, read by Arrow. Only cells that are no plain number reach Python."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pyarrow as pa
from pyarrow import csv

from explorer.data.tables.choices import Mark
from explorer.data.tables.limits import MAX_CELLS, require_room
from explorer.data.tables.sheets.cells import Cells

_PLAIN_NUMBER = r"^-?(\d{1,99}(\.\d*)?|\.\d+)([eE][-+]?\d\d?)?$"


def read_pieces(pieces: list[memoryview], like: Cells, separator: str) -> Iterator[Cells | None]:
    """The cells of each piece, or None unless all its rows are as wide as those of `like`."""
    hoped = [pa.string() if text else pa.float64() for text in np.max(like.is_text, axis=0)]

    def read(piece: memoryview) -> Cells | None:
        piece = _single_spaced(piece) if separator == " " else piece
        if len(piece) * len(hoped) > MAX_CELLS:  # Even an empty line becomes a whole row.
            codes = np.frombuffer(piece, np.uint8)
            require_room(int(max(np.count_nonzero(codes == end) for end in b"\n\r")), len(hoped))
        for types in (hoped, [pa.string()] * len(hoped)):
            with suppress(pa.ArrowInvalid):
                if cells := _cells(_parsed(piece, types, separator, like.decimal), like.decimal):
                    return cells
        return None

    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        yield from pool.map(read, pieces)


def _single_spaced(piece: memoryview) -> memoryview:
    text = bytes(piece)
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    for end in (b"\n", b"\r"):
        text = text.replace(b" " + end, end).replace(end + b" ", end)
    return memoryview(text.strip(b" "))


def _parsed(
    piece: memoryview, types: list[pa.DataType], separator: str, decimal: Mark
) -> pa.RecordBatch:
    columns = {str(index): each for index, each in enumerate(types)}
    table = csv.read_csv(
        pa.BufferReader(pa.py_buffer(piece)),
        csv.ReadOptions(column_names=list(columns), block_size=len(piece) + 1, use_threads=False),
        csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
        csv.ConvertOptions(column_types=columns, decimal_point=decimal, null_values=[""]),
    )
    return table.combine_chunks().to_batches()[0]


def _cells(batch: pa.RecordBatch, decimal: Mark) -> Cells | None:
    """None if a column of numbers has "inf" or "nan" in it, which are words to us."""
    texts = {i: column for i, column in enumerate(batch.columns) if column.type == pa.string()}
    plain = [_plain_numbers(c, decimal) if i in texts else c for i, c in enumerate(batch.columns)]
    tensor = pa.record_batch(plain, batch.column_names).to_tensor(null_to_nan=True, row_major=False)
    numbers = tensor.to_numpy()
    if np.count_nonzero(np.isfinite(numbers)) + sum(c.null_count for c in plain) < numbers.size:
        return None
    codes, words = np.zeros(numbers.shape, np.int32, order="F"), [""]
    for index, column in texts.items():
        others = column.filter(plain[index].is_null()).dictionary_encode()
        codes[np.isnan(numbers[:, index]), index] = len(words) + np.from_dlpack(others.indices)
        found = others.dictionary.to_pylist()
        words += found if index else ["" if word.startswith("# ") else word for word in found]
    return Cells.spelled(numbers, codes, words, decimal)


def _plain_numbers(texts: pa.Array, decimal: Mark) -> pa.Array:
    """The plainly written numbers, with nulls elsewhere."""
    import pyarrow.compute as pc

    if decimal == ",":
        texts = pc.replace_substring(pc.replace_substring(texts, ".", "_"), ",", ".")
    texts = pc.ascii_trim_whitespace(texts)
    is_plain = pc.match_substring_regex(texts, _PLAIN_NUMBER)
    return pc.if_else(is_plain, texts, pa.nulls(len(texts), pa.string())).cast(pa.float64())
