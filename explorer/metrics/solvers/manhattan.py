"""L1 between scattered points, on streets that hold a shortest route between every two.

Gudmundsson, Klein, Knauer and Smid (2007): draw a street through the middle of the points, join
each point to it at a right angle, and do the same for the points on either side. In more than two
dimensions that street is a hyperplane, which gets such a network of its own.
"""

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.ground import Ground
from explorer.metrics.ground.points import Points
from explorer.metrics.limits import require_at_most
from explorer.metrics.pair import Pair
from explorer.metrics.solvers.network import Network
from explorer.metrics.solvers.problem import Problem
from explorer.metrics.solvers.solution import Outcome
from explorer.metrics.solvers.transit import solve_on

MAX_JUNCTIONS = 2**16


def applies(ground: Ground) -> bool:
    return isinstance(ground.space, Points) and ground.space.norm == "l1" and not ground.sigmas


def solve(pair: Pair, ground: Ground) -> Outcome:
    assert isinstance(ground.space, Points)
    points = ground.space.coordinates
    count, dimensions = points.shape
    depth = min(dimensions - 1, 20)
    require_at_most(count * count.bit_length() ** depth, MAX_JUNCTIONS, "possible junctions")
    ends = np.concatenate(_streets(points, np.zeros(count, dtype=np.intp), 0), axis=1)
    places, numbers = np.unique(np.concatenate([points, *ends]), axis=0, return_inverse=True)

    # The first bin at a place is its node. Any other bin there is joined to that one for free.
    bins, at = np.arange(count), numbers[:count]
    nodes = np.full(len(places), -1)
    nodes[at[::-1]] = bins[::-1]
    junctions = np.flatnonzero(nodes < 0)
    nodes[junctions] = count + np.arange(junctions.size)
    links = np.concatenate([nodes[numbers[count:]].reshape(2, -1), [bins, nodes[at]]], axis=1)
    here, there = np.unique(np.sort(links[:, links[0] != links[1]], axis=0), axis=1)
    places = np.concatenate([points, places[junctions]])
    lengths = np.abs(places[here] - places[there]).sum(axis=1)

    problem = Problem.of(pair, ground, len(places))
    network = Network.of_bins(problem, places[count:])
    return solve_on(problem, network.with_arcs((here, there, lengths), (there, here, lengths)))


def _streets(points: Floats, groups: Indices, axis: int) -> list[Floats]:
    """Arrays of starts and ends that join up the points of each group, which agree on the
    axes before `axis`."""
    order = np.lexsort((points[:, axis], groups))
    points, groups = points[order], groups[order]
    if axis == points.shape[1] - 1:
        return [np.stack([points[:-1], points[1:]])[:, groups[:-1] == groups[1:]]]
    streets = [np.zeros((2, 0, points.shape[1]))]
    while groups.size:
        _, starts, groups, sizes = np.unique(groups, True, True, True)
        feet = points.copy()
        feet[:, axis] = points[starts + sizes // 2, axis][groups]
        streets += [np.stack([points, feet]), *_streets(feet, groups, axis + 1)]
        beside = points[:, axis] != feet[:, axis]
        groups = (2 * groups + (points[:, axis] > feet[:, axis]))[beside]
        points = points[beside]
    return streets
