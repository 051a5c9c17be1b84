"""Kernels of EMD on a line and on a circle, where cumulative masses give it outright."""

import math

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.batch.bin_to_bin import NEAR
from explorer.metrics.batch.kernel import Kernel, fitting
from explorer.metrics.batch.reduction import Reduction
from explorer.metrics.families.minkowski import absolute_difference
from explorer.metrics.ground import Ground
from explorer.metrics.ground.lattice import Lattice
from explorer.metrics.ground.points import Points
from explorer.metrics.pair import squeezed


class Line(Kernel):
    """The city-block distance between cumulative proportions, each times the gap that follows."""

    def __init__(self, positions: Floats, entries: float, scale: float = 1.0) -> None:
        self.order: Indices = np.argsort(positions, kind="stable")
        ordered = positions[self.order]
        self.gaps = scale * np.diff(ordered, append=ordered[-1])
        self.near = NEAR * math.sqrt(positions.size) * self.gaps.sum()
        self.area = Reduction(absolute_difference, 1, entries)

    def side(self, bins: int) -> int:
        return fitting(bins)

    def features(self, masses: Floats) -> Floats:
        running = np.cumsum(masses[:, self.order], axis=1)
        return running / running[:, -1:] * self.gaps

    def compare(self, x: Floats, y: Floats) -> Floats:
        areas = self._areas(x, y)
        return np.where((areas > self.near) & (areas < math.inf), areas, np.nan)

    def _areas(self, x: Floats, y: Floats) -> Floats:
        return self.area(x, y)


class Circle(Line):
    """The same about the median difference, which is the mass sent round the back."""

    def __init__(self, positions: Floats, entries: float, scale: float = 1.0) -> None:
        super().__init__(positions, 0, scale)
        self.gaps[-1] = self.gaps[0]

    def _areas(self, x: Floats, y: Floats) -> Floats:
        half, areas = x.shape[1] // 2, np.empty((len(x), len(y)))
        for row, running in enumerate(x):
            gaps = np.sort(running - y, axis=1)
            areas[row] = gaps[:, -half:].sum(axis=1) - gaps[:, :half].sum(axis=1)
        return areas


def track_kernel(ground: Ground, entries: float, scale: float) -> Kernel:
    """The kernel of `scale` times EMD, if the ground is a plain line or circle."""
    space = ground.space
    if ground.sigmas or ground.is_thresholded or not isinstance(space, Lattice | Points):
        return Kernel()
    if space.norm == "squared":
        return Kernel()
    if isinstance(space, Lattice) and len(squeezed(space.shape)) == 1:
        axis = int(np.argmax(space.shape))
        positions = np.arange(space.shape[axis], dtype=np.float64) * space.spacing[axis]
        return (Circle if space.cyclic[axis] else Line)(positions, entries, scale)
    if isinstance(space, Points) and space.coordinates.shape[1] == 1:
        return Line(space.coordinates[:, 0], entries, scale)
    return Kernel()
