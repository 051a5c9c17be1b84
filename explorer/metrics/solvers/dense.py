"""An arc from every bin that gives to every bin that takes: for what is small or shapeless."""

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.ground import Ground
from explorer.metrics.limits import require_at_most
from explorer.metrics.pair import Pair
from explorer.metrics.solvers.network import Network
from explorer.metrics.solvers.potentials import for_every_bin
from explorer.metrics.solvers.problem import Moves, Problem
from explorer.metrics.solvers.simplex import Optimum, solve_dense
from explorer.metrics.solvers.solution import Details, Outcome

MAX_ARCS = 2**25


def solve(pair: Pair, ground: Ground) -> Outcome:
    problem = Problem.of(pair, ground)
    sources, sinks = problem.sources, problem.sinks
    if not problem.pairs:
        return nothing_to_move(problem)
    require_at_most(problem.pairs, MAX_ARCS, "arcs in a dense network")
    costs = ground.between(sources[:, None], sinks)
    optimum = _with_surplus(problem, problem.give[sources], problem.take[sinks], costs)
    outlet = sources.size + sinks.size

    def moves() -> Moves:
        real = (optimum.tails < outlet) & (optimum.heads < outlet)
        tails, heads = optimum.tails[real], optimum.heads[real] - sources.size
        return sources[tails], sinks[heads], optimum.amounts[real]

    def network() -> Network:
        tails, heads = np.indices((sources.size, sinks.size)).reshape(2, -1)
        arcs = tails, heads + sources.size, ground.between(sources[tails], sinks[heads])
        full = Network.two_sided(problem, sources, sinks).with_arcs(arcs)
        return full.with_outlet(problem.surplus).carrying(*optimum[:3])

    work = problem.work(optimum.amounts, optimum.costs)
    return work, lambda: Details(
        problem, moves, lambda: for_every_bin(problem, optimum.heights), network
    )


def nothing_to_move(problem: Problem) -> Outcome:
    """One histogram fits inside the other as it lies."""
    nobody = np.zeros(0, dtype=np.intp)
    return 0.0, lambda: Details(
        problem,
        lambda: (nobody, nobody, np.zeros(0)),
        lambda: (np.zeros(problem.give.size), np.zeros(problem.take.size)),
        lambda: Network.two_sided(problem, nobody, nobody),
    )


def _with_surplus(problem: Problem, give: Floats, take: Floats, costs: Floats) -> Optimum:
    """The optimum over the sources, then the sinks, then the node for any surplus."""
    rows, columns = costs.shape
    if not problem.surplus:
        return solve_dense(give, take, costs)
    padded = np.zeros((rows + (problem.surplus < 0), columns + (problem.surplus > 0)))
    padded[:rows, :columns] = costs
    if problem.surplus > 0:
        return solve_dense(give, np.append(take, problem.surplus), padded)
    tails, heads, amounts, paid, heights = solve_dense(
        np.append(give, -problem.surplus), take, padded
    )
    heights = np.concatenate([heights[:rows], heights[rows + 1 :], heights[rows : rows + 1]])
    return Optimum(
        np.where(tails == rows, rows + columns, tails), heads - 1, amounts, paid, heights
    )
