"""Holding every pair of bins against potentials, without a matrix of all their costs."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.compiled import compiled
from explorer.metrics.ground import Ground
from explorer.metrics.ground.lattice import Lattice
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import require_at_most
from explorer.metrics.solvers.scan import scan

COMPILE_FROM_PAIRS = 2**20 + 1  # above all pairs of a 32 x 32 grid
RUN = 128
CACHED_ENTRIES = 2**15
MAX_KEPT_PAIRS = 2**24
MAX_PRICED_PAIRS = 2**32  # all pairs of a 256 x 256 grid


class Cheapest(NamedTuple):
    """For each bin of one side, a row of its lowest prices and one of its partners at those."""

    prices: Floats
    partners: Indices


class Prices:
    """The arcs from `sources` to `sinks`. An arc's price is its cost less its ends' potentials."""

    def __init__(self, ground: Ground, sources: Indices, sinks: Indices, large: bool = False):
        pairs = sources.size * sinks.size
        require_at_most(pairs, MAX_PRICED_PAIRS, "pairs of bins to price", "Try a threshold.")
        self.ground, self.sources, self.sinks = ground, sources, sinks
        self.large = large or pairs >= COMPILE_FROM_PAIRS

    def cheapest(self, u: Floats, v: Floats, count: int) -> tuple[Cheapest, Cheapest]:
        """The `count` cheapest arcs out of each source, and into each sink."""
        if not self.large:
            return _lowest(self._kept, u, v, count), _lowest(self._kept_by_sink, v, u, count)
        slots, runs = self._runs
        credits = np.full(slots[-1] + 1, -np.inf)
        credits[slots] = v
        out, into = (
            Cheapest(np.full(shape, np.inf), np.zeros(shape, dtype=np.intp))
            for shape in ((u.size, min(count, v.size)), (credits.size, min(count, u.size)))
        )
        for first, table, rows in self._tables():
            compiled(scan)(table, rows, runs, first, u, credits, *out, *into)
        sink_in = np.cumsum(credits > -np.inf) - 1
        return (
            Cheapest(out.prices, sink_in[out.partners]),
            Cheapest(into.prices[slots], into.partners[slots]),
        )

    def highest_u(self, v: Floats) -> Floats:
        """The sources' potentials that leave no arc a negative price."""
        u = np.zeros(self.sources.size)
        out = self.cheapest(u, v, 1)[0] if self.large else _lowest(self._kept, u, v, 1)
        return out.prices[:, 0]

    def highest_v(self, u: Floats) -> Floats:
        """The same for the sinks."""
        v = np.zeros(self.sinks.size)
        into = self.cheapest(u, v, 1)[1] if self.large else _lowest(self._kept_by_sink, v, u, 1)
        return into.prices[:, 0]

    @lazy
    def _lattice(self) -> Lattice | None:
        """The grid, if one small table of costs by offset can stand for the whole matrix."""
        space = self.ground.space
        fits = isinstance(space, Lattice) and 2 ** len(space.shape) * space.size <= MAX_KEPT_PAIRS
        return space if isinstance(space, Lattice) and fits and space.shape[-1] >= 8 else None

    @lazy
    def _runs(self) -> tuple[Indices, Indices]:
        """Each sink's slot, and for each run of slots with consecutive costs: its first column,
        first slot and length."""
        slots = self.sinks if self._lattice else np.arange(self.sinks.size)
        columns = self._lattice.by_offset[1][slots] if self._lattice else slots
        breaks = np.diff(columns - slots, prepend=-1) | np.diff(slots // RUN, prepend=-1)
        firsts = np.flatnonzero(breaks)
        lengths = slots[np.append(firsts[1:], slots.size) - 1] - slots[firsts] + 1
        return slots, np.column_stack([columns[firsts], slots[firsts], lengths])

    def _tables(self) -> Iterator[tuple[int, Floats, Indices]]:
        """From a first source on, the costs as table[row + column]."""
        if self._lattice:
            lengths, codes = self._lattice.by_offset
            yield 0, self.ground.cost_of(lengths), lengths.size // 2 - codes[self.sources]
            return
        kept = self.sources.size * self.sinks.size <= MAX_KEPT_PAIRS
        for first, costs in [(0, self._kept)] if kept else self._blocks():
            yield first, costs.ravel(), np.arange(len(costs)) * self.sinks.size

    def _blocks(self) -> Iterator[tuple[int, Floats]]:
        step = max(1, CACHED_ENTRIES // self.sinks.size)
        for first in range(0, self.sources.size, step):
            yield first, self.ground.between(self.sources[first : first + step, None], self.sinks)

    @lazy
    def _kept(self) -> Floats:
        kept = np.empty((self.sources.size, self.sinks.size))
        for first, costs in self._blocks():
            kept[first : first + len(costs)] = costs
        return kept

    @lazy
    def _kept_by_sink(self) -> Floats:
        return np.ascontiguousarray(self._kept.T)


def _lowest(costs: Floats, own: Floats, others: Floats, count: int) -> Cheapest:
    """For each row. Taking out the lowest a few times is quicker than NumPy's partition."""
    shape, step = (own.size, min(count, others.size)), max(1, CACHED_ENTRIES // others.size)
    lowest, partners = np.empty(shape), np.empty(shape, dtype=np.intp)
    for first in range(0, own.size, step):
        rows = slice(first, first + step)
        prices = costs[rows] - others
        flat, starts = prices.ravel(), np.arange(0, prices.size, others.size)
        for rank in range(shape[1]):
            partners[rows, rank] = best = prices.argmin(axis=1)
            best += starts
            lowest[rows, rank], flat[best] = flat[best], np.inf
    return Cheapest(lowest - own[:, None], partners)
