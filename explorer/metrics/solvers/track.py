"""Bins in a row or in a ring, and what follows from the flow between each and the next."""

from typing import NamedTuple

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.ground.lattice import Lattice
from explorer.metrics.ground.points import Points
from explorer.metrics.ground.space import Space
from explorer.metrics.solvers.network import Network
from explorer.metrics.solvers.problem import Moves, Problem, joined, match_in_order


class Track(NamedTuple):
    """A space with one dimension. A flow along it has one value a bin: what goes to the next."""

    size: int
    #: The bins from first to last, and the distance from each to the next.
    order: Indices | slice
    spacing: Floats | float
    is_ring: bool
    is_squared: bool

    @classmethod
    def of(cls, space: Space) -> "Track | None":
        """The space as a track, if it is one."""
        if isinstance(space, Lattice) and space.size in space.shape:
            axis = space.shape.index(space.size)
            ring = space.cyclic[axis] and space.size > 2
            return cls(space.size, slice(None), space.spacing[axis], ring, space.norm == "squared")
        if isinstance(space, Points) and space.coordinates.shape[1] == 1:
            return cls.along(space)
        return None

    @classmethod
    def along(cls, points: Points) -> "Track":
        """Points in the order of their first coordinate."""
        order, gaps = points.in_a_row
        return cls(order.size, order, gaps, False, points.norm == "squared")

    @property
    def bins(self) -> Indices:
        return np.arange(self.size)[self.order]

    @property
    def gaps(self) -> Floats:
        """From each bin to the next; only a ring uses the last."""
        return np.full(self.size, self.spacing)

    def by_bin(self, values: Floats) -> Floats:
        """Values along the track, put back in the order of the bins."""
        result = np.empty_like(values)
        result[self.order] = values
        return result

    def moves(self, flow: Floats, jumps: Floats) -> Moves:
        """Mass moved along the track in order, and mass that `jumps` out of bins or into them."""
        # Open a ring at a bin that nothing passes through. That bin is then at both ends.
        start = int(np.argmax((np.roll(flow, 1) <= 0) & (flow >= 0))) if self.is_ring else 0
        bins = np.roll(self.bins, -start)
        along = _match(np.append(bins, bins[0]), np.diff(np.roll(flow, -start), 1, 0, 0, 0))
        return joined(along, _match(self.bins, jumps))

    def network(self, problem: Problem, flow: Floats, jumps: Floats, toll: float | None) -> Network:
        """The arcs between neighbours, and those of the jumps."""
        links = slice(None if self.is_ring else -1)
        bins, outlet = self.bins, np.full(self.size, self.size)
        here, there, gaps = bins[links], np.roll(bins, -1)[links], self.gaps[links]
        network = Network.of_bins(problem).with_arcs((here, there, gaps), (there, here, gaps))
        return network.with_outlet(problem.surplus, toll).carrying(
            *joined(
                (here, there, flow[links]),
                (there, here, -flow[links]),
                (bins, outlet, jumps),
                (outlet, bins, -jumps),
            )
        )


def _match(bins: Indices, excess: Floats) -> Moves:
    givers, takers = np.flatnonzero(excess > 0), np.flatnonzero(excess < 0)
    if not (givers.size and takers.size):
        return givers[:0], takers[:0], excess[:0]
    first, second, amounts = match_in_order(excess[givers], -excess[takers])
    return bins[givers[first]], bins[takers[second]], amounts
