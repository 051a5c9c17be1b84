"""Other transport plans that are just as cheap."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.data import Scenario
from explorer.metrics import Plan, transport
from explorer.metrics.limits import require_at_most

MAX_BINS = 256


def tied_plan(scenario: Scenario, share: float) -> Plan:
    """A cheapest plan: at share 0 the one with the most even moves, at 1 the most uneven.

    In between it is a blend of the two. They are one plan if nothing ties.

    >>> scenario = Scenario.of([1, 1, 0], [0, 1, 1], unit_mass=False)
    >>> [tied_plan(scenario, share).flow.toarray()[0].tolist() for share in (0, 1)]
    [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
    """
    if not 0 <= share <= 1:
        raise ValueError(f"share must be from 0 to 1, not {share}.")
    require_at_most(scenario.p.size, MAX_BINS, "bins in a search for tied plans")
    pair, best, costs = scenario.pair, scenario.plan, scenario.ground.matrix()
    if abs(pair.surplus) > 1e-12 * pair.p.sum():
        raise ValueError("Tied plans are found only for equal totals.")
    # The cheapest plans are those that use only arcs which the potentials make tight.
    u, v = best.potentials
    unit = scenario.ground.largest or 1.0
    tight = costs - u[:, None] - v <= 1e-9 * unit
    squares = (costs / unit) ** 2
    barred = 4.0 * len(costs)  # more than any cycle of tight arcs can save
    even, uneven = (
        transport(pair.p, pair.q, np.where(tight, liking, barred)).flow
        for liking in (squares, 1 - squares)
    )
    flow = (1 - share) * even + share * uneven
    return replace(best, flow=flow, work=float((flow * costs).sum()))


def with_tied_plan(scenario: Scenario, share: float) -> Scenario:
    """The scenario with that plan as its own, so that any picture of a plan can draw it."""
    return _Planned(scenario.p, scenario.q, scenario.settings, chosen=tied_plan(scenario, share))


@dataclass(frozen=True, eq=False, kw_only=True)
class _Planned(Scenario):
    chosen: Plan

    @property
    def plan(self) -> Plan:
        return self.chosen
