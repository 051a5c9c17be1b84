"""Lines and circles with a threshold or unequal totals, in a sweep and no simplex.

Mass either walks from neighbour to neighbour, or jumps through the transshipment node. If C is
the running total of P - Q and R that of what has jumped out, C - R walks across each gap. The
best R follows C as closely as it can, given that each of its falls pays the threshold. With
min(L1, 2) this is the linear-time case of Pele and Werman (2008).
"""

import heapq
from typing import Any, NamedTuple

import numpy as np

from explorer.metrics.arrays import Floats, exponent_of, times_power_of_two
from explorer.metrics.compiled import run_loop
from explorer.metrics.ground import Ground
from explorer.metrics.pair import Pair
from explorer.metrics.solvers.problem import Problem
from explorer.metrics.solvers.solution import Details, Outcome, Potentials
from explorer.metrics.solvers.track import Track

COMPILE_FROM_BINS = 20_000


class Sweep(NamedTuple):
    """The best flow along the track, given what goes from its last bin round to its first."""

    flow: Floats
    jumps: Floats
    cost: float


class Tangent(NamedTuple):
    """A line under a ring's cost as a function of that flow, and the potentials that prove it."""

    slope: float
    intercept: float
    heights: Floats


def solve(pair: Pair, ground: Ground) -> Outcome:
    track, problem = Track.of(ground.space), Problem.of(pair, ground)
    assert track
    side = -1.0 if problem.surplus < 0 else 1.0  # the heavier histogram plays P
    excess = side * (problem.give - problem.take)[track.order]
    gaps = np.minimum(track.gaps, ground.cap)
    scale = exponent_of(gaps)
    gaps = np.ldexp(gaps, -scale)
    toll = min(times_power_of_two(ground.cap, -scale), 2 * float(gaps.sum())) or 1.0
    best, heights = _sweep(excess, gaps, toll, 0.0), None
    if track.is_ring:
        best, heights = _close_ring(excess, gaps, toll, best)

    def potentials() -> Potentials:
        own = _heights(best, gaps, toll) if heights is None else heights
        by_bin = track.by_bin(np.ldexp(side * own, scale))
        return by_bin, -by_bin

    flow, jumps, cap = side * best.flow, side * best.jumps, ground.cap
    details = Details(
        problem,
        lambda: track.moves(flow, jumps),
        potentials,
        lambda: track.network(problem, flow, jumps, cap if ground.is_thresholded else None),
    )
    return times_power_of_two(best.cost, problem.exponent + scale), lambda: details


def _sweep(excess: Floats, gaps: Floats, toll: float, around: float) -> Sweep:
    totals = excess.cumsum()
    totals[:-1] += around
    large = totals.size >= COMPILE_FROM_BINS
    jumped = np.array(run_loop(_follow, totals, gaps, np.float64(toll), large=large))
    flow, jumps = totals - jumped[1:], jumped[1:] - jumped[:-1]
    flow[-1] = around
    return Sweep(flow, jumps, float(np.abs(flow) @ gaps - toll * np.minimum(jumps, 0).sum()))


def _follow(totals: Any, gaps: Any, toll: float) -> list[float]:
    """R before the first bin and after each, by dynamic programming.

    The least cost so far is a convex function of R, kept as its kinks and the slope that each
    adds. A gap adds one kink. Jumps keep the slope within [-toll, 0], which trims both ends.
    """
    count = len(totals)
    slopes = [toll] + [0.0] * count

    def trim(heap: list[tuple[float, int]], owed: float) -> float:
        while slopes[heap[0][1]] <= owed and len(heap) > 1:
            end = heapq.heappop(heap)[1]
            owed -= slopes[end]
            slopes[end] = 0.0
        slopes[heap[0][1]] -= owed
        return heap[0][0]

    lowest, highest, room = [(0.0, 0)], [(0.0, 0)], 64
    floors, ceilings = [0.0] * count, [0.0] * count
    for kink in range(1, count):
        place, gap = totals[kink - 1], gaps[kink - 1]
        slopes[kink] = 2 * gap
        heapq.heappush(lowest, (place, kink))
        heapq.heappush(highest, (-place, kink))
        floors[kink], ceilings[kink] = trim(lowest, gap), -trim(highest, gap)
        if len(lowest) + len(highest) > room:  # each still holds what the other has trimmed
            lowest = [entry for entry in lowest if slopes[entry[1]] > 0]
            highest = [entry for entry in highest if slopes[entry[1]] > 0]
            heapq.heapify(lowest)
            heapq.heapify(highest)
            room = 64 + 8 * len(lowest)
    jumped = [0.0] * count + [totals[count - 1]]
    for kink in range(count - 1, 0, -1):
        jumped[kink] = min(max(jumped[kink + 1], floors[kink]), ceilings[kink])
    return jumped


def _heights(sweep: Sweep, gaps: Floats, toll: float) -> Floats:
    """The highest potentials, at most 0, that fall at full slope wherever mass walks or jumps."""
    flow, gaps = sweep.flow[:-1], gaps[:-1]
    heights = np.where(sweep.jumps < 0, -toll, 0.0)
    ahead = np.append(0.0, np.where(flow > 0, -gaps, gaps).cumsum())
    heights = ahead + np.minimum.accumulate(heights - ahead)
    back = np.append(0.0, np.where(flow < 0, -gaps, gaps)[::-1].cumsum())
    result: Floats = back + np.minimum.accumulate(heights[::-1] - back)
    return result[::-1]


def _close_ring(excess: Floats, gaps: Floats, toll: float, cut: Sweep) -> tuple[Sweep, Floats]:
    """Find what should cross the cut. The cost is convex in it, so tangents close in on it."""
    heights = _heights(cut, gaps, toll)
    if abs(heights[-1] - heights[0]) <= gaps[-1]:
        return cut, heights
    way, alike = np.sign(heights[-1] - heights[0]), 2.0**-30 * gaps[-1]

    def tangent(sweep: Sweep) -> Tangent:
        heights = _heights(sweep, gaps, toll)
        slope = gaps[-1] + way * (heights[0] - heights[-1])
        return Tangent(slope, sweep.cost - slope * abs(sweep.flow[-1]), heights)

    low, high = tangent(cut), tangent(_sweep(excess, gaps, toll, way * np.abs(excess).sum()))
    while True:
        meeting = max(round((high.intercept - low.intercept) / (low.slope - high.slope)), 0)
        best = _sweep(excess, gaps, toll, way * meeting)
        new = tangent(best)
        if abs(new.slope) <= alike:
            return best, new.heights
        if not low.slope + alike < new.slope < high.slope - alike:  # the two meet on the curve
            # One set of potentials is too steep across the cut, and the other not steep enough.
            share = high.slope / (high.slope - low.slope)
            return best, share * low.heights + (1 - share) * high.heights
        low, high = (new, high) if new.slope < 0 else (low, new)
