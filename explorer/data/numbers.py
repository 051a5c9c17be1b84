"""Numbers as people like to read them."""

import math


def round_down(value: float) -> float:
    """The nearest 1, 2 or 5 times a power of ten at or below a positive value.

    >>> round_down(0.31), round_down(700)
    (0.2, 500.0)
    """
    leading, power = f"{value:e}".split("e")
    return float(f"{max(digit for digit in (1, 2, 5) if digit <= float(leading))}e{power}")


def readable(value: float, digits: int = 4) -> str:
    """A value to so many significant digits, with an exponent only where it is needed.

    >>> [readable(x) for x in (0.5, 12345.6, 1.5e-7, 0.0, math.inf, math.nan)]
    ['0.5000', '12,346', '1.500e-07', '0', '∞', 'undefined']
    """
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "-∞"
    if value == 0:
        return "0"
    return (
        f"{value:,.0f}" if 10 ** (digits - 1) - 0.5 <= abs(value) < 1e9 else f"{value:#.{digits}g}"
    )
