"""Holding every pair of bins against potentials, without a matrix of all their costs."""

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.ground import Ground
from explorer.metrics.ground.space import BLOCK_ENTRIES
from explorer.metrics.solvers.problem import Problem
from explorer.metrics.solvers.solution import Potentials


def cheapest(
    ground: Ground, bins: Indices, others: Indices, credits: Floats, *, backward: bool = False
) -> tuple[Floats, Indices]:
    """For each of `bins`: the least cost less credit among `others`, and which of them has it.

    The bins are P's and the others Q's or, if `backward`, the other way round.
    """
    least, which = np.empty(bins.size), np.empty(bins.size, dtype=np.intp)
    step = max(1, BLOCK_ENTRIES // 8 // others.size)
    for first in range(0, bins.size, step):
        rows = slice(first, first + step)
        ends = (others, bins[rows, None]) if backward else (bins[rows, None], others)
        prices = ground.between(*ends) - credits
        which[rows] = prices.argmin(axis=1)
        least[rows] = prices[np.arange(len(prices)), which[rows]]
    return least, which


def for_every_bin(problem: Problem, sinks: Indices, v: Floats) -> Potentials:
    """Potentials for the bins that were left out of the network too: the highest that fit."""
    ground, sources = problem.ground, np.arange(problem.give.size)
    u = cheapest(ground, sources, sinks, v)[0]
    if problem.surplus > 0:
        u = np.minimum(u, 0.0)
    if ground.space.has_no_shortcuts:
        return u, -u
    v = cheapest(ground, np.arange(problem.take.size), sources, u, backward=True)[0]
    return u, (np.minimum(v, 0.0) if problem.surplus < 0 else v)
