"""What a bin's label says about where it is: an interval, or a point of the compass."""

import math
import re
from collections.abc import Sequence

import numpy as np

from explorer.data.tables.choices import Log, Mark
from explorer.data.tables.numerals import decimal_mark, number
from explorer.metrics.arrays import Floats

COMPASS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW".split()  # noqa: SIM905
LONGEST_LABEL = 200

_DIGITS = r"[-+]?[$€£]?(?:\d(?:[\d.,]*\d)?\.?|\.\d+)(?:e[-+]?\d+)?|[-+]?(?:inf(?:inity)?|∞)"
_UNIT = r"(?: ?(?:%|°|[a-zµμ°]{1,7}?))?"
_LOW, _HIGH = (rf"(?P<{end}>{_DIGITS}){_UNIT}" for end in ("low", "high"))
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


def interval(label: str, decimal: Mark = ".") -> tuple[float, float] | None:
    """The ends that `label` gives, which are infinite if open and equal for a single value.

    >>> interval("(0.5, 1]"), interval("-18% to -15%"), interval("Below 5"), interval("Age 7")
    ((0.5, 1.0), (-18.0, -15.0), (-inf, 5.0), (7.0, 7.0))
    """
    if (parts := _parts(label)) is None:
        return None
    low, high = (_value(parts.get(end), decimal, sign) for end, sign in (("low", -1), ("high", 1)))
    if not low <= high or (math.isinf(low) and math.isinf(high)):
        return None
    return low, high


def intervals(labels: Sequence[str]) -> Floats:
    """A row of two ends for each label, or of NaN where it is no interval."""
    found = (_parts(label) or {} for label in labels[:200])
    words = [parts[end] for parts in found for end in ("low", "high") if end in parts]
    mark = decimal_mark(words, ",", Log())
    ends = [interval(label, mark) or (math.nan, math.nan) for label in labels]
    return np.array(ends).reshape(-1, 2)


def lead(label: str) -> str:
    """The words before a label's numbers."""
    return (_parts(label) or {}).get("lead", "").strip(" _-").casefold()


def compass_points(labels: Sequence[str]) -> list[int] | None:
    """Each label's place among the 16 points, clockwise from north, if all of them have one."""
    points = []
    for label in labels:
        short = re.sub(r"ORTH|OUTH|AST|EST|[- ]", "", label.upper())
        if short not in COMPASS:
            return None
        points.append(COMPASS.index(short))
    return points if len(points) > 2 else None


def _parts(label: str) -> dict[str, str] | None:
    if len(label) <= LONGEST_LABEL:
        for form in _FORMS:
            if match := form.fullmatch(label):
                return match.groupdict()
    return None


def _value(word: str | None, decimal: Mark, sign: int) -> float:
    if word is None or re.search("inf|∞", word, re.IGNORECASE):
        return sign * math.inf
    return number(word, decimal)
