"""Tables as CSV that a spreadsheet shows as they are."""

import csv
import io
import math
from collections.abc import Iterable

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """Numbers in full, NaN as an empty cell, and text that no spreadsheet takes for a formula.

    >>> print(to_csv(["label", "mass"], [["=1+1", 0.5], ["-3", math.nan]]), end="")
    label,mass
    '=1+1,0.5
    -3,
    """
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def for_excel(text: str) -> bytes:
    """The bytes of a download. Without a byte order mark, Excel garbles names such as χ²."""
    return text.encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, float):
        return "" if math.isnan(value) else float(value)
    if isinstance(value, str) and value.lstrip(" ").startswith(FORMULA_STARTS):
        try:
            float(value)
        except ValueError:
            return f"'{value}"
    return value
