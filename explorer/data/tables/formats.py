"""From the bytes of any supported file to its named sheets."""

import io
import itertools
import json
import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.data.histogram import Histogram
from explorer.data.samples import axis_between
from explorer.data.tables.archives import ZIP_START, is_npz, opening, read_workbook
from explorer.data.tables.cells import Cells, require_room
from explorer.data.tables.choices import Log, Mark
from explorer.data.tables.delimited import as_utf8, read_delimited
from explorer.data.tables.limits import MAX_JSON_BYTES
from explorer.data.tables.printed import printed_rows
from explorer.metrics.arrays import as_floats
from explorer.metrics.limits import require_at_most

#: What can only be a grid: an array with three or more axes, or one that came with its edges.
Grid = NDArray[Any] | Histogram
Sheet = Cells | Grid

#: After any code fence or comment: an object, or a list that is no interval such as "[0, 1],5".
_JSON = re.compile(
    rb'(?:\s|(?:```|//).*+)*+(\{\s*["}]|\[\s*[\[{\n\r]|\[(?:[^\n\r]*|[-+\d\s.,eE]*+)\][`\s]*\Z)'
)


def read_sheets(data: bytes, decimal: Mark | None, log: Log) -> dict[str, Sheet]:
    """The content tells the format, since names often mislead."""
    if data.startswith(b"\x93NUMPY"):
        with opening("NumPy file"):
            array = np.load(io.BytesIO(data), allow_pickle=False)
        return {"": _of_array(array, decimal, log)}
    if data.startswith(ZIP_START) and is_npz(data):
        with opening("NumPy archive"):
            arrays = dict(np.load(io.BytesIO(data), allow_pickle=False))
        return _of_named(arrays, decimal, log)
    if data.startswith((ZIP_START, b"\xd0\xcf\x11\xe0")):
        return {**read_workbook(data, decimal, log)}
    data = as_utf8(data)
    if rows := printed_rows(data):
        return {"": Cells.of_rows(rows, decimal, log)}
    if found := _JSON.match(data):
        return _of_json(data[found.start(1) :].rstrip(b"` \r\n"), decimal, log)
    return {"": read_delimited(data, decimal, log)}


def _of_json(data: bytes, decimal: Mark | None, log: Log) -> dict[str, Sheet]:
    require_at_most(len(data), MAX_JSON_BYTES, "bytes of JSON")
    with opening("JSON"):
        try:
            value = json.loads(data)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            value = [json.loads(line) for line in data.splitlines() if line.strip()]
    if isinstance(value, dict) and {"columns", "data"} <= value.keys():  # pandas' "split" form
        value = [value["columns"], *value["data"]] if isinstance(value["data"], list) else []
    if isinstance(value, dict):
        return _of_named(value, decimal, log)
    return {"": _of_list(value, decimal, log)}


def _of_named(parts: dict[str, Any], decimal: Mark | None, log: Log) -> dict[str, Sheet]:
    """Flat parts are the columns of one sheet; each deeper part is a sheet of its own."""
    columns, keyed = {}, {}
    sheets: dict[str, Sheet] = {}
    for name, part in parts.items():
        if isinstance(part, dict) and any(map(_is_nested, part.values())):
            inner = _of_named(part, decimal, log)
            sheets |= {f"{name} {key}".strip(): sheet for key, sheet in inner.items()}
        elif isinstance(part, dict):
            keyed[name] = part
        elif isinstance(part, np.ndarray) and part.ndim > 1:
            sheets[name] = _of_array(part, decimal, log)
        elif isinstance(part, list) and part and _is_nested(part[0]):
            sheets[name] = _of_list(part, decimal, log)
        elif _is_nested(part):
            columns[name] = part
    if grids := {n: g for n, sheet in sheets.items() if (g := _on_edges(sheet, columns))}:
        return sheets | grids
    if columns:
        return {"": _of_columns(columns, decimal, log), **sheets}
    if sheets:
        return sheets
    keyed = keyed or {"count": parts}
    keys = dict.fromkeys(key for part in keyed.values() for key in part)
    require_room(len(keys), len(keyed))
    rows = [[key, *(part.get(key) for part in keyed.values())] for key in keys]
    return {"": Cells.of_rows([["", *keyed], *rows], decimal, log)}


def _on_edges(sheet: Sheet, flat: dict[str, Any]) -> Histogram | None:
    """A grid beside the edges of each of its axes, as `numpy.histogram2d` returns them."""
    masses = np.asarray(sheet.numbers if isinstance(sheet, Cells) else sheet)
    for names in (sorted(flat), sorted(flat, reverse=True)):  # x then y, unless it was transposed
        if tuple(len(flat[name]) - 1 for name in names) == masses.shape:
            axes = (
                axis_between(as_floats(flat[name], name), re.sub("_?edges?_?", "", name) or name)
                for name in names
            )
            return Histogram(masses, "grid", tuple(axes), "grid")
    return None


def _of_columns(columns: dict[str, Any], decimal: Mark | None, log: Log) -> Cells:
    shape = 1 + max(map(len, columns.values())), len(columns)
    require_room(*shape)
    if not all(isinstance(c, np.ndarray) and c.dtype.kind in "biuf" for c in columns.values()):
        lists = (c.tolist() if isinstance(c, np.ndarray) else c for c in columns.values())
        return Cells.of_rows([list(columns), *itertools.zip_longest(*lists)], decimal, log)
    numbers, codes = np.full(shape, np.nan, order="F"), np.zeros(shape, np.int32, order="F")
    for index, array in enumerate(columns.values()):
        part, rows = Cells.of_array(array[:, None]), slice(1, 1 + len(array))
        numbers[rows, index], codes[rows, index] = part.numbers[:, 0], part.codes[:, 0]
    codes[0] = len(part.words) + np.arange(len(columns))
    return Cells(numbers, codes, [*part.words, *columns])


def _of_list(items: list[Any], decimal: Mark | None, log: Log) -> Cells:
    if items and all(isinstance(item, dict) for item in items):
        records = [dict(_spread(item)) for item in items]
        names = list(dict.fromkeys(name for record in records for name in record))
        require_room(len(records), len(names))
        rows: list[list[Any]] = [
            names,
            *([record.get(name) for name in names] for record in records),
        ]
    else:
        rows = [item if isinstance(item, list) else [item] for item in items]
    return Cells.of_rows(rows, decimal, log)


def _spread(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A record's fields, with a list of masses spread over a field for each bin."""
    for name, value in record.items():
        if isinstance(value, list):
            yield from ((f"{name} {index}", each) for index, each in enumerate(value))
        else:
            yield name, value


def _of_array(array: NDArray[Any], decimal: Mark | None, log: Log) -> Sheet:
    if array.dtype.names and array.ndim == 1:
        return _of_columns({name: array[name] for name in array.dtype.names}, decimal, log)
    if array.dtype.kind not in "biufU":
        raise ValueError(f"The array must hold real numbers, not {array.dtype.name}.")
    require_room(array.size, 1)
    if array.ndim > 2:
        return array
    array = array.reshape(array.shape[0] if array.ndim else 1, math.prod(array.shape[1:]))
    if array.dtype.kind == "U":
        return Cells.of_rows(array.tolist(), decimal, log)
    return Cells.of_array(array)


def _is_nested(value: Any) -> bool:
    return isinstance(value, list | dict) or np.ndim(value) > 0
