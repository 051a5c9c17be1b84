"""Bins at given coordinates, such as a line with uneven positions."""

import math
from typing import Any

import numpy as np

from explorer.metrics.arrays import Floats, Indices, exponent_of
from explorer.metrics.ground.space import Norm, Space, combine, require_few_neighbours
from explorer.metrics.ground.table import keeps_triangle_inequality
from explorer.metrics.lazy import lazy

MINKOWSKI_ORDER = {"l1": 1.0, "l2": 2.0, "squared": 2.0, "linf": math.inf}


class Points(Space):
    """A row of `coordinates` for each bin, in any order."""

    has_zero_diagonal = True

    def __init__(self, coordinates: Floats, norm: Norm) -> None:
        self.coordinates, self.norm = coordinates, norm
        self.shapes = ((len(coordinates),),) * 2
        self._extent = float(np.ptp(coordinates, axis=0).max())

    def __repr__(self) -> str:
        count, dimensions = self.coordinates.shape
        return f"{count} points in {dimensions}-D, {self.norm}"

    def between(self, sources: Indices, targets: Indices) -> Floats:
        gaps = (np.abs(axis[sources] - axis[targets]) for axis in self.coordinates.T)
        return combine(gaps, self.norm, self._extent)

    @lazy
    def is_metric(self) -> bool:
        if len(np.unique(self.coordinates, axis=0)) < len(self.coordinates):
            return False
        return self.norm != "squared" or keeps_triangle_inequality(self)

    @property
    def has_no_shortcuts(self) -> bool:
        return self.norm != "squared"

    @lazy
    def in_a_row(self) -> tuple[Indices, Floats]:
        """The bins in order along the first axis, and the gap after each (0 after the last)."""
        order = self.coordinates[:, 0].argsort(kind="stable")
        places = self.coordinates[order, 0]
        return order, np.diff(places, append=places[-1])

    @lazy
    def largest(self) -> float:
        # No two points are farther apart than the corners of their box allow, so only those
        # that could beat a good first guess need comparing.
        points, everyone = self.coordinates, np.arange(len(self.coordinates))
        ends = np.concatenate([points.argmin(axis=0), points.argmax(axis=0)])
        guess = max(float(self.between(end, everyone).max()) for end in np.unique(ends))
        to_corner = np.maximum(points - points.min(axis=0), points.max(axis=0) - points)
        rivals = points[combine(to_corner.T, self.norm, self._extent) > guess]
        blocks = Points(rivals, self.norm).blocks() if len(rivals) else ()
        return max([guess, *(float(block.max()) for _, block in blocks)])

    def cells(self, level: int) -> tuple[Indices, Indices]:
        order, width = self._tree.indices, 4**level
        cells = np.empty(order.size, dtype=np.intp)
        cells[order] = order[
            np.minimum(np.arange(order.size) // width * width + width // 2, order.size - 1)
        ]
        return cells, cells

    @lazy
    def _tree(self) -> Any:
        """A k-d tree of the points, scaled so that no square overflows."""
        from scipy.spatial import KDTree

        return KDTree(np.ldexp(self.coordinates, -exponent_of(self.coordinates)), leafsize=4)

    def near(self, radius: float) -> tuple[Indices, Indices]:
        tree, exponent, order = (
            self._tree,
            exponent_of(self.coordinates),
            MINKOWSKI_ORDER[self.norm],
        )
        reach = math.sqrt(radius) if self.norm == "squared" else radius
        reach = math.ldexp(reach, -exponent) * (1 + 1e-12)
        require_few_neighbours(int(tree.count_neighbors(tree, reach, p=order)))
        first, second = tree.query_pairs(reach, p=order, output_type="ndarray").T
        own = np.arange(len(self.coordinates))
        return np.concatenate([own, first, second]), np.concatenate([own, second, first])
