"""A grid's filled bins as scattered points, and the network that joins them under L1."""

from dataclasses import dataclass

import numpy as np

from explorer.data import Scenario
from explorer.metrics import Ground, Pair
from explorer.metrics.arrays import Floats
from explorer.metrics.solvers import Role, Solution, solve


@dataclass(frozen=True, eq=False)
class Streets:
    solution: Solution
    #: For each node of the solution's network, its position along the rows and the columns.
    places: Floats


def streets(scenario: Scenario, method: str = "manhattan") -> Streets:
    """The transport problem between the filled bins alone, solved by `method`.

    >>> streets(Scenario.of([[1, 0], [0, 0]], [[0, 0], [0, 1]])).solution.work
    2.0
    """
    shape, pair = scenario.p.shape, scenario.pair
    if len(shape) != 2:
        raise ValueError("Streets need histograms on a grid.")
    cells = zip(scenario.p.axes, np.unravel_index(pair.filled, shape), strict=True)
    points = np.column_stack([axis.positions[at] for axis, at in cells])
    solution = solve(Pair.of(*pair.where_filled[:2]), Ground.points(points, "l1"), method)
    network = solution.network
    places = points[network.bins]
    if network.junctions is not None:
        places[network.roles == Role.JUNCTION] = network.junctions
    return Streets(solution, places)
