"""Lines and circles with a threshold or unequal totals, in a sweep and no simplex.

Mass either walks from neighbour to neighbour, or jumps through the transshipment node. If C is
the running total of P - Q and R that of what has jumped out, C - R walks across each gap. The
best R follows C as closely as it can, given that each of its falls pays the threshold. With
min(L1, 2) this is the linear-time case of Pele and Werman (2008).
"""

import heapq
from typing import Any, NamedTuple

import numpy as np

from explorer.metrics.arrays import Floats, exponent_of
from explorer.metrics.ground import Ground
from explorer.metrics.pair import Pair
from explorer.metrics.solvers.compiled import run_loop
from explorer.metrics.solvers.problem import Problem, scaled_up
from explorer.metrics.solvers.solution import Details, Outcome, Potentials
from explorer.metrics.solvers.track import Track

COMPILE_FROM_BINS = 20_000


class Sweep(NamedTuple):
    """The best flow along the track, given what goes from its last bin round to its first."""

    flow: Floats
    jumps: Floats
    cost: float


def solve(pair: Pair, ground: Ground) -> Outcome:
    track, problem = Track.of(ground.space), Problem.of(pair, ground)
    assert track
    side = -1.0 if problem.surplus < 0 else 1.0  # the heavier histogram plays P
    excess = side * (problem.give - problem.take)[track.order]
    gaps = np.minimum(track.gaps, ground.cap)
    scale = exponent_of(gaps)
    gaps = np.ldexp(gaps, -scale)
    toll = min(scaled_up(ground.cap, -scale), 2 * float(gaps.sum())) or 1.0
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
    return scaled_up(best.cost, problem.exponent + scale), lambda: details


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
    slopes, alive = [toll] + [0.0] * count, 1
    lowest, highest = [(0.0, 0)], [(0.0, 0)]
    floors, ceilings = [0.0] * count, [0.0] * count
    for kink in range(1, count):
        place, gap = totals[kink - 1], gaps[kink - 1]
        slopes[kink], alive = 2 * gap, alive + 1
        heapq.heappush(lowest, (place, kink))
        heapq.heappush(highest, (-place, kink))
        for heap, ends in ((lowest, floors), (highest, ceilings)):
            if len(heap) > 4 * alive + 32:  # drop the kinks that were trimmed from the other end
                heap[:] = [entry for entry in heap if slopes[entry[1]] > 0]
                heapq.heapify(heap)
            owed = gap
            while slopes[heap[0][1]] <= owed and len(heap) > 1:
                end = heapq.heappop(heap)[1]
                if slopes[end] > 0:
                    owed, slopes[end], alive = owed - slopes[end], 0.0, alive - 1
            slopes[heap[0][1]] -= owed
            ends[kink] = heap[0][0]
    jumped = [0.0] * count + [totals[count - 1]]
    for kink in range(count - 1, 0, -1):
        jumped[kink] = min(max(jumped[kink + 1], floors[kink]), -ceilings[kink])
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
    way = np.sign(heights[-1] - heights[0])

    def tangent(sweep: Sweep) -> tuple[float, float, Sweep, Floats]:
        heights = _heights(sweep, gaps, toll)
        return abs(sweep.flow[-1]), gaps[-1] + way * (heights[0] - heights[-1]), sweep, heights

    low, high = tangent(cut), tangent(_sweep(excess, gaps, toll, way * np.abs(excess).sum()))
    while high[0] - low[0] > 1:
        (x0, slope0, sweep0, _), (x1, slope1, sweep1, _) = low, high
        meeting = x0 + (sweep1.cost - sweep0.cost - slope1 * (x1 - x0)) / (slope0 - slope1)
        x = min(max(round(meeting), x0 + 1), x1 - 1)
        new = tangent(_sweep(excess, gaps, toll, way * x))
        low, high = (new, high) if new[1] < 0 else (low, new)
        if abs(new[1]) < 1e-9 * gaps[-1]:
            return new[2], new[3]
    best = min(low[2], high[2], key=lambda sweep: sweep.cost)
    # Of the two sets of potentials, one is too steep across the cut and one not steep enough.
    share = high[1] / (high[1] - low[1])
    return best, share * low[3] + (1 - share) * high[3]
