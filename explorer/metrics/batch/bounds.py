"""Lower bounds on EMD between proportions, far cheaper than EMD itself."""

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.batch.tracks import Line
from explorer.metrics.ground import Ground
from explorer.metrics.ground.lattice import Lattice
from explorer.metrics.ground.points import Points
from explorer.metrics.solvers.track import Track

DIRECTIONS = 8
#: Stages of Sinkhorn's scaling: the blur, in steps between near bins, and the number of rounds.
Stages = tuple[tuple[float, int], ...]
QUICK: Stages = ((0.45, 3),)
CLOSE: Stages = ((1.0, 4), (0.4, 6), (0.15, 10))
# Blur is at least the largest cost over this, so that no product of two exponentials underflows.
SHARPEST = 300
CACHED_ENTRIES = 2**14


class Shadows:
    """Any plan also moves the histograms' shadows on a line, and EMD on a line is a city block.

    Dividing by the most that shadows stretch any cost makes this a bound whatever the ground.
    """

    def __init__(self, ground: Ground, costs: Floats) -> None:
        positions = _positions(ground, costs)
        moves = [np.abs(line[:, None] - line) for line in positions]
        self.lines = [Line(Track.along(Points(line[:, None], "l1")), 0) for line in positions]
        self.each, self.together = [_shrink(m, costs) for m in moves], _shrink(sum(moves), costs)

    def features(self, proportions: Floats) -> list[Floats]:
        return [line.features(proportions) for line in self.lines]

    def bound(self, areas: list[Floats]) -> Floats:
        """From the EMD on each line: the best of them alone, or of all together."""
        alone = [shrink * area for shrink, area in zip(self.each, areas, strict=True)]
        return np.asarray(np.maximum(np.max(alone, axis=0), self.together * np.sum(areas, axis=0)))


class Potentials:
    """Any potentials with u[i] + v[j] <= cost[i, j] give the bound u @ p + v @ q.

    A few rounds of Sinkhorn's scaling, as matrix products, find nearly the best for many at once.
    """

    def __init__(self, costs: Floats, is_metric: bool) -> None:
        self.is_metric, self.least_blur = is_metric, float(costs.max()) / SHARPEST
        step = float(np.median(np.where(costs > 0, costs, costs.max()).min(axis=1)))
        self.blurs = {share: max(share * step, self.least_blur) for share, _ in QUICK + CLOSE}
        blurs = {*self.blurs.values(), self.least_blur}
        self.kernels = {blur: np.exp(-costs / blur) for blur in blurs}

    @np.errstate(all="ignore")
    def bounds(self, p: Floats, others: Floats, stages: Stages) -> Floats:
        """For `p` against each row of `others`."""
        step = max(64, CACHED_ENTRIES // p.size)
        parts = np.split(others, range(step, len(others), step))
        bounds = np.concatenate([self._bounds(p, part, stages) for part in parts])
        return np.where(np.isfinite(bounds), bounds, 0.0)

    def _bounds(self, supply: Floats, demand: Floats, stages: Stages) -> Floats:
        if self.is_metric:  # mass that both have can stay
            supply, demand = np.maximum(supply - demand, 0), np.maximum(demand - supply, 0)
        v = np.zeros(demand.shape)
        for share, rounds in stages:
            blur = self.blurs[share]
            kernel, scaling = self.kernels[blur], _weights(v, blur)
            for _ in range(rounds):
                scaling = demand / ((supply / (scaling @ kernel.T)) @ kernel)
            v = blur * np.log(scaling + 1e-300)
        # A soft minimum of cost - v is never above the true one, so these two keep the condition.
        blur, kernel = self.least_blur, self.kernels[self.least_blur]
        u = -blur * np.log(_weights(v, blur) @ kernel.T)
        u = np.where(supply > 0, u, u.min(axis=1, keepdims=True))
        u -= u.max(axis=1, keepdims=True)
        v = -blur * np.log((_weights(u, blur) * (supply > 0)) @ kernel)
        return np.asarray(np.sum(u * supply + v * demand, axis=1))


def _weights(potentials: Floats, blur: float) -> Floats:
    """exp(potential / blur), relative to each row's largest and never vanishing."""
    relative = (potentials - potentials.max(axis=1, keepdims=True)) / blur
    return np.asarray(np.exp(np.maximum(relative, -1.1 * SHARPEST)))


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
            return np.asarray(np.column_stack([np.cos(angles), np.sin(angles)]).round(15) @ axes)
    # Elsewhere, the distances from a few bins that lie far apart.
    anchors = [0]
    for _ in range(DIRECTIONS - 1):
        anchors.append(int(costs[anchors].min(axis=0).argmax()))
    return costs[anchors]
