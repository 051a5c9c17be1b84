"""Networks whose shortest paths are the ground distances, so that mass can travel in steps."""

from typing import Any

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.compiled import run_loop
from explorer.metrics.solvers.dense import nothing_to_move
from explorer.metrics.solvers.network import Network
from explorer.metrics.solvers.problem import Moves, Problem
from explorer.metrics.solvers.simplex import Optimum, solve_network
from explorer.metrics.solvers.solution import Details, Outcome, Potentials

COMPILE_FROM_NODES = 10_000


def solve_on(problem: Problem, roads: Network, start: Floats | None = None) -> Outcome:
    """Solve on a network that begins with a node for each bin. A threshold adds its node."""
    if not problem.pairs:
        return nothing_to_move(problem)
    ground, bins = problem.ground, problem.give.size
    network = roads.with_outlet(problem.surplus, ground.cap if ground.is_thresholded else None)
    if start is not None and network is not roads:
        start = np.append(start, start.max() if problem.surplus >= 0 else start.min())
    optimum = solve_network(network, start)

    def moves() -> Moves:
        sources, targets, amounts = _journeys(network, optimum)
        real = (sources < bins) & (targets < bins)
        return sources[real], targets[real], amounts[real]

    def potentials() -> Potentials:
        # A node that no mass can reach was not in the solve: it gets the highest that fits.
        heights, highest = optimum.heights, np.full(network.roles.size, np.inf)
        np.minimum.at(highest, network.tails, network.costs + heights[network.heads])
        is_out = (np.bincount(network.heads, minlength=heights.size) == 0) & (network.supplies == 0)
        heights = np.where(is_out, highest, heights)
        heights = heights[:bins] - heights[-1]
        if network is not roads:  # bins that neither give nor take have no arc to the outlet
            span = (-ground.cap, 0.0) if problem.surplus >= 0 else (0.0, ground.cap)
            heights = heights.clip(*span)
        return heights, -heights

    details = Details(problem, moves, potentials, lambda: network.carrying(*optimum[:3]))
    return problem.work(optimum.amounts, optimum.costs), lambda: details


def _journeys(network: Network, optimum: Optimum) -> Moves:
    """Where each node's mass ends up."""
    count, order = network.roles.size, optimum.tails.argsort(kind="stable")
    exits = np.searchsorted(optimum.tails[order], np.arange(count + 1))
    arrays = network.supplies.copy(), exits[:-1].copy(), exits[1:], optimum.heads[order]
    found = run_loop(_walk, *arrays, optimum.amounts[order], large=count >= COMPILE_FROM_NODES)
    sources, targets, amounts = np.array(found).reshape(-1, 3).T
    return sources.astype(np.intp), targets.astype(np.intp), amounts


def _walk(
    supplies: Any, next_exit: Any, last_exit: Any, heads: Any, flows: Any
) -> list[tuple[float, float, float]]:
    """Follow the flow from each giver to a taker, send all that fits that way, and repeat."""
    journeys, count = [], len(supplies)
    for source in range(count):
        while supplies[source] > 0:
            start, node, amount, steps = source, source, supplies[source], 0
            while supplies[node] >= 0 and next_exit[node] < last_exit[node]:
                node, amount = heads[next_exit[node]], min(amount, flows[next_exit[node]])
                steps += 1
                if steps == count:  # going round a loop of free arcs, which is emptied instead
                    start, amount = node, np.inf
                elif steps > count and node == start:
                    break
            if steps < count:
                if supplies[node] < 0:
                    amount = min(amount, -supplies[node])
                    supplies[node] += amount
                    journeys.append((float(source), float(node), amount))
                supplies[source] -= amount
            for _ in range(steps if steps < count else steps - count):
                arc = next_exit[start]
                flows[arc] -= amount
                next_exit[start] += flows[arc] <= 0
                start = heads[arc]
    return journeys
