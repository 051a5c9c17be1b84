"""Only the arcs below the threshold, and one transshipment node for all the others.

The network of Pele and Werman, Fast and Robust Earth Mover's Distances, ICCV 2009.
"""

from dataclasses import dataclass

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.ground import Ground
from explorer.metrics.limits import require_at_most
from explorer.metrics.pair import Pair
from explorer.metrics.solvers.dense import nothing_to_move
from explorer.metrics.solvers.network import Arcs, Network
from explorer.metrics.solvers.potentials import for_every_bin
from explorer.metrics.solvers.problem import Moves, Problem, joined, match_in_order
from explorer.metrics.solvers.simplex import Optimum, solve_network
from explorer.metrics.solvers.solution import Details, Outcome, Potentials

MAX_ARCS = 2**23
MAX_NODES = 2**20


@dataclass(frozen=True, eq=False)
class HubSolve:
    """The optimum of a network of sources, then sinks, then the transshipment node."""

    problem: Problem
    network: Network
    optimum: Optimum

    @classmethod
    def of(cls, problem: Problem, arcs: Arcs, u: Floats, v: Floats) -> "HubSolve":
        """Solve from a guess at the potentials. A move with no arc pays the largest cost."""
        network = Network.two_sided(problem, problem.sources, problem.sinks).with_arcs(arcs)
        network = network.with_outlet(problem.surplus, problem.ground.largest)
        start = np.concatenate([u, -v, [u.max() if problem.surplus >= 0 else -v.max()]])
        return cls(problem, network, solve_network(network, start))

    @property
    def potentials(self) -> Potentials:
        """Of the sources and of the sinks."""
        heights, count = self.optimum.heights, self.problem.sources.size
        return heights[:count] - heights[-1], heights[-1] - heights[count:-1]

    def moves(self) -> Moves:
        tails, heads, amounts = self.optimum[:3]
        bins, hub = self.network.bins, self.network.bins.size - 1
        enter, leave = heads == hub, tails == hub
        direct = ~(enter | leave)
        moves = bins[tails[direct]], bins[heads[direct]], amounts[direct]
        if not (enter.any() and leave.any()):
            return moves
        first, second, passed = match_in_order(amounts[enter], amounts[leave])
        return joined(moves, (bins[tails[enter][first]], bins[heads[leave][second]], passed))

    def outcome(self) -> Outcome:
        details = Details(
            self.problem,
            self.moves,
            lambda: for_every_bin(self.problem, self.optimum.heights),
            lambda: self.network.carrying(*self.optimum[:3]),
        )
        return self.problem.work(self.optimum.amounts, self.optimum.costs), lambda: details


def solve(pair: Pair, ground: Ground) -> Outcome:
    problem = Problem.of(pair, ground)
    if not problem.pairs:
        return nothing_to_move(problem)
    require_at_most(problem.sources.size + problem.sinks.size, MAX_NODES, "nodes in a network")
    tails, heads, costs = _arcs_below_threshold(problem)
    heights, count = _guess(problem, tails, heads), problem.sources.size
    return HubSolve.of(problem, (tails, heads, costs), heights[:count], -heights[count:]).outcome()


def _arcs_below_threshold(problem: Problem) -> tuple[Indices, Indices, Floats]:
    ground, sources = problem.ground, problem.sources
    gives, takes = problem.give > 0, problem.take > 0
    if problem.pairs < 16 * gives.size:  # few bins are filled, so the others need no neighbours
        costs = ground.between(sources[:, None], problem.sinks)
        tails, heads = np.nonzero(costs < ground.largest)
        return tails, heads + sources.size, costs[tails, heads]
    first, second, costs = ground.below_threshold()
    live = np.flatnonzero(gives[first] & takes[second])
    require_at_most(live.size, MAX_ARCS, "arcs below the threshold", "Lower the threshold.")
    source_nodes, sink_nodes = gives.cumsum() - 1, takes.cumsum() + (sources.size - 1)
    return source_nodes[first[live]], sink_nodes[second[live]], costs[live]


def _guess(problem: Problem, tails: Indices, heads: Indices) -> Floats:
    """Potentials are high where the bins around give more than they take. Tuned by timing."""
    masses = np.concatenate([problem.give[problem.sources], -problem.take[problem.sinks]])
    here, there = np.append(tails, heads), np.append(heads, tails)
    degrees = np.bincount(here, minlength=masses.size)
    offered = np.bincount(here, (masses / np.maximum(degrees, 1))[there], masses.size)
    tilt = (masses + offered) / np.abs(masses - offered)
    for _ in range(2):
        tilt = (tilt + np.bincount(here, tilt[there], masses.size)) / (1 + degrees)
    # Sources start low and sinks high, so that arcs look cheap only where the tilt is clear.
    leaning = np.clip(3 * tilt - 1.3 * np.sign(masses), -1, 1)
    return np.asarray(leaning * (problem.ground.largest / 2))
