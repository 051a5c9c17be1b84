"""Sizes past which a file is refused at once. Bins are limited by `metrics.limits.MAX_BINS`."""

from explorer.metrics.limits import require_at_most

MAX_FILE_BYTES = 2**29  # 512 MiB
#: For the contents of a workbook or an .npz archive.
MAX_UNPACKED_BYTES = 2**29
#: JSON is held as Python objects, which take far more room than its text.
MAX_JSON_BYTES = 2**28
#: Rows times columns, so also the most samples.
MAX_CELLS = 2**26
#: Text with rows of unequal lengths is parsed cell by cell.
MAX_RAGGED_CELLS = 2**24
MAX_COLUMNS = 2**21
MAX_HISTOGRAMS = 2**18
MAX_TABLES = 1000


def require_room(rows: int, columns: int) -> None:
    """Refuse a sheet of this size if it is too large."""
    require_at_most(columns, MAX_COLUMNS, "columns")
    require_at_most(rows * columns, MAX_CELLS, "cells")
