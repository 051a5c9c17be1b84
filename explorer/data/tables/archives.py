"""Zip archives, which hold either NumPy arrays or a workbook, and older workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from explorer.data.tables.cells import Cells, require_room
from explorer.data.tables.choices import Log, Mark
from explorer.data.tables.limits import MAX_UNPACKED_BYTES
from explorer.metrics import TooLarge
from explorer.metrics.limits import require_at_most

ZIP_START = b"PK\x03\x04"
_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')


@contextmanager
def opening(what: str) -> Iterator[None]:
    """Each library has its own exceptions for a damaged file."""
    try:
        yield
    except TooLarge:
        raise
    except Exception as error:
        cause = "it holds pickled objects" if "pickle" in str(error) else error
        raise ValueError(f"This {what} cannot be read: {cause}.") from None


def is_npz(data: bytes) -> bool:
    """Tell .npz from a workbook, and refuse either if it unpacks to too much."""
    with opening("archive"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        require_at_most(sum(m.file_size for m in members), MAX_UNPACKED_BYTES, "unpacked bytes")
        for member in members:
            # One stray cell far out would make the workbook library fill the whole rectangle.
            with archive.open(member) as part:
                if corner := _LAST_CELL.search(part.read(4096)):
                    letters = enumerate(reversed(corner[1]))
                    require_room(int(corner[2]), sum((c - 64) * 26**i for i, c in letters))
        return all(member.filename.endswith(".npy") for member in members)


def read_workbook(data: bytes, decimal: Mark | None, log: Log) -> dict[str, Cells]:
    from python_calamine import CalamineWorkbook

    with opening("workbook"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(_with_errors_as_text(data)))
        sheets = [book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names]
        for sheet in sheets:
            require_room(sheet.total_height, sheet.total_width)
        rows = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}
    return {name: Cells.of_rows(each, decimal, log) for name, each in rows.items()}


def _with_errors_as_text(data: bytes) -> bytes:
    """The library reads "#DIV/0!" as a blank, which would pass for an empty bin."""
    if not data.startswith(ZIP_START):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    if not any(b' t="e"' in part for part in parts.values()):
        return data
    with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(b' t="e"', b' t="str"'))
    return rewritten.getvalue()
