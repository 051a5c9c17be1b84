"""Kernels of EMD on a line and on a circle, where cumulative masses give it outright."""

import math

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.batch.bin_to_bin import NEAR
from explorer.metrics.batch.kernel import Kernel, fitting
from explorer.metrics.batch.reduction import Reduction
from explorer.metrics.families.minkowski import absolute_difference
from explorer.metrics.ground import Ground
from explorer.metrics.solvers.track import Track


class Line(Kernel):
    """The city-block distance between cumulative proportions, each times the gap that follows."""

    def __init__(self, track: Track, entries: float, scale: float = 1.0) -> None:
        self.order, self.gaps = track.order, scale * track.gaps
        self.near = NEAR * math.sqrt(track.size) * self.gaps.sum()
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

    def _areas(self, x: Floats, y: Floats) -> Floats:
        half, areas = x.shape[1] // 2, np.empty((len(x), len(y)))
        for row, running in enumerate(x):
            gaps = np.sort(running - y, axis=1)
            areas[row] = gaps[:, -half:].sum(axis=1) - gaps[:, :half].sum(axis=1)
        return areas


def track_kernel(ground: Ground, entries: float, scale: float) -> Kernel:
    """The kernel of `scale` times EMD, if the ground is a plain line or circle."""
    track = Track.of(ground.space)
    if not track or track.is_squared or ground.sigmas or ground.is_thresholded:
        return Kernel()
    return Circle(track, 0, scale) if track.is_ring else Line(track, entries, scale)
