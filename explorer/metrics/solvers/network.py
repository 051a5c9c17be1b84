"""A flow network: what the solvers build, and what the pictures of them draw."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.solvers.problem import Problem

#: Tails, heads and costs; a single node or cost stands for all.
Arcs = tuple[ArrayLike, ArrayLike, ArrayLike]


class Role(IntEnum):
    """What a node stands for."""

    SOURCE = 0  # one of P's bins
    SINK = 1  # one of Q's bins
    BIN = 2  # a bin of both, which mass can also pass through
    JUNCTION = 3  # a crossing of a Manhattan network
    HUB = 4  # the transshipment node
    SURPLUS = 5  # where the heavier histogram's extra mass goes, for free


@dataclass(frozen=True, eq=False)
class Network:
    """Nodes that give or take mass, and arcs of unlimited capacity between them."""

    #: For each node: its `Role`, its bin (or -1), and the mass it gives (or, negative, takes).
    roles: Indices
    bins: Indices
    supplies: Floats
    #: For each arc: the nodes it leads from and to, its cost per unit, and the mass it carries.
    tails: Indices
    heads: Indices
    costs: Floats
    flows: Floats
    #: A row of coordinates for each junction.
    junctions: Floats | None = None

    @classmethod
    def of(cls, roles: Indices, bins: Indices, supplies: Floats) -> "Network":
        """Nodes with no arcs yet."""
        no_nodes, no_values = np.zeros(0, dtype=np.intp), np.zeros(0)
        return cls(roles, bins, supplies, no_nodes, no_nodes, no_values, no_values)

    @classmethod
    def two_sided(cls, problem: Problem, sources: Indices, sinks: Indices) -> "Network":
        """These bins of P, followed by these bins of Q."""
        roles = np.repeat([Role.SOURCE, Role.SINK], [sources.size, sinks.size])
        supplies = np.concatenate([problem.give[sources], -problem.take[sinks]])
        return cls.of(roles, np.concatenate([sources, sinks]), supplies)

    @classmethod
    def of_bins(cls, problem: Problem, junctions: Floats | None = None) -> "Network":
        """A node for each bin, followed by junctions at these coordinates."""
        count, extra = problem.give.size, 0 if junctions is None else len(junctions)
        roles = np.repeat([Role.BIN, Role.JUNCTION], [count, extra])
        bins = np.concatenate([np.arange(count), np.full(extra, -1)])
        supplies = np.append(problem.give - problem.take, np.zeros(extra))
        return replace(cls.of(roles, bins, supplies), junctions=junctions)

    def with_arcs(self, *groups: Arcs) -> "Network":
        """With more arcs, and no flow."""
        columns = zip(*(np.broadcast_arrays(*group) for group in groups), strict=True)
        tails = np.concatenate([self.tails, *next(columns)])
        heads = np.concatenate([self.heads, *next(columns)])
        costs = np.concatenate([self.costs, *next(columns)])
        return replace(self, tails=tails, heads=heads, costs=costs, flows=np.zeros(costs.size))

    def with_outlet(self, surplus: float, toll: float | None = None) -> "Network":
        """With a last node that takes up the surplus and, at a `toll`, passes mass on as well.

        The heavier side reaches that node for free, so its extra mass pays nothing.
        """
        if toll is None and not surplus:
            return self
        outlet, role = self.roles.size, Role.SURPLUS if toll is None else Role.HUB
        givers, takers = np.flatnonzero(self.supplies > 0), np.flatnonzero(self.supplies < 0)
        sides: list[tuple[ArrayLike, ArrayLike]] = [(givers, outlet), (outlet, takers)]
        free, tolled = sides if surplus >= 0 else reversed(sides)
        network = replace(
            self,
            roles=np.append(self.roles, role),
            bins=np.append(self.bins, -1),
            supplies=np.append(self.supplies, -surplus),
        )
        return network.with_arcs((*free, 0.0), *([] if toll is None else [(*tolled, toll)]))

    def find(self, tails: Indices, heads: Indices) -> Indices:
        """The numbers of the arcs between these nodes."""
        count = self.roles.size
        keys = self.tails * count + self.heads
        order = keys.argsort(kind="stable")
        return order[np.searchsorted(keys[order], tails * count + heads)]

    def carrying(self, tails: Indices, heads: Indices, amounts: Floats) -> "Network":
        """With the positive ones of these amounts as its flows."""
        flows, used = np.zeros(self.tails.size), amounts > 0
        flows[self.find(tails[used], heads[used])] = amounts[used]
        return replace(self, flows=flows)

    def in_mass(self, exponent: int) -> "Network":
        """With its whole units turned back into mass."""
        supplies, flows = np.ldexp(self.supplies, exponent), np.ldexp(self.flows, exponent)
        return replace(self, supplies=supplies, flows=flows)
