"""Loops over bins, each compiled around a traced `step` and cached on disk."""

import functools
import hashlib
import inspect
import math
import threading
import types
from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

from explorer.metrics.arrays import Floats
from explorer.metrics.compiled import compiled, fused, inlined, logarithm

#: Compressed rows: where each starts, and their bins and values. Unsigned indices need no test.
Compressed = tuple[NDArray[np.uintp], NDArray[np.uintp], Floats]

BLOCK_BINS = 1024
FLAT, TABLE = numba.float64[::1], numba.float64[:, ::1]

#: Each compiled copy of a loop has its own of these two. For all pairs, a step is
#: (total, p, q) -> the total with one more bin.
step: Any = None
SCALES = False

_compiling = threading.Lock()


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
                total = step(totals[i, j], a, columns[k, j])
                total = step(total, b, columns[k + 1, j])
                total = step(total, c, columns[k + 2, j])
                totals[i, j] = step(total, d, columns[k + 3, j])
    for k in range(bins - bins % 4, bins):
        for i in range(len(x)):
            a = x[i, k]
            for j in range(count):
                totals[i, j] = step(totals[i, j], a, columns[k, j])


def compressed(x: Compressed, y: Compressed, totals: Floats, row: Floats) -> None:
    """The same for sparse rows, over the bins that either of a pair has. `row` is all zeros."""
    (x_starts, x_bins, x_values), (y_starts, y_bins, y_values) = x, y
    for j in range(totals.shape[1]):
        own = range(y_starts[j], y_starts[j + 1])
        for b in own:
            row[y_bins[b]] = y_values[b]
        for i in range(totals.shape[0]):
            total = 0.0
            for a in range(x_starts[i], x_starts[i + 1]):
                total = step(total, x_values[a], row[x_bins[a]])
                row[x_bins[a]] = 0.0
            for b in own:  # what is left of the row is in y alone
                total = step(total, 0.0, row[y_bins[b]])
                row[y_bins[b]] = y_values[b]
            totals[i, j] = total
        for b in own:
            row[y_bins[b]] = 0.0


def one_pair(p: Floats, q: Floats) -> tuple[float, ...]:
    """The sums of a step's first five values and the largest size of its sixth.

    They are NaN if a mass has a minus sign. If `SCALES`, the step sees proportions.
    """
    p_total, q_total = (_total(p), _total(q)) if SCALES else (1.0, 1.0)
    a_sum = b_sum = c_sum = d_sum = e_sum = (0.0, 0.0)
    signs = largest = 0
    for first in range(0, p.size, BLOCK_BINS):
        a = b = c = d = e = 0.0
        for i in range(np.uintp(first), np.uintp(min(first + BLOCK_BINS, p.size))):
            signs |= _bits(p[i]) | _bits(q[i])
            v = step(p[i] / p_total, q[i] / q_total)
            a, b, c, d, e = a + v[0], b + v[1], c + v[2], d + v[3], e + v[4]
            largest = max(largest, _bits(abs(v[5])))  # as integers, they vectorise
        a_sum, b_sum, c_sum = _added(a_sum, a), _added(b_sum, b), _added(c_sum, c)
        d_sum, e_sum = _added(d_sum, d), _added(e_sum, e)
    if signs < 0:
        return math.nan, math.nan, math.nan, math.nan, math.nan, math.nan
    return a_sum[0], b_sum[0], c_sum[0], d_sum[0], e_sum[0], np.int64(largest).view(np.float64)


@functools.partial(compiled, inline=True, may="reassoc")
def _total(masses: Floats) -> float:
    total = (0.0, 0.0)
    for first in range(0, masses.size, BLOCK_BINS):
        part = 0.0
        for i in range(np.uintp(first), np.uintp(min(first + BLOCK_BINS, masses.size))):
            part += masses[i]
        total = _added(total, part)
    return total[0]


@inlined
def _added(total: tuple[float, float], part: float) -> tuple[float, float]:
    """Kahan's sum: the total so far, and what rounding has lost of it."""
    part += total[1]
    rounded = total[0] + part
    return rounded, part - (rounded - total[0]) if rounded < math.inf else 0.0


@inlined
def _bits(value: float) -> Any:
    return np.float64(value).view(np.int64)


def for_all_pairs(source: str, *, is_dense: bool) -> Callable[..., None]:
    """`dense` or `compressed`, with the `step` that `source` defines."""
    given, rows = TABLE.copy(readonly=True), numba.types.Tuple([numba.uintp[::1]] * 2 + [FLAT])
    with _compiling:
        if is_dense:
            return _around(source, dense, (given, given, TABLE))
        return _around(source, compressed, (rows, rows, TABLE, FLAT))


def for_one_pair(source: str, *, scales: bool) -> Callable[..., tuple[float, ...]]:
    """`one_pair`, with the `step` that `source` defines, and no time spent on checking types."""
    given = (FLAT.copy(readonly=True),) * 2
    with _compiling:
        loop: Any = _around(f"SCALES = {scales}\n{source}", one_pair, given)
    return cast(Callable[..., tuple[float, ...]], loop.get_overload(given))


@functools.lru_cache(maxsize=256)
def _around(source: str, template: Callable[..., Any], signature: Any) -> Callable[..., Any]:
    scope: dict[str, Any] = {**globals(), "inf": math.inf, "nan": math.nan}
    scope |= {"log": logarithm.log, "log1p": logarithm.log1p}
    exec(source, scope)
    # numba names cache files and symbols after the function, so the name must tell kernels apart.
    digest = hashlib.sha256((source + inspect.getsource(logarithm)).encode()).hexdigest()[:20]
    scope["step"].__qualname__ = f"step_{digest}"
    # One pair's sums are reordered, to vectorise. Its step is not even fused, so that it rounds
    # as NumPy does, and alike for p and q.
    is_one = template is one_pair
    scope["step"] = (inlined if is_one else fused)(scope["step"])
    loop = types.FunctionType(template.__code__, scope)
    loop.__qualname__ = f"{template.__name__}_{digest}"
    return compiled(loop, signature, may="reassoc" if is_one else "")
