"""Reading array-likes, and the floating-point care that several distances share."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Shape = tuple[int, ...]

FLOAT = np.dtype(np.float64)


def as_floats(values: ArrayLike, name: str) -> Floats:
    """`values` as a C-ordered float64 array, which may share memory with them."""
    if type(values) is np.ndarray and values.dtype == FLOAT and values.flags.c_contiguous:
        return values
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries; fill them first.")
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO":
            return np.asarray(array, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from None
    raise ValueError(f"{name} must be an array of real numbers, not of {array.dtype.name}.")


def frozen(values: ArrayLike, name: str, *, signed: bool = True) -> Floats:
    """A private, read-only copy of finite `values`, for an immutable object to keep."""
    array = as_floats(values, name).copy()
    require_finite(array, name, signed=signed)
    array.flags.writeable = False
    return array


def require_finite(array: Floats, name: str, *, signed: bool, place: str = "entry") -> None:
    """Name the first entry that is NaN, infinite or, unless `signed`, negative."""
    lowest = -np.finfo(np.float64).max if signed else 0.0
    if array.size and not (array.min() >= lowest and array.max() < math.inf):
        index = int(np.argmin((array >= lowest) & (array < math.inf)))
        rule = "finite" if signed else "finite and not negative"
        raise ValueError(
            f"{name} has {array.flat[index]:g} in {place} {index_name(index, array.shape)}; "
            f"values must be {rule}."
        )


def as_number(value: object) -> float:
    """`value` as a float, or NaN, which fails every range check, if it is no real number."""
    try:
        return float(value) if isinstance(value, (float, int, np.bool_, Real)) else math.nan
    except OverflowError:
        return math.nan


def shown(value: object) -> str:
    """A refused value for a message, with quotes that tell the text "3" from the number."""
    return repr(value) if isinstance(value, str) else str(value)


def require_positive(value: float, name: str) -> float:
    """`value` as a float, if it is finite and above zero."""
    if not 0 < as_number(value) < math.inf:
        raise ValueError(f"{name} must be a finite number above 0, not {shown(value)}.")
    return float(value)


def index_name(index: int, shape: Shape) -> str:
    """A flat index as people write it.

    >>> index_name(4, (9,)), index_name(4, (3, 3))
    ('4', '(1, 1)')
    """
    if len(shape) < 2:
        return str(index)
    return str(tuple(int(i) for i in np.unravel_index(index, shape)))


def peak(sizes: Floats) -> float:
    """The largest, or 0 if there are none. On few values `argmax` is much quicker than `max`."""
    return float(sizes.item(sizes.argmax())) if sizes.size else 0.0


def exponent_of(*arrays: Floats) -> int:
    """The power of two just above the largest magnitude. Scaling by it rounds nothing."""
    return math.frexp(max(peak(np.abs(array)) for array in arrays))[1]


def times_power_of_two(value: float, exponent: float) -> float:
    """value * 2**exponent, also where 2**exponent alone would overflow."""
    whole = math.ceil(exponent)
    try:
        return math.ldexp(value * 2.0 ** (exponent - whole), whole)
    except OverflowError:
        return math.copysign(math.inf, value)


def norm(values: Floats, order: float) -> float:
    """The Minkowski norm, safe from powers that overflow or underflow.

    >>> norm(np.array([3e200, -4e200]), 2) / 1e200
    5.0
    """
    if order == 2 and 1e-280 < (squares := float(np.vdot(values, values))) < math.inf:
        return math.sqrt(squares)
    sizes = np.abs(values)
    largest = peak(sizes)
    if order == math.inf or largest in (0.0, math.inf):
        return largest
    sizes /= largest
    # Products are several times quicker than the general power.
    total = float(np.vdot(sizes * sizes, sizes) if order == 3 else np.sum(sizes**order))
    if order >= 1:
        return largest * math.pow(total, 1 / order)
    mantissa, exponent = math.frexp(largest)  # the root alone can overflow
    return times_power_of_two(mantissa, min(exponent + math.log2(total) / order, 2000))


def clear_tail(running: Floats, excess: Floats) -> None:
    """Zero the running total of an excess that adds up to 0, where only its rounding is left."""
    running[-1 if excess[-1] else -1 - int((excess[::-1] != 0).argmax()) :] = 0.0


def exact_difference(a: Floats, b: float) -> tuple[Floats, Floats]:
    """a - b as its rounded value and the rounding error, where neither is negative."""
    rounded = a - b
    return rounded, np.where(a >= b, (a - rounded) - b, a - (rounded + b))


def exact_product(a: Floats, b: float) -> tuple[Floats, Floats]:
    """a * b as its rounded value and the rounding error (Dekker 1971)."""

    def halves(x: Any) -> tuple[Any, Any]:
        spread = x * (2.0**27 + 1)
        high = spread - (spread - x)
        return high, x - high

    (a_high, a_low), (b_high, b_low), rounded = halves(a), halves(b), a * b
    error = (a_high * b_high - rounded) + a_high * b_low + a_low * b_high + a_low * b_low
    return rounded, error
