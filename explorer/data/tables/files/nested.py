"""Lists, objects and arrays, as JSON and NumPy files hold them, laid out as sheets."""

import math
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.data.histogram import Histogram
from explorer.data.samples import axis_between
from explorer.data.tables.choices import Log, Mark
from explorer.data.tables.limits import require_room
from explorer.data.tables.sheets.cells import Cells
from explorer.metrics.arrays import as_floats

Rows = list[list[Any]]
#: What can only be a grid: an array with three or more axes, or one that came with its edges.
Grid = NDArray[Any] | Histogram
Sheet = Cells | Grid
#: What is still to become a sheet.
Part = Sheet | Rows


def parts_of(value: Any) -> dict[str, Part]:
    """In an object, flat values are the columns of one part, and each deeper one is a part."""
    if isinstance(value, np.ndarray) and value.dtype.names and value.ndim == 1:
        return {"": _side_by_side({name: value[name] for name in value.dtype.names})}
    if not isinstance(value, dict):
        return {"": _rows(value) if isinstance(value, list) else value}
    if {"columns", "data"} <= value.keys() and isinstance(value["data"], list):
        return parts_of([value["columns"], *value["data"]])  # pandas' "split" form
    columns, keyed = {}, {}
    parts: dict[str, Part] = {}
    for name, each in value.items():
        if _is_deep(each):
            parts |= {f"{name} {key}".strip(): part for key, part in parts_of(each).items()}
        elif isinstance(each, dict):
            keyed[name] = each
        elif _is_nested(each):
            columns[name] = each
    if grids := {name: grid for name, part in parts.items() if (grid := _on_edges(part, columns))}:
        return parts | grids
    if columns:
        return {"": _side_by_side(columns), **parts}
    return parts or {"": _by_key(keyed or {"count": value})}


def as_sheet(part: Part, decimal: Mark | None, log: Log) -> Sheet:
    """Cells, unless the part can only be a grid."""
    if isinstance(part, np.ndarray):
        if part.dtype.kind not in "biufU":
            raise ValueError(f"The array must hold real numbers, not {part.dtype.name}.")
        require_room(part.size, 1)
        if part.ndim > 2:
            return part
        part = part.reshape(len(part) if part.ndim else 1, math.prod(part.shape[1:]))
        part = part.tolist() if part.dtype.kind == "U" else Cells.of_array(part)
    return Cells.of_rows(part, decimal, log) if isinstance(part, list) else part


def _is_nested(value: Any) -> bool:
    return isinstance(value, list | dict) or np.ndim(value) > 0


def _is_deep(value: Any) -> bool:
    if isinstance(value, list | dict):
        return any(map(_is_nested, value[:1] if isinstance(value, list) else value.values()))
    return np.ndim(value) > 1


def _rows(items: list[Any]) -> Rows:
    if not (items and all(isinstance(item, dict) for item in items)):
        return [item if isinstance(item, list) else [item] for item in items]
    records = [dict(_spread(item)) for item in items]
    names = list(dict.fromkeys(name for record in records for name in record))
    require_room(len(records), len(names))
    return [names, *([record.get(name) for name in names] for record in records)]


def _spread(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A record's fields, with a list of masses spread over a field for each bin."""
    for name, value in record.items():
        if isinstance(value, list):
            yield from ((f"{name} {index}", each) for index, each in enumerate(value))
        else:
            yield name, value


def _by_key(columns: dict[str, dict[str, Any]]) -> Rows:
    keys = dict.fromkeys(key for column in columns.values() for key in column)
    require_room(len(keys), len(columns))
    return [["", *columns], *([key, *(c.get(key) for c in columns.values())] for key in keys)]


def _side_by_side(columns: dict[str, Any]) -> Cells | Rows:
    height, width = max(map(len, columns.values())), len(columns)
    require_room(1 + height, width)
    if not all(isinstance(c, np.ndarray) and c.dtype.kind in "biuf" for c in columns.values()):
        lists = (c.tolist() if isinstance(c, np.ndarray) else c for c in columns.values())
        return [list(columns), *map(list, zip_longest(*lists))]
    codes = np.arange(1, width + 1, dtype=np.int32)[None]
    header = Cells(np.full((1, width), np.nan), codes, ["", *columns])
    padded = np.zeros((height, width), order="F")
    for index, column in enumerate(columns.values()):
        padded[: len(column), index] = column
    body = Cells.of_array(padded)
    for index, column in enumerate(columns.values()):
        body.numbers[len(column) :, index] = np.nan  # blank, where a stored NaN would be text
    return Cells.stacked([header, body])


def _on_edges(part: Any, flat: dict[str, Any]) -> Histogram | None:
    """A grid beside the edges of each of its axes, as `numpy.histogram2d` returns them."""
    shape = (len(part), len(part[0])) if isinstance(part, list) else getattr(part, "shape", None)
    for names in (sorted(flat), sorted(flat, reverse=True)):  # x then y, unless it was transposed
        if tuple(len(flat[name]) - 1 for name in names) == shape:
            axes = (
                axis_between(as_floats(flat[name], name), re.sub("_?edges?_?", "", name) or name)
                for name in names
            )
            return Histogram(part, "grid", tuple(axes), "grid")
    return None
