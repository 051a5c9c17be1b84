"""Reading array-likes, and the floating-point care that several distances share."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Shape = tuple[int, ...]


def as_floats(values: ArrayLike, name: str) -> Floats:
    """`values` as a C-ordered float64 array, which may share memory with them."""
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


def require_positive(value: float, name: str) -> float:
    """`value` as a float, if it is finite and above zero."""
    if not 0 < value < math.inf:
        raise ValueError(f"{name} must be a finite number above 0, not {value}.")
    return float(value)


def index_name(index: int, shape: Shape) -> str:
    """A flat index as people write it.

    >>> index_name(4, (9,)), index_name(4, (3, 3))
    ('4', '(1, 1)')
    """
    if len(shape) < 2:
        return str(index)
    return str(tuple(int(i) for i in np.unravel_index(index, shape)))


def exponent_of(*arrays: Floats) -> int:
    """The power of two just above the largest magnitude. Scaling by it rounds nothing."""
    return math.frexp(max(float(np.abs(array).max(initial=0.0)) for array in arrays))[1]


def times_power_of_two(value: float, exponent: float) -> float:
    """value * 2**exponent, also where 2**exponent alone would overflow."""
    whole = math.floor(exponent)
    with np.errstate(over="ignore"):
        return float(np.ldexp(value * 2.0 ** (exponent - whole), whole))


def norm(values: Floats, order: float) -> float:
    """The Minkowski norm, safe from powers that overflow or underflow.

    >>> norm(np.array([3e200, -4e200]), 2) / 1e200
    5.0
    """
    sizes = np.abs(values)
    largest = float(sizes.max(initial=0.0))
    if order == math.inf or largest in (0.0, math.inf):
        return largest
    sizes /= largest
    return largest * float(np.sum(sizes**order) ** (1 / order))


def exact_product(a: Floats, b: float) -> tuple[Floats, Floats]:
    """a * b as its rounded value and the rounding error (Dekker 1971)."""

    def halves(x: Any) -> tuple[Any, Any]:
        spread = x * (2.0**27 + 1)
        high = spread - (spread - x)
        return high, x - high

    (a_high, a_low), (b_high, b_low), rounded = halves(a), halves(b), a * b
    error = (a_high * b_high - rounded) + a_high * b_low + a_low * b_high + a_low * b_low
    return rounded, error
