"""Lower bounds on EMD between proportions, far cheaper than EMD itself."""

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.batch.tracks import Line
from explorer.metrics.ground import Ground
from explorer.metrics.ground.lattice import Lattice
from explorer.metrics.ground.points import Points

DIRECTIONS = 8
#: The blur of each stage of Sinkhorn's scaling, in steps between near bins, and its rounds.
STAGES = ((1.0, 4), (0.4, 6), (0.15, 10))
# Blur is at least this share of the largest cost, so that exp(-cost / blur) stays far from 0.
LEAST_BLUR = 1 / 200
CACHED_ENTRIES = 2**16


class Shadows:
    """Any plan also moves the histograms' shadows on a line, and EMD on a line is a city block.

    Dividing by the most that shadows stretch any cost makes this a bound whatever the ground.
    """

    def __init__(self, ground: Ground, costs: Floats) -> None:
        positions = _positions(ground, costs)
        moves = [np.abs(line[:, None] - line) for line in positions]
        self.lines = [Line(line, 0) for line in positions]
        self.each, self.together = [_shrink(m, costs) for m in moves], _shrink(sum(moves), costs)

    def features(self, proportions: Floats) -> list[Floats]:
        return [line.features(proportions) for line in self.lines]

    def bound(self, areas: list[Floats]) -> Floats:
        """From the EMD on each line: the best of them alone, or of all together."""
        alone = [shrink * area for shrink, area in zip(self.each, areas, strict=True)]
        return np.asarray(np.max([*alone, self.together * sum(areas)], axis=0))


class Potentials:
    """Any potentials with u[i] + v[j] <= cost[i, j] give the bound u @ p + v @ q.

    A few rounds of Sinkhorn's scaling, as matrix products, find nearly the best for many at once.
    """

    def __init__(self, costs: Floats, is_metric: bool) -> None:
        self.costs, self.is_metric = costs, is_metric
        step = float(np.median(np.where(costs > 0, costs, costs.max()).min(axis=1)))
        self.blurs = [max(share * step, LEAST_BLUR * costs.max()) for share, _ in STAGES]
        self.kernels = [np.exp(-costs / blur) for blur in self.blurs]

    def bounds(self, p: Floats, others: Floats) -> Floats:
        """For `p` against each row of `others`."""
        supply, demand = np.broadcast_to(p[:, None], (p.size, len(others))), others.T
        if self.is_metric:  # mass that both have can stay
            supply, demand = np.maximum(supply - demand, 0), np.maximum(demand - supply, 0)
        v = np.zeros(demand.shape)
        for blur, kernel, (_, rounds) in zip(self.blurs, self.kernels, STAGES, strict=True):
            scaling = np.exp((v - v.max(axis=0)) / blur)
            for _ in range(rounds):
                scaling = demand / (kernel.T @ (supply / (kernel @ scaling)))
            v = blur * np.log(scaling)
        u = np.where(supply > 0, _tightest(self.costs, v), -np.inf)
        v = _tightest(self.costs.T, u)
        bounds = np.sum(np.where(supply > 0, u, 0) * supply, axis=0) + np.sum(v * demand, axis=0)
        return np.where(np.isfinite(bounds), bounds, 0.0)


def _tightest(costs: Floats, potentials: Floats) -> Floats:
    """For each column of potentials v, the largest u with u[i] + v[j] <= costs[i, j]."""
    rows, step = np.ascontiguousarray(potentials.T), max(1, CACHED_ENTRIES // costs.size)
    across = np.ascontiguousarray(costs.T)[:, None]
    parts = (
        across - rows[first : first + step].T[..., None] for first in range(0, len(rows), step)
    )
    return np.concatenate([part.min(axis=0) for part in parts]).T


def _shrink(moves: Floats | int, costs: Floats) -> float:
    """The largest factor that keeps every move within its cost."""
    moves = np.broadcast_to(moves, costs.shape)
    return float(np.min(costs[moves > 0] / moves[moves > 0])) if moves.any() else 0.0


def _positions(ground: Ground, costs: Floats) -> Floats:
    """A row for each line: where the bins fall on it."""
    space = ground.space
    if isinstance(space, Lattice | Points) and not (ground.sigmas or ground.is_thresholded):
        if isinstance(space, Points):
            axes = space.coordinates.T
        else:
            axes = space.coordinates * np.array(space.spacing)[:, None]
        if len(axes) == 2 and not any(getattr(space, "cyclic", ())):
            angles = np.arange(DIRECTIONS) * np.pi / DIRECTIONS
            angles = angles[:: DIRECTIONS // 2] if space.norm == "l1" else angles
            return np.round(np.stack([np.cos(angles), np.sin(angles)], axis=1), 15) @ axes
    # Elsewhere, the distances from a few bins that lie far apart.
    anchors = [0]
    for _ in range(DIRECTIONS - 1):
        anchors.append(int(costs[anchors].min(axis=0).argmax()))
    return costs[anchors]
