"""Potentials for the bins that a network of sources and sinks leaves out."""

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.ground import Ground
from explorer.metrics.solvers.pricing import COMPILE_FROM_PAIRS, Prices
from explorer.metrics.solvers.problem import Problem
from explorer.metrics.solvers.solution import Potentials


def for_every_bin(problem: Problem, heights: Floats) -> Potentials:
    """From those of the sources, the sinks and any outlet, in that order."""
    sources, sinks = problem.sources, problem.sinks
    heights = heights - heights[-1]
    u, v = np.full(problem.give.size, -np.inf), np.full(problem.take.size, -np.inf)
    u[sources], v[sinks] = heights[: sources.size], -heights[sources.size :][: sinks.size]
    if problem.ground.space.has_no_shortcuts:
        # Shared mass stays at no cost, so the two potentials of its bin must cancel.
        idle = np.flatnonzero((problem.give == problem.take) & (problem.p > 0))
        if idle.size:
            highest = _highest(problem.ground, idle, sinks, v)
            u[idle] = np.minimum(highest, 0.0) if problem.surplus > 0 else highest
        u[sinks] = -v[sinks]
        v[sources], v[idle] = -u[sources], -u[idle]
    # An empty bin adds nothing to the proof, so any potential that is low enough will do.
    u_low, v_low = min(-v.max(), 0.0), min(-u.max(), 0.0)
    return np.where(u > -np.inf, u, u_low), np.where(v > -np.inf, v, v_low)


def _highest(ground: Ground, bins: Indices, sinks: Indices, v: Floats) -> Floats:
    if not ground.is_thresholded or bins.size * sinks.size < 256 * COMPILE_FROM_PAIRS:
        return Prices(ground, bins, sinks).highest_u(v[sinks])
    first, second, costs = ground.below_threshold()
    highest = np.full(v.size, ground.largest - v.max())
    np.minimum.at(highest, first, costs - v[second])
    return highest[bins]
