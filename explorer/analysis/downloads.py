"""The table and the plan as CSV."""

from collections.abc import Iterable

import numpy as np

from explorer.analysis.flows import Kind, moves, penalty
from explorer.analysis.readings import COLUMNS, Reading
from explorer.data import Scenario
from explorer.data.csv_export import to_csv


def table_csv(readings: Iterable[Reading]) -> str:
    """A row for each distance."""
    return to_csv(COLUMNS, (reading.row for reading in readings))


def plan_csv(scenario: Scenario) -> str:
    """A row for each move and each bin's surplus. The `cost` column adds up to EMD-hat.

    >>> print(plan_csv(Scenario.of([1, 0], [0, 1])), end="")
    from,to,mass,unit_cost,cost,kind
    0,1,1.0,1.0,1.0,moves
    """
    plan, name = moves(scenario), scenario.p.bin_name
    columns = (plan.sources, plan.targets, plan.masses, plan.costs, plan.kinds)
    rows: list[tuple[object, ...]] = [
        (name(source), name(target), mass, cost, mass * cost, Kind(kind).name.lower())
        for source, target, mass, cost, kind in zip(*(c.tolist() for c in columns), strict=True)
    ]
    for surplus, is_p in ((plan.p_surplus, True), (plan.q_surplus, False)):
        for index in np.flatnonzero(surplus).tolist():
            ends, price = ((name(index), "") if is_p else ("", name(index))), penalty(scenario)
            rows.append((*ends, surplus[index], price, surplus[index] * price, "surplus"))
    return to_csv(["from", "to", "mass", "unit_cost", "cost", "kind"], rows)
