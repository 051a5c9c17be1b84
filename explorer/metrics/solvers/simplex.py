"""POT's network simplex, called so that none of its absolute tolerances can bite.

Its Python front end rescales masses, which spoils whole numbers, and takes longer than a small
solve does. So these functions call the compiled solvers, which also release the GIL.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from explorer.metrics.arrays import Floats, Indices, peak
from explorer.metrics.solvers.network import Network
from explorer.metrics.solvers.pot import load_solver

# The smallest power of two that POT does not drop as a flow of nothing.
UNIT = 2.0**-49
NO_ITERATION_CAP = 2**62
OPTIMAL = 1


class Optimum(NamedTuple):
    """The arcs that carry mass, and potentials that fall along no arc by more than its cost."""

    tails: Indices
    heads: Indices
    amounts: Floats
    costs: Floats
    heights: Floats


def solve_dense(give: Floats, take: Floats, costs: Floats) -> Optimum:
    """Every giver to every taker. The takers' nodes are numbered after the givers'."""
    emd_c = load_solver().emd_c

    def attempt(ceiling: float) -> Optimum:
        scale = _scale(ceiling)
        scaled = np.ldexp(costs if ceiling == dearest else np.minimum(costs, ceiling), -scale)
        flow, _, u, v, status = emd_c(give * UNIT, take * UNIT, scaled, NO_ITERATION_CAP, 1)
        _require_optimal(status)
        rows, columns = np.divmod((flow.ravel() > 0).nonzero()[0], take.size)
        heights = np.ldexp(np.concatenate([u, -v]), scale)
        amounts = flow[rows, columns] / UNIT
        return Optimum(rows, columns + give.size, amounts, costs[rows, columns], heights)

    dearest = peak(costs)
    return _below_forbidden(attempt, dearest, np.concatenate([give, take]))


def solve_network(network: Network, start: Floats | None = None) -> Optimum:
    """A network with no two arcs alike, from potentials near the optimal ones if there are any.

    POT knows only sources and sinks. So a node that passes mass on is both, with spare mass on
    either side and a free arc from one to the other for the spare mass that is not needed.
    """
    emd_c_sparse = load_solver().emd_c_sparse
    count, supplies = network.roles.size, network.supplies
    sends, receives = np.zeros((2, count), dtype=bool)
    sends[network.tails], receives[network.heads] = True, True
    transit = np.flatnonzero((sends | (supplies > 0)) & (receives | (supplies < 0)))
    give, take = np.maximum(supplies, 0) * UNIT, np.maximum(-supplies, 0) * UNIT
    spare = min(give.sum() + UNIT, 2.0**52 * UNIT)
    give[transit] += spare
    take[transit] += spare
    tails = np.concatenate([network.tails, transit]).view(np.uint64)
    heads = np.concatenate([network.heads, transit]).view(np.uint64)

    def attempt(ceiling: float) -> Optimum:
        costs, base = np.append(np.minimum(network.costs, ceiling), np.zeros(transit.size)), 0.0
        # Costs less the drop in `start` have the same optimum, and the first pivots then pick
        # the right arcs. That is about three times as quick as POT's own warm start.
        if start is not None and ceiling == dearest:
            costs[: network.costs.size] -= start[network.tails] - start[network.heads]
            base = min(float(costs.min()), 0.0)
        scale = _scale(float(costs.max()) - base)
        first, second, amounts, _, u, v, status = emd_c_sparse(
            give, take, tails, heads, np.ldexp(costs - base, -scale), NO_ITERATION_CAP
        )
        _require_optimal(status)
        real = first != second
        first, second = first[real].astype(np.intp), second[real].astype(np.intp)
        heights = np.where(give > 0, np.ldexp(u, scale) + base, -np.ldexp(v, scale))
        if start is not None and ceiling == dearest:
            heights += start
        paid = network.costs[network.find(first, second)]
        return Optimum(first, second, amounts[real] / UNIT, paid, heights)

    dearest = float(network.costs.max())
    return _below_forbidden(attempt, dearest, np.maximum(give, take) / UNIT)


def _below_forbidden(
    attempt: Callable[[float], Optimum], dearest: float, masses: Floats
) -> Optimum:
    """Solve, and again with lower ceilings while costs that nobody pays drown out the others.

    A ceiling of the number of nodes times the dearest cost paid changes no optimum.
    """
    if dearest == math.inf:
        raise ValueError("The ground distances are past the largest floating-point number.")
    ceiling, optimum = dearest, attempt(dearest)
    noise = masses.size + 256
    while optimum.costs.size:
        if peak(optimum.costs[optimum.amounts > noise]) * 256 >= ceiling:
            break  # as nearly always
        # A trickle between two full bins comes from rounding their masses, and pays nothing.
        smaller = np.minimum(masses[optimum.tails], masses[optimum.heads])
        real = optimum.amounts > np.minimum(smaller * 2.0**-20, noise)
        lower = masses.size * peak(optimum.costs[real])
        if lower * 256 >= ceiling:
            break
        ceiling = lower
        optimum = attempt(lower) if lower else optimum._replace(heights=masses * 0.0)
    if ceiling == dearest:
        return optimum
    kept = optimum.costs <= ceiling
    tails, heads, amounts, costs, heights = optimum
    return Optimum(tails[kept], heads[kept], amounts[kept], costs[kept], heights)


def _scale(dearest: float) -> int:
    """POT adds 1 to the dearest cost, so that cost is brought to about a thousand."""
    return math.frexp(dearest)[1] - 10


def _require_optimal(status: int) -> None:
    if status != OPTIMAL:
        raise RuntimeError(f"POT's network simplex ended without an optimum (status {status}).")
