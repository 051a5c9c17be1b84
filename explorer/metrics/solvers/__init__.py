"""Exact optimal transport."""

import numpy as np
from scipy import sparse

from explorer.metrics.ground import Ground, GroundLike, ground_for
from explorer.metrics.pair import Masses, Pair
from explorer.metrics.solvers.plan import Plan

__all__ = ["Plan", "best_plan", "least_work", "transport"]


def transport(p: Masses, q: Masses, ground: GroundLike | None = None) -> Plan:
    """Move the smaller total at least cost.

    >>> transport([2, 0, 0], [0, 1, 3]).work
    3.0
    """
    pair = Pair.of(p, q)
    return best_plan(pair, ground_for(pair, ground))


def least_work(pair: Pair, ground: Ground) -> float:
    """The work of the best plan."""
    return best_plan(pair, ground).work


def best_plan(pair: Pair, ground: Ground) -> Plan:
    """The best plan, solved once for each pair and ground."""
    import ot

    if ground not in pair.solved:
        supply = np.append(pair.p, max(-pair.surplus, 0))
        demand = np.append(pair.q, max(pair.surplus, 0))
        total, costs = supply.sum() or 1.0, np.pad(ground.matrix(), (0, 1))
        flow, u, v = np.zeros(costs.shape), np.zeros(supply.size), np.zeros(demand.size)
        if supply.any():
            flow, log = ot.emd(supply / total, demand / total, costs, numItermax=2**62, log=True)
            u, v = log["u"], log["v"]
        shift = v[-1] if pair.surplus >= 0 else -u[-1]
        pair.solved[ground] = Plan(
            sparse.csr_array(flow[:-1, :-1] * total),
            float((flow * costs).sum() * total),
            "dense",
            (u[:-1] + shift, v[:-1] - shift),
        )
    plan: Plan = pair.solved[ground]
    return plan
