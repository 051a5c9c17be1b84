"""Building blocks of per-bin terms.

A term is a function of p, q and their difference d. It is arithmetic, NumPy ufuncs and the
functions here, with no `if`, so that it runs both on whole arrays and, compiled, on one bin.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.metrics.arrays import Floats

Term = Callable[[Floats, Floats, Floats], Floats]


def choose(condition: NDArray[np.bool_], if_true: Floats | float, otherwise: Floats) -> Floats:
    return np.where(condition, if_true, otherwise)


def ratio(top: Floats, bottom: Floats | np.float64) -> Floats:
    """top / bottom, where 0/0 is 0."""
    return choose(top == 0, 0.0, top / bottom)


def times(weight: Floats, value: Floats) -> Floats:
    """weight * value, where 0 times infinity is 0."""
    return choose(weight == 0, 0.0, weight * value)


def contrast(p: Floats, q: Floats, d: Floats) -> Floats:
    """(p - q) / (p + q), from -1 to 1."""
    return ratio(d, p + q)


def root_difference(p: Floats, q: Floats, d: Floats) -> Floats:
    """sqrt(p) - sqrt(q), without subtracting the roots."""
    return ratio(d, np.sqrt(p) + np.sqrt(q))


def rough_log_ratio(p: Floats, q: Floats) -> Floats:
    """log(p / q) to an absolute 1e-15. The roots keep a quotient of proportions finite."""
    return 2 * np.log(np.sqrt(p) / np.sqrt(q))


def log_ratio(p: Floats, q: Floats, d: Floats) -> Floats:
    """log(p / q), also accurate where the quotient is near 1."""
    return choose(np.abs(d) < 0.5 * q, np.log1p(d / q), rough_log_ratio(p, q))


def polynomial(x: Floats, coefficients: Sequence[float]) -> Floats:
    """c[0] x + c[1] x² + ..., with no constant, by Horner's rule."""
    total = x * coefficients[-1]
    for coefficient in coefficients[-2::-1]:
        total = x * (total + coefficient)
    return total
