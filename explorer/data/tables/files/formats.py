"""Telling the formats apart by their content, since names often mislead."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from explorer.data.tables.choices import Log, Mark
from explorer.data.tables.files.delimited import read_delimited
from explorer.data.tables.files.nested import Part, Rows, Sheet, as_sheet, parts_of
from explorer.data.tables.files.printed import printed_rows
from explorer.data.tables.limits import MAX_JSON_BYTES, MAX_UNPACKED_BYTES, require_room
from explorer.metrics import TooLarge
from explorer.metrics.limits import require_at_most

NPY, ZIP, XLS = b"\x93NUMPY", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
#: After any code fence or comment: an object, or a list that is no interval such as "[0, 1],5".
_JSON = re.compile(
    rb'(?:\s|(?:```|//).*+)*+(\{\s*["}]|\[\s*[\[{\n\r]|\[(?:[^\n\r]*|[-+\d\s.,eE]*+)\][`\s]*\Z)'
)
_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')


def read_sheets(data: bytes, decimal: Mark | None, log: Log) -> dict[str, Sheet]:
    """The sheets, arrays or other parts of a file, by name."""
    parts: dict[str, Part]
    if data.startswith(NPY) or (data.startswith(ZIP) and _is_npz(data)):
        with _opening("NumPy file"):
            loaded = np.load(io.BytesIO(data), allow_pickle=False)
            loaded = loaded if data.startswith(NPY) else dict(loaded)
        parts = parts_of(loaded)
    elif data.startswith((ZIP, XLS)):
        parts = {**_workbook(data)}
    elif rows := printed_rows(data := _as_utf8(data)):
        parts = {"": rows}
    elif found := _JSON.match(data):
        parts = parts_of(_json(data[found.start(1) :].rstrip(b"` \r\n")))
    else:
        parts = {"": read_delimited(data, decimal, log)}
    return {name: as_sheet(part, decimal, log) for name, part in parts.items()}


@contextmanager
def _opening(what: str) -> Iterator[None]:
    """Each library has its own exceptions for a damaged file."""
    try:
        yield
    except TooLarge:
        raise
    except Exception as error:
        cause = "it holds pickled objects" if "pickle" in str(error) else error
        raise ValueError(f"This {what} cannot be read: {cause}.") from None


def _as_utf8(data: bytes) -> bytes:
    if data.isascii():
        return data
    from charset_normalizer import from_bytes

    # The first of these that fits. A table has too few letters to be judged by how they look.
    match = from_bytes(data, 1, 1, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise ValueError("This is not text in UTF-8, nor a workbook, JSON or a NumPy file.")
    return str(match).encode()


def _json(data: bytes) -> Any:
    require_at_most(len(data), MAX_JSON_BYTES, "bytes of JSON")
    with _opening("JSON"):
        try:
            return json.loads(data)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            return [json.loads(line) for line in data.splitlines() if line.strip()]


def _is_npz(data: bytes) -> bool:
    """Tell .npz from a workbook, and refuse either if it unpacks to too much."""
    with _opening("archive"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        require_at_most(sum(m.file_size for m in members), MAX_UNPACKED_BYTES, "unpacked bytes")
        for member in members:
            # One stray cell far out would make the workbook library fill the whole rectangle.
            with archive.open(member) as part:
                if corner := _LAST_CELL.search(part.read(4096)):
                    letters = enumerate(reversed(corner[1]))
                    require_room(int(corner[2]), sum((c - 64) * 26**i for i, c in letters))
        return all(member.filename.endswith(".npy") for member in members)


def _workbook(data: bytes) -> dict[str, Rows]:
    from python_calamine import CalamineWorkbook

    with _opening("workbook"):
        data = _with_errors_as_text(data) if data.startswith(ZIP) else data
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names]
        for sheet in sheets:
            require_room(sheet.total_height, sheet.total_width)
        found = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}
    for rows in found.values():
        for row in rows:
            while row and row[-1] == "":  # The library pads rows, which would hide a cut one.
                row.pop()
    return found


def _with_errors_as_text(data: bytes) -> bytes:
    """The library reads "#DIV/0!" as a blank, which would pass for an empty bin."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(b' t="e"', b' t="str"'))
    return rewritten.getvalue()
