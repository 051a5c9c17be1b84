"""Closed forms for equal totals on a line or a circle. They need nothing but NumPy."""

import numpy as np

from explorer.metrics.arrays import Floats, clear_tail
from explorer.metrics.ground import Ground
from explorer.metrics.pair import Pair
from explorer.metrics.solvers.network import Network
from explorer.metrics.solvers.problem import Problem, match_in_order
from explorer.metrics.solvers.solution import Details, Outcome, Potentials
from explorer.metrics.solvers.track import Track

STEPS = np.array([-1.0, 1.0])


def solve(pair: Pair, ground: Ground) -> Outcome:
    """What crosses the gap after a bin is all that P has had more than Q up to there."""
    track = Track.of(ground.space)
    assert track
    if track.is_squared:
        if isinstance(track.spacing, float) and (steps := _squared_steps(pair)):
            work = steps * track.spacing * track.spacing
            return work, lambda: _solve_convex(pair, ground, track)[1]()
        return _solve_convex(pair, ground, track)
    crossing = np.abs(_flow(track, pair.difference[track.order]))
    if isinstance(track.spacing, float):
        work = float(crossing.sum()) * track.spacing
    else:
        work = float(crossing @ track.spacing)

    def details() -> Details:
        problem = Problem.of(pair, ground)
        flow = _flow(track, (problem.give - problem.take)[track.order])
        no_jumps = np.zeros(flow.size)
        return Details(
            problem,
            lambda: track.moves(flow, no_jumps),
            lambda: _potentials(track, flow),
            lambda: track.network(problem, flow, no_jumps, None),
        )

    return work, details


def _flow(track: Track, excess: Floats) -> Floats:
    flow = excess.cumsum()
    if track.is_ring:
        # Any amount may circle the ring on top of that, and the median leaves least to carry.
        middle = flow.size // 2
        flow -= np.partition(flow, middle)[middle]
    else:
        clear_tail(flow, excess)
    return flow


def _potentials(track: Track, flow: Floats) -> Potentials:
    """Heights that fall at full slope wherever mass flows."""
    slopes = np.sign(flow)
    if track.is_ring:  # the idle gaps make up the height that is missing after a full turn
        idle = slopes == 0
        slopes[idle] = -slopes.sum() / idle.sum()
    heights = track.by_bin(-np.append(0.0, (slopes * track.gaps)[:-1].cumsum()))
    return heights, -heights


def _squared_steps(pair: Pair) -> float | None:
    """The work on even bins, straight from the running totals, unless their rounding would show."""
    size = pair.p.size
    cuts = np.empty(2 * size)
    np.add.accumulate(pair.p, out=cuts[:size])
    total = np.add.accumulate(pair.q, out=cuts[size:]).item(-1)
    if not 2.0**-900 < total < 2.0**900:
        return None
    # Each cut's last binary digit says whose it is, so that they can be merged in place.
    tagged = cuts.view(np.int64)
    tagged[:size] &= -2
    tagged[size:] |= 1
    tagged.sort(kind="stable")
    # Between two cuts, mass moves as many bins as one histogram is ahead of the other.
    tags = tagged & 1
    tagged ^= tags
    ahead = STEPS.take(tags[:-1], mode="clip")
    np.add.accumulate(ahead, out=ahead)
    ahead *= ahead
    ahead *= np.subtract(cuts[1:], cuts[:-1], out=tags[:-1].view(np.float64))  # no new memory
    work = float(np.add.reduce(ahead))
    mean = work / total
    return work if size * (1 + 2 * mean**0.5) < mean * 2**16 else None


def _solve_convex(pair: Pair, ground: Ground, track: Track) -> Outcome:
    """Under a convex cost, two moves that cross are never cheaper than the two uncrossed."""
    problem, bins = Problem.of(pair, ground), track.bins
    givers, takers, amounts = match_in_order(problem.give[track.order], problem.take[track.order])
    sources, targets = bins[givers], bins[takers]
    costs = ground.between(sources, targets)

    def potentials() -> Potentials:
        # The steps form a staircase through every row and column, and each step is tight.
        rises, down = np.diff(costs), np.diff(givers) > 0
        u, v = np.append(0.0, rises[down]).cumsum(), np.append(costs[0], rises[~down]).cumsum()
        return track.by_bin(u), track.by_bin(v)

    def network() -> Network:
        everyone, heads = np.arange(track.size), targets + track.size
        nodes = Network.two_sided(problem, everyone, everyone)
        return nodes.with_arcs((sources, heads, costs)).carrying(sources, heads, amounts)

    details = Details(problem, lambda: (sources, targets, amounts), potentials, network)
    return problem.work(amounts, costs), lambda: details
