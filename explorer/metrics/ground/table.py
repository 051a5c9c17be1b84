"""Distances with no geometry behind them: a cost matrix, or categories that are all unlike."""

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.ground.space import Space
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import require_at_most

MAX_TRIANGLE_BINS = 2048  # the check visits every triple
QUICK_TRIANGLE_BINS = 24  # up to here it takes less time than a solve


class Table(Space):
    """Any matrix of costs, also a rectangular or asymmetric one."""

    def __init__(self, costs: Floats) -> None:
        self.costs = costs
        self.shapes = ((costs.shape[0],), (costs.shape[1],))

    def __repr__(self) -> str:
        return f"{self.sizes[0]} × {self.sizes[1]} cost matrix"

    def between(self, sources: Indices, targets: Indices) -> Floats:
        return self.costs[sources, targets]

    @lazy
    def is_symmetric(self) -> bool:
        costs = self.costs
        return costs.shape == costs.T.shape and np.allclose(costs, costs.T, rtol=1e-12, atol=0)

    @lazy
    def is_metric(self) -> bool:
        zero_only_on_diagonal = np.array_equal(self.costs == 0, np.eye(*self.sizes, dtype=bool))
        return self.is_symmetric and zero_only_on_diagonal and keeps_triangle_inequality(self)

    @lazy
    def has_no_shortcuts(self) -> bool:
        costs = self.costs
        if len(costs) > QUICK_TRIANGLE_BINS or not self.has_zero_diagonal:
            return False
        return bool(np.all(costs[:, :, None] / 2 + costs / 2 >= costs[:, None] * (0.5 - 1e-15)))


class Categories(Space):
    """Bins in no order, each 1 away from every other."""

    def __init__(self, count: int) -> None:
        self.shapes = ((count,), (count,))

    def __repr__(self) -> str:
        return f"{self.sizes[0]} categories"

    def between(self, sources: Indices, targets: Indices) -> Floats:
        return np.asarray(sources != targets, dtype=np.float64)

    @property
    def is_metric(self) -> bool:
        return True

    @lazy
    def largest(self) -> float:
        return float(self.sizes[0] > 1)

    def near(self, radius: float) -> tuple[Indices, Indices]:
        own = np.arange(self.sizes[0])
        return super().near(radius) if radius > 1 else (own, own)


def keeps_triangle_inequality(space: Space) -> bool:
    """Whether no detour through a third bin is shorter, beyond rounding."""
    bins = np.arange(space.sizes[0])
    # Most costs that are no metric already show it among their first few bins.
    for count in (32, bins.size):
        some = bins[:count]
        require_at_most(some.size, MAX_TRIANGLE_BINS, "bins to test for the triangle inequality")
        costs = space.between(some[:, None], some)
        direct = costs * (1 - 1e-12)
        if any(np.any(costs[:, via, None] + costs[via] < direct) for via in some):
            return False
    return True
