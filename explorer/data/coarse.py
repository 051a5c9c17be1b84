"""Blocks of neighbouring bins, for histograms with more bins than a picture can show."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.data.histogram import Histogram
from explorer.metrics.arrays import Floats, Indices, Shape
from explorer.metrics.lazy import lazy


@dataclass(frozen=True)
class Blocks:
    """Bins of shape `fine`, taken `steps` at a time along each axis."""

    fine: Shape
    steps: Shape

    @classmethod
    def fitting(cls, shape: Shape, along_line: int, along_side: int) -> "Blocks":
        """At most so many blocks along a line, or along each of a grid's first two axes.

        >>> Blocks.fitting((128, 20, 8), 100, 16).shape
        (16, 10)
        """
        limits = [along_line] if len(shape) == 1 else [along_side] * 2 + [1] * (len(shape) - 2)
        return cls(
            shape, tuple(-(-length // most) for length, most in zip(shape, limits, strict=True))
        )

    @property
    def shape(self) -> Shape:
        """The blocks along the line, or in rows and columns; further axes are added up."""
        return tuple(len(starts) for starts in self._starts[:2])

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def are_bins(self) -> bool:
        return max(self.steps) == 1

    @property
    def description(self) -> str:
        """Such as "blocks of 4 × 4 bins"."""
        return f"blocks of {' × '.join(f'{step:,}' for step in self.steps)} bins"

    @lazy
    def of_bin(self) -> Indices:
        """Each bin's block, both by flat index."""
        blocks: Indices = np.zeros((), dtype=np.intp)
        for length, step, starts in zip(self.fine, self.steps, self._starts, strict=True):
            blocks = blocks[..., None] * len(starts) + np.arange(length) // step
        return blocks.ravel()

    @property
    def middle_bins(self) -> Indices:
        """One bin to stand for each block."""
        along = zip(self._starts, self.steps, self.fine, strict=True)
        middles = [(starts + np.minimum(starts + step, n) - 1) // 2 for starts, step, n in along]
        return self._flat(middles)

    @property
    def central_bins(self) -> Indices:
        """As many neighbouring bins as there are blocks, from the middle."""
        along = zip(self._starts, self.fine, strict=True)
        return self._flat([np.arange(len(starts)) + (n - len(starts)) // 2 for starts, n in along])

    def totals(self, values: Floats) -> Floats:
        return np.bincount(self.of_bin, values.ravel(), self.size).reshape(self.shape).astype(float)

    def means(self, values: Floats) -> Floats:
        means: Floats = self.totals(values) / self.totals(np.ones(self.fine))
        return means

    def edges(self, histogram: Histogram, axis: int = 0) -> Floats:
        """The blocks' edges along an axis, in the user's units."""
        return histogram.axes[axis].bounds.take(np.append(self._starts[axis], self.fine[axis]))

    def names(self, histogram: Histogram) -> list[str]:
        """What to call each block."""
        prefix = "" if self.are_bins else "near "
        return [prefix + histogram.bin_name(index) for index in self.middle_bins.tolist()]

    def _flat(self, along_axes: list[Indices]) -> Indices:
        return np.ravel(np.ravel_multi_index(np.meshgrid(*along_axes, indexing="ij"), self.fine))

    @property
    def _starts(self) -> list[Indices]:
        return [np.arange(0, n, step) for n, step in zip(self.fine, self.steps, strict=True)]
