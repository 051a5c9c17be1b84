"""The one all-pairs loop, compiled around a traced term and cached on disk."""

import functools
import hashlib
import inspect
import math
import types
from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.batch import logarithm

Loop = Callable[[Floats, Floats, Floats], None]

#: (total, p, q) -> the total with one more bin. Each compiled copy of `_loop` has its own.
step: Callable[[float, float, float], float]


def _loop(x: Floats, columns: Floats, totals: Floats) -> None:
    """Fold every bin into `totals[i, j]`, for row i of `x` and column j of `columns`.

    The innermost loop runs over histograms, not bins, so it vectorises without reordering any sum.
    Four bins at a time spare most loads and stores of the totals.
    """
    bins, count = columns.shape
    for k in range(0, bins - 3, 4):
        for i in range(len(x)):
            a, b, c, d = x[i, k], x[i, k + 1], x[i, k + 2], x[i, k + 3]
            for j in range(count):
                total = step(totals[i, j], a, columns[k, j])  # noqa: F821
                total = step(total, b, columns[k + 1, j])  # noqa: F821
                total = step(total, c, columns[k + 2, j])  # noqa: F821
                totals[i, j] = step(total, d, columns[k + 3, j])  # noqa: F821
    for k in range(bins - bins % 4, bins):
        for i in range(len(x)):
            a = x[i, k]
            for j in range(count):
                totals[i, j] = step(totals[i, j], a, columns[k, j])  # noqa: F821


@functools.lru_cache(maxsize=256)
def loop_around(source: str) -> Loop:
    """`_loop` with the `step` that `source` defines."""
    scope: dict[str, Any] = {"__name__": __name__, "np": np, "inf": math.inf, "nan": math.nan}
    scope |= {"log": logarithm.log, "log1p": logarithm.log1p}
    exec(source, scope)
    # numba names cache files and symbols after the function, so the name must tell kernels apart.
    digest = hashlib.sha256((source + inspect.getsource(logarithm)).encode()).hexdigest()[:20]
    scope["step"].__qualname__ = f"step_{digest}"
    scope["step"] = logarithm.inlined(scope["step"])
    loop = types.FunctionType(_loop.__code__, scope)
    loop.__qualname__ = f"loop_{digest}"
    given = numba.types.Array(numba.float64, 2, "C", readonly=True)
    signature = numba.void(given, given, numba.float64[:, ::1])
    compiled: Loop = numba.njit(signature, nogil=True, cache=True, error_model="numpy")(loop)
    return compiled
