"""What a bin's label says about where it is: an interval or a value, perhaps with units."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from explorer.data.tables.choices import Log, Mark
from explorer.data.tables.sheets.numerals import decimal_mark, number
from explorer.data.units import MULTIPLIERS, relative_sizes, singular
from explorer.metrics.arrays import Floats

LONGEST_LABEL = 200

_DIGITS = r"[-+]?[$€£]?(?:\d(?:[\d.,]*\d)?\.?|\.\d+)(?:e[-+]?\d+)?|[-+]?(?:inf(?:inity)?|∞)"
_LOW_UNIT, _HIGH_UNIT, _UNIT = (
    rf"(?P<{name}> ?(?:%|[a-zµμ°]{{1,8}}?))?" for name in ("low_unit", "high_unit", "unit")
)
_LOW, _HIGH = rf"(?P<low>{_DIGITS}){_LOW_UNIT}", rf"(?P<high>{_DIGITS}){_HIGH_UNIT}"
#: Surely a multiplier, unlike "5 m", "300 K" or "2 M".
_MULTIPLIER = re.compile(r"[KM]| ?(k|[mb]n|(?i:thousand|[mb]illion)s?)")
#: Words before the numbers, as in "Age 5 to 9".
_LEAD = r"(?P<lead>[^\d]*?)"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<lead>.*?)[(\[\]] ?{_LOW} ?(?:[,;:]|-|–|\.\.) ?{_HIGH} ?[)\]\[]{_UNIT}",
        rf"{_LEAD}{_LOW} ?(?:-|–|—|to|\.\.+|~|bis|<=? ?[a-z]+ ?<=?) ?(?:<|under )? ?{_HIGH}",
        rf"{_LEAD}(?:<=?|≤|below|under|less than|fewer than|up to) ?{_HIGH}",
        rf"{_LEAD}(?:>=?|≥|above|over|more than|greater than|at least) ?{_LOW}",
        rf"{_LEAD}{_HIGH} (?:or|and) (?:less|fewer|under|below|younger)",
        rf"{_LEAD}{_LOW} ?(?:\+|plus|(?:or|and|&) (?:more|over|above|older|up)){_UNIT}",
        rf"{_LEAD}(?P<high>(?P<low>{_DIGITS})){_UNIT}",
    )
]


def interval(label: str) -> tuple[float, float] | None:
    """The ends that `label` gives, which are infinite if open and equal for a single value.

    >>> interval("(0.5, 1]"), interval("-18% to -15%"), interval("Below 5"), interval("500-1k")
    ((0.5, 1.0), (-18.0, -15.0), (-inf, 5.0), (500.0, 1000.0))
    """
    low, high = intervals([label])[0].tolist()
    return None if math.isnan(low) else (low, high)


def intervals(labels: Sequence[str]) -> Floats:
    """A row of two ends for each label, or of NaN where it is no interval."""
    return in_one_unit(labels)[0]


def in_one_unit(labels: Sequence[str]) -> tuple[Floats, list[str]]:
    """`intervals`, and their units: more than one only where they cannot be converted.

    >>> ends, units = in_one_unit(["30-60 min", "1-2 hours"])
    >>> ends.tolist(), units
    ([[30.0, 60.0], [60.0, 120.0]], ['min'])
    """
    found = [_parts(label) or {} for label in labels]
    words = [parts[end] for parts in found[:200] for end in ("low", "high") if end in parts]
    mark = decimal_mark(words, ",", Log())
    values = [(_value(p.get("low"), mark, -1), _value(p.get("high"), mark, 1)) for p in found]
    units = [_units(parts, *ends) for parts, ends in zip(found, values, strict=True)]
    sizes, left = _conversion(list(dict.fromkeys(u for pair in units for u in pair if u)))
    ends = np.array(values).reshape(-1, 2)
    if sizes:
        scales = np.array([[sizes.get(unit, 1.0) for unit in pair] for pair in units])
        low, high = (ends := ends * scales).T
        after = (high + scales[:, 1])[scales[:, 1] > 1]
        if np.isin(after, low).any() and not np.isin(high[low < high], low).any():
            high += (scales[:, 1] - 1) * (low < high)  # Before "20k-29k", "19k" is up to 19,999.
    ends[~(ends[:, 0] <= ends[:, 1]) | np.isinf(ends).all(axis=1)] = np.nan
    return ends, left


def lead(label: str) -> str:
    """The words before a label's numbers."""
    return (_parts(label) or {}).get("lead", "").strip(" _-").casefold()


def _units(parts: dict[str, str], low: float, high: float) -> tuple[str, str]:
    """Both ends of "1-2 hours" are in hours, but only one of "500-1k" is in thousands."""
    last = parts.get("high_unit") or parts.get("unit") or ""
    return parts.get("low_unit") or (last if low <= high else ""), last


def _conversion(units: list[str]) -> tuple[dict[str, float], list[str]]:
    """What to multiply by for each unit, and the units that are then left."""
    sizes = {}
    if any(map(_MULTIPLIER.fullmatch, units)):
        sizes = {
            unit: MULTIPLIERS[singular(unit)] for unit in units if singular(unit) in MULTIPLIERS
        }
    units = [unit for unit in units if unit not in sizes and unit not in ("st", "nd", "rd", "th")]
    if len(units) > 1 and (relative := relative_sizes(units)):
        return sizes | relative, [min(units, key=relative.__getitem__).strip()]
    # "1 child" and "2 children" count the same thing.
    stems = {singular(unit).replace("people", "person")[:4]: unit.strip() for unit in units}
    return sizes, list(stems.values())


@lru_cache(2**12)  # Several stages ask about the same labels.
def _parts(label: str) -> dict[str, str] | None:
    if len(label) <= LONGEST_LABEL:
        for form in _FORMS:
            if match := form.fullmatch(label):
                return match.groupdict()
    return None


def _value(word: str | None, decimal: Mark, sign: int) -> float:
    if word is None or "∞" in word or "inf" in word.casefold():
        return sign * math.inf
    return number(word, decimal)
