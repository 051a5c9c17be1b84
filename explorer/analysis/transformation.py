"""Pele and Werman's transformation of a thresholded EMD's flow network, one step at a time."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from explorer.data import Scenario
from explorer.metrics import UndefinedDistance
from explorer.metrics.limits import require_at_most
from explorer.metrics.solvers import Network, Role

MAX_BINS = 256
STEPS = (
    "The original network",
    "A transshipment node replaces the dear arcs",
    "Shared mass stays put",
    "Empty nodes go",
    "Lone nodes join the transshipment node",
)


@dataclass(frozen=True, eq=False)
class Step:
    """A network with no flows. Its least cost plus `paid` is the scenario's EMD."""

    title: str
    network: Network
    paid: float = 0.0


def transformation_steps(scenario: Scenario) -> list[Step]:
    """From an arc for every pair of bins to the small network that is left to solve.

    >>> scenario = Scenario.of([2, 1, 0, 0], [0, 2, 0, 1], cutoff="threshold", threshold=2)
    >>> [step.network.tails.size for step in transformation_steps(scenario)]
    [16, 18, 18, 4, 3]
    """
    bins, ground, pair = scenario.p.size, scenario.ground, scenario.given.scaled
    require_at_most(bins, MAX_BINS, "bins for the steps of the transformation")
    if not ground.is_metric:
        raise UndefinedDistance("Shared mass may stay put only if the ground distance is a metric.")
    every, hub, toll = np.arange(bins), 2 * bins, ground.largest
    roles = np.repeat([Role.SOURCE, Role.SINK, Role.HUB], [bins, bins, 1])
    nodes = Network.of(roles, np.r_[every, every, -1], np.r_[pair.p, -pair.q, 0.0])

    sources, targets = np.indices((bins, bins)).reshape(2, -1)
    costs = ground.between(sources, targets)
    original = _only(nodes.with_arcs((sources, targets + bins, costs)), roles != Role.HUB)

    cheap = costs < toll
    direct = sources[cheap], targets[cheap] + bins, costs[cheap]
    with_hub = nodes.with_arcs(direct, (every, hub, 0.0), (hub, every + bins, toll))

    rest = np.where(np.abs(pair.difference) > 1e-15, pair.difference, 0.0)
    settled = replace(with_hub, supplies=np.r_[rest.clip(min=0), rest.clip(max=0), 0.0])
    pruned = _only(settled, (settled.supplies != 0) | (roles == Role.HUB))

    # A node with only one arc has no choice: all of its mass goes through the hub.
    arcs = np.bincount(np.r_[pruned.tails, pruned.heads], minlength=pruned.roles.size)
    lone = (arcs == 1) & (pruned.roles != Role.HUB)
    supplies = np.r_[pruned.supplies[:-1], pruned.supplies[lone].sum()]
    merged = _only(replace(pruned, supplies=supplies), ~lone)
    paid = toll * float((-pruned.supplies[lone]).clip(min=0).sum())

    networks = (original, with_hub, settled, pruned, merged)
    return list(map(Step, STEPS, networks, (0.0, 0.0, 0.0, 0.0, paid)))


def _only(network: Network, kept: NDArray[np.bool_]) -> Network:
    """These nodes, and the arcs between them."""
    number, arcs = np.cumsum(kept) - 1, kept[network.tails] & kept[network.heads]
    nodes = Network.of(network.roles[kept], network.bins[kept], network.supplies[kept])
    ends = number[network.tails[arcs]], number[network.heads[arcs]]
    return nodes.with_arcs((*ends, network.costs[arcs]))
