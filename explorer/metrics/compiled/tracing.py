"""Reading a per-bin term's arithmetic off as plain statements, which numba can compile.

The term is called once on symbols in place of arrays. Whatever helpers, lambdas and closures it
goes through, what is left is a list of scalar operations, and that text identifies the kernel.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from explorer.metrics.arrays import Floats

# Spelled so that LLVM sees through them and vectorises. Any other ufunc is called by its name.
SPELLINGS = {
    "add": "{0} + {1}",
    "subtract": "{0} - {1}",
    "multiply": "{0} * {1}",
    "divide": "{0} / {1}",
    "absolute": "abs({0})",
    "maximum": "{0} if ({0} > {1}) | ({0} != {0}) else {1}",
    "minimum": "{0} if ({0} < {1}) | ({0} != {0}) else {1}",
    "log": "log({0})",
    "log1p": "log1p({0})",
    "where": "{1} if {0} else {2}",
}
LARGEST_UNROLLED_POWER = 16


class Symbol(NDArrayOperatorsMixin):
    """A named value. Arithmetic on it appends to `steps`, which maps expressions to names."""

    def __init__(self, name: str, steps: dict[str, str]) -> None:
        self.name, self.steps = name, steps

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if method != "__call__" or options or getattr(np, ufunc.__name__, None) is not ufunc:
            return NotImplemented
        if ufunc is np.power and _is_small_whole(inputs[1]):
            power = self
            for _ in range(int(inputs[1]) - 1):
                power = power * self
            return power
        return self._apply(ufunc.__name__, inputs)

    def __array_function__(self, function: Any, types: Any, inputs: Any, options: Any) -> Any:
        return self._apply("where", inputs) if function is np.where else NotImplemented

    def __bool__(self) -> bool:
        raise TypeError("A term cannot branch; use `choose`.")

    def _apply(self, operation: str, inputs: tuple[Any, ...]) -> "Symbol":
        names = [_name(each) for each in inputs]
        spelling = SPELLINGS.get(operation, f"np.{operation}({', '.join(names)})")
        name = self.steps.setdefault(spelling.format(*names), f"v{len(self.steps)}")
        return Symbol(name, self.steps)


def trace(function: Callable[..., Any], *arguments: str) -> str:
    """The source of a scalar function `step` that does what `function` does to arrays.

    It is empty if `function` does more than arithmetic, ufuncs and `np.where`.

    >>> print(trace(lambda p, q: np.abs(p - q), "p", "q"))
    def step(p, q):
        v0 = p - q
        v1 = abs(v0)
        return v1
    """
    steps: dict[str, str] = {}
    try:
        result = function(*(Symbol(name, steps) for name in arguments))
        returned = ", ".join(map(_name, result if isinstance(result, tuple) else [result]))
    except (TypeError, AttributeError):
        return ""
    lines = [f"{name} = {expression}" for expression, name in steps.items()]
    return "\n    ".join([f"def step({', '.join(arguments)}):", *lines, f"return {returned}"])


def powered(term: Floats, order: float) -> Floats:
    """What a term puts into the Minkowski norm of this order. At order 1 it keeps its sign."""
    if order in (1, 2):
        return term if order == 1 else term * term
    return np.abs(term) if order == np.inf else np.abs(term) ** order


def _name(value: Symbol | float) -> str:
    return value.name if isinstance(value, Symbol) else repr(float(value))


def _is_small_whole(exponent: object) -> bool:
    return not isinstance(exponent, Symbol) and exponent in range(1, LARGEST_UNROLLED_POWER + 1)
