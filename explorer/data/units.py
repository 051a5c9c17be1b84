"""The units that bins are commonly written in, and how they convert."""

from collections.abc import Iterable


def _sizes(*rows: tuple[float, str]) -> dict[str, float]:
    return {unit: size for size, units in rows for unit in units.split()}


MULTIPLIERS = _sizes((1e3, "k thousand"), (1e6, "m mn million"), (1e9, "b bn billion"))
#: Each in its smallest unit, so that sizes are whole numbers.
_QUANTITIES = (
    _sizes(
        *((1, "ns"), (1e3, "us μs"), (1e6, "ms"), (1e9, "s sec second"), (6e10, "m min minute")),
        *((36e11, "h hr hour"), (864e11, "d day"), (6048e11, "w wk week")),
        *((26298e11, "mo month"), (315576e11, "y yr year")),
    ),
    _sizes((1, "nm"), (1e3, "um μm micron"), (1e6, "mm"), (1e7, "cm"), (1e9, "m"), (1e12, "km")),
    _sizes((1, "ug μg"), (1e3, "mg"), (1e6, "g"), (1e9, "kg"), (1e12, "t tonne")),
    _sizes(
        *((1, "b byte"), (1e3, "kb"), (1e6, "mb"), (1e9, "gb"), (1e12, "tb")),
        *((2**10, "kib"), (2**20, "mib"), (2**30, "gib")),
    ),
    _sizes((1, "hz"), (1e3, "khz"), (1e6, "mhz"), (1e9, "ghz")),
    _sizes((1, "16-bit"), (257, "8-bit")),
)


def singular(unit: str) -> str:
    """In lower case, and without a plural's "s"."""
    unit = unit.strip().casefold()
    return unit.removesuffix("s") if len(unit) > 2 else unit


def relative_sizes(units: Iterable[str]) -> dict[str, float] | None:
    """How many of the smallest make each of `units`, if they all measure the same thing.

    >>> relative_sizes(["min", "Hours"]), relative_sizes(["min", "kg"])
    ({'min': 1.0, 'Hours': 60.0}, None)
    """
    keys = {unit: singular(unit) for unit in units}
    for sizes in _QUANTITIES:
        if all(key in sizes for key in keys.values()):
            least = min(sizes[key] for key in keys.values())
            return {unit: sizes[key] / least for unit, key in keys.items()}
    return None
