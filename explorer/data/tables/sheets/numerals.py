"""Numbers as people write them: 1,234.5 or 1.234,5 or 12 %."""

import math
import re
from collections.abc import Iterable

from explorer.data.tables.choices import MARKS, Log, Mark, quoted

_OTHER = {".": ",", ",": "."}
_NUMBER = {
    mark: re.compile(
        rf"([-+]?)[$€£]?((?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{2,3}})*[{other} '’]\d{{3}}|\d+)"
        rf"(?:[{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)? ?[%$€£]?"
    )
    for mark, other in _OTHER.items()
}
_PLAIN = {
    mark: str.maketrans({mark: "."} | dict.fromkeys(f"{other} '’"))
    for mark, other in _OTHER.items()
}


def number(word: str, decimal: Mark = ".") -> float:
    """The finite number that `word` spells, or NaN.

    >>> number("1,234.5"), number("1.234,5", ","), number("12 %"), number("1,5")
    (1234.5, 1234.5, 12.0, nan)
    """
    if word.isdecimal() and len(word) < 300:
        return float(word)
    if not (match := _NUMBER[decimal].fullmatch(word)):
        return math.nan
    sign, digits, exponent = match.groups("")
    value = float(sign + digits.translate(_PLAIN[decimal]) + exponent)
    return value if math.isfinite(value) else math.nan


def is_number(word: str) -> bool:
    """Whether `word` is a number under either decimal mark."""
    return any(pattern.fullmatch(word) for pattern in _NUMBER.values())


def decimal_mark(words: Iterable[str], separator: str, log: Log) -> Mark:
    """The mark under which more of `words` are numbers. On a tie, the separator is a hint."""
    lead, two_faced = 0, ""
    for word in words:
        if "," in word or "." in word:
            by_point, by_comma = (bool(_NUMBER[mark].fullmatch(word)) for mark in MARKS)
            lead += by_point - by_comma
            if by_point and by_comma and ("," in word or separator == ";"):
                two_faced = two_faced or word
    if lead or not two_faced or separator == ",":
        return "," if lead < 0 else "."
    readings = " or ".join(f"{number(two_faced, mark):g}" for mark in MARKS)
    log.doubt(
        f"{quoted(two_faced)} is {readings}, depending on the decimal mark.", "decimal", MARKS
    )
    return "," if separator == ";" else "."
