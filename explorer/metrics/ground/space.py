"""What every arrangement of bins can answer, before any threshold or saturation."""

import functools
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Literal, get_args

import numpy as np

from explorer.metrics.arrays import Floats, Indices, Shape
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import MAX_SPARSE_ENTRIES, require_at_most
from explorer.metrics.pair import squeezed

Norm = Literal["l1", "l2", "linf", "squared"]
NORMS: tuple[Norm, ...] = get_args(Norm)

BLOCK_ENTRIES = 2**18


class Space(ABC):
    """Bins, numbered in C order, and the distance from each of P's to each of Q's."""

    #: The shapes of P's and of Q's histogram; they differ only for a rectangular cost matrix.
    shapes: tuple[Shape, Shape]
    #: Whether a histogram must have this very shape (or be flat), not just as many bins.
    has_axes = False

    @abstractmethod
    def between(self, sources: Indices, targets: Indices) -> Floats:
        """Distances between bins, with the two index arrays broadcast against each other."""

    @property
    @abstractmethod
    def is_metric(self) -> bool:
        """Whether the distance is known to keep all four axioms."""

    @property
    def is_symmetric(self) -> bool:
        return True

    @lazy
    def has_zero_diagonal(self) -> bool:
        """Whether P and Q have the same bins, and mass stays in its bin for free."""
        own = np.arange(self.sizes[0])
        return self.shapes[0] == self.shapes[1] and not self.between(own, own).any()

    @property
    def has_no_shortcuts(self) -> bool:
        """Whether staying is free and no detour is cheaper, as far as is known at little cost.

        Mass that P and Q share can then stay where it is. False is always safe.
        """
        return self.is_metric

    @property
    def sizes(self) -> tuple[int, int]:
        return math.prod(self.shapes[0]), math.prod(self.shapes[1])

    @lazy
    def largest(self) -> float:
        return max(float(block.max()) for _, block in self.blocks())

    def near(self, radius: float) -> tuple[Indices, Indices]:
        """Every pair of bins less than `radius` apart, and perhaps some at `radius` itself."""
        found, count = [], 0
        for first, block in self.blocks():
            rows, columns = np.nonzero(block <= radius)
            found.append((rows + first, columns))
            count += rows.size
            require_few_neighbours(count)
        sources, targets = zip(*found, strict=True)
        return np.concatenate(sources), np.concatenate(targets)

    def cells(self, level: int) -> tuple[Indices, Indices]:
        """For each of P's and of Q's bins, a bin near it that stands for it in a coarser view.

        Cells are about twice as wide at each level. Poor ones cost time, never accuracy.
        """
        ours, theirs = (
            np.ravel_multi_index(tuple(np.indices(shape) >> shift << shift), shape).ravel()
            for shape in self.shapes
            for shift in [level * (1 if len(squeezed(shape)) > 1 else 2)]
        )
        return ours, theirs

    def blocks(self) -> Iterator[tuple[int, Floats]]:
        """The distance matrix a few rows at a time, each block with the number of its first row."""
        rows, columns = (np.arange(size) for size in self.sizes)
        step = max(1, BLOCK_ENTRIES // columns.size)
        for first in range(0, rows.size, step):
            yield first, self.between(rows[first : first + step, None], columns)


def combine(gaps: Iterable[Floats], norm: Norm, scale: float) -> Floats:
    """One distance from the gaps along each axis, which are at most about `scale`."""
    if norm == "l1":
        return functools.reduce(np.add, gaps)
    if norm == "linf":
        return functools.reduce(np.maximum, gaps)
    if norm == "l2" and not 1e-100 < scale < 1e100:  # the squares would leave the range of floats
        return functools.reduce(np.hypot, gaps)
    squares: Floats = functools.reduce(np.add, (gap * gap for gap in gaps))
    return squares if norm == "squared" else np.sqrt(squares)


def checked_norm(norm: str) -> Norm:
    if norm not in NORMS:
        raise ValueError(f"norm must be one of {', '.join(NORMS)}, not {norm!r}.")
    return norm


def require_few_neighbours(count: float) -> None:
    require_at_most(
        count, MAX_SPARSE_ENTRIES, "pairs of bins within the threshold", "Lower the threshold."
    )
