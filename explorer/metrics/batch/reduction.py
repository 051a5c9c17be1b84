"""A per-bin term reduced over the bins of all pairs: by NumPy, or compiled where that pays."""

import math
from collections import Counter
from typing import Any

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.compiled import WORTH_COMPILING
from explorer.metrics.compiled.tracing import powered, trace
from explorer.metrics.similarity import Matrix
from explorer.metrics.terms import Term

CACHED_ENTRIES = 2**15
FEWEST_COLUMNS = 4

_operations_asked: Counter[str] = Counter()


class Reduction:
    """The sum of term ** order over bins, or the largest term for an infinite order.

    `entries` is the size of the whole job, pairs times bins. The term is compiled once this
    process has been asked for enough of it, so small jobs never wait for the compiler.
    """

    def __init__(self, term: Term, order: float, entries: float) -> None:
        self.term, self.order = term, order
        self.traced = trace(self._step, "total", "p", "q")
        _operations_asked[self.traced] += int(entries) * self.traced.count("\n")
        self.compiles = _operations_asked[self.traced] > WORTH_COMPILING

    def __call__(self, x: Matrix, y: Matrix) -> Floats:
        """Sparse rows must both be so, and the term 0 on empty bins."""
        is_dense = isinstance(x, np.ndarray)
        if not self.compiles or (is_dense and y.shape[0] < FEWEST_COLUMNS):
            return self._broadcast(
                *(a if isinstance(a, np.ndarray) else a.toarray() for a in (x, y))
            )
        from explorer.metrics.compiled import loops

        loop = loops.for_all_pairs(self.traced, is_dense=is_dense)
        totals = _aligned_zeros(x.shape[0], y.shape[0])
        if is_dense:
            columns = _aligned_zeros(y.shape[1], y.shape[0])
            columns[:] = y.T
            loop(np.ascontiguousarray(x), columns, totals)
        else:
            loop(_compressed(x), _compressed(y), totals, np.zeros(x.shape[1]))
        return totals

    def _powered(self, p: Floats, q: Floats) -> Floats:
        return powered(self.term(p, q, p - q), self.order)

    def _step(self, total: Any, p: Floats, q: Floats) -> Any:
        term = self._powered(p, q)
        return np.where(total > term, total, term) if self.order == math.inf else total + term

    def _broadcast(self, x: Floats, y: Floats) -> Floats:
        reduce = np.max if self.order == math.inf else np.sum
        columns = max(1, CACHED_ENTRIES // x.shape[1])
        rows = max(1, columns // len(y))
        totals = np.empty((len(x), len(y)))
        for i in range(0, len(x), rows):
            for j in range(0, len(y), columns):
                terms = self._powered(x[i : i + rows, None], y[None, j : j + columns])
                totals[i : i + rows, j : j + columns] = reduce(terms, axis=2)
        return totals


def _aligned_zeros(rows: int, columns: int) -> Floats:
    """Starting on a cache line of 64 bytes. Vectors that straddle two cost half as much again."""
    spare = np.zeros(rows * columns + 8)
    first = -spare.ctypes.data % 64 // 8
    return spare[first : first + rows * columns].reshape(rows, columns)


def _compressed(rows: Any) -> tuple[Any, ...]:
    return rows.indptr.astype(np.uintp), rows.indices.astype(np.uintp), rows.data.copy()
