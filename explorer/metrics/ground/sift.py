"""The bins of a SIFT descriptor: cells on a grid, each with a ring of orientations."""

from collections.abc import Sequence

import numpy as np

from explorer.metrics.arrays import Floats, Indices, Shape
from explorer.metrics.ground.lattice import Lattice
from explorer.metrics.ground.space import Space


class Sift(Space):
    """The Euclidean distance between cells plus the steps between orientations.

    It holds a lattice and is not one, as shortcuts for a lattice's norm would be wrong here.
    """

    has_axes = True

    def __init__(self, shape: Shape) -> None:
        self.shapes = (shape, shape)
        self._bins = _CellsAndTurns(shape, "l2", (1.0, 1.0, 1.0), (False, False, True))

    def __repr__(self) -> str:
        return "{} × {} SIFT cells of {} orientations".format(*self.shapes[0])

    def between(self, sources: Indices, targets: Indices) -> Floats:
        return self._bins.between(sources, targets)

    def near(self, radius: float) -> tuple[Indices, Indices]:
        return self._bins.near(radius)

    @property
    def largest(self) -> float:
        return self._bins.largest

    @property
    def is_metric(self) -> bool:
        return True


class _CellsAndTurns(Lattice):
    def length(self, steps: Sequence[Indices]) -> Floats:
        down, across, turns = steps
        return np.asarray(np.sqrt(down * down + across * across) + turns)
