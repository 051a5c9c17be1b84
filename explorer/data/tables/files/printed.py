"""What NumPy, pandas or a Prometheus exporter prints, as rows of cells."""

import re

_ARRAYS = re.compile(rb"\s*+(\(?array\(\[|\[(?!\[\[)[-+.eE\d\s\[\]]*+\Z)")
_SERIES_END = re.compile(rb"\n(?:Name: (.*?), )?(Length: \d+, )?dtype: \w+\s*\Z")
_BUCKET = re.compile(rb'^([\w:]+)_bucket\{(.*?)\ble="([^"]*)",?(.*)\} +(\S+)', re.MULTILINE)
_SHORTENED = "The printout leaves values out at its dots. Save them to a file instead."


def printed_rows(data: bytes) -> list[list[str]] | None:
    r"""None if this is no such printout.

    >>> printed_rows(b"[3 1]\n[0 2]"), printed_rows(b"v\n(0, 1]   3\nName: count, dtype: int64")
    ([['3', '1'], ['0', '2']], [['v', 'count'], ['(0, 1]', '3']])
    """
    if _ARRAYS.match(data):
        if b"..." in data:
            raise ValueError(_SHORTENED)
        arrays = re.findall(r"\[([^\[\]]*+)\]", data.decode())
        rows = [array.replace(",", " ").split() for array in arrays]
        return [[cell] for cell in rows[0]] if len(rows) == 1 else rows or None
    if end := _SERIES_END.search(data, max(len(data) - 300, 0)):
        if end[2]:
            raise ValueError(_SHORTENED)
        lines = data[: end.start()].decode().strip().splitlines()
        rows = [re.split(r"\s\s+(?=\S+$)", line.strip()) for line in lines]
        index = rows.pop(0)[0] if rows and len(rows[0]) == 1 else ""
        return [[index, (end[1] or b"values").decode()], *rows]
    if data.find(b"_bucket{", 0, 2**20) > 0 and (buckets := _BUCKET.findall(data)):
        rows = [["series", "le", "cumulative count"]]
        for metric, before, limit, after, count in (map(bytes.decode, b) for b in buckets):
            tags = (before + after).strip(",")
            rows.append([f"{metric} {tags}".strip(), limit, count])
        return rows
    return None
