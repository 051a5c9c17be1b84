"""The all-pairs loops, dense and sparse, compiled around a traced term and cached on disk."""

import functools
import hashlib
import inspect
import math
import types
from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.batch import logarithm

#: Compressed rows: where each starts, and their bins and values.
Compressed = tuple[Indices, Indices, Floats]

#: (total, p, q) -> the total with one more bin. Each compiled copy of a loop has its own.
step: Callable[[float, float, float], float]


def dense(x: Floats, columns: Floats, totals: Floats) -> None:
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


def compressed(x: Compressed, y: Compressed, totals: Floats, row: Floats) -> None:
    """The same for sparse rows, over the bins that either of a pair has. `row` is all zeros."""
    (x_starts, x_bins, x_values), (y_starts, y_bins, y_values) = x, y
    for j in range(totals.shape[1]):
        own = range(y_starts[j], y_starts[j + 1])
        for i in range(totals.shape[0]):
            for b in own:
                row[y_bins[b]] = y_values[b]
            total = 0.0
            for a in range(x_starts[i], x_starts[i + 1]):
                total = step(total, x_values[a], row[x_bins[a]])  # noqa: F821
                row[x_bins[a]] = 0.0
            for b in own:  # what is left of the row is in y alone
                total = step(total, 0.0, row[y_bins[b]])  # noqa: F821
                row[y_bins[b]] = 0.0
            totals[i, j] = total


@functools.lru_cache(maxsize=256)
def around(source: str, template: Callable[..., None]) -> Callable[..., None]:
    """One of the loops, with the `step` that `source` defines."""
    scope: dict[str, Any] = {"__name__": __name__, "np": np, "inf": math.inf, "nan": math.nan}
    scope |= {"log": logarithm.log, "log1p": logarithm.log1p}
    exec(source, scope)
    # numba names cache files and symbols after the function, so the name must tell kernels apart.
    digest = hashlib.sha256((source + inspect.getsource(logarithm)).encode()).hexdigest()[:20]
    scope["step"].__qualname__ = f"step_{digest}"
    scope["step"] = logarithm.inlined(scope["step"])
    loop = types.FunctionType(template.__code__, scope)
    loop.__qualname__ = f"{template.__name__}_{digest}"
    flat, totals = numba.float64[::1], numba.float64[:, ::1]
    if template is compressed:
        rows = numba.types.Tuple([numba.intp[::1], numba.intp[::1], flat])
        signature = numba.void(rows, rows, totals, flat)
    else:
        signature = numba.void(totals.copy(readonly=True), totals.copy(readonly=True), totals)
    compiled: Callable[..., None]
    compiled = numba.njit(signature, nogil=True, cache=True, error_model="numpy")(loop)
    return compiled
