"""Bins that have a colour, apart by CIEDE2000."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.color import ciede2000
from explorer.metrics.color.spaces import as_lab
from explorer.metrics.ground.space import BLOCK_ENTRIES, Space, require_few_neighbours
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import MAX_DENSE_ENTRIES, require_at_most

MAX_TABULATED_COLORS = 2048  # 32 MiB
MAX_IMAGE_PIXELS = 256 * 256
MAX_SCANNED = 2**30


class Perceptual(Space):
    """Distances built on CIEDE2000: no metric, and dear enough to work out only once."""

    @property
    def is_metric(self) -> bool:
        return False

    @lazy
    def far(self) -> float:
        """A distance that some pair of bins has, found without visiting every pair."""
        return float(self.between(np.zeros(1, np.intp), np.arange(self.sizes[1])).max())

    def blocks(self) -> Iterator[tuple[int, Floats]]:
        require_at_most(math.prod(self.sizes), MAX_DENSE_ENTRIES, "colour differences")
        return super().blocks()

    def within(self, radius: float) -> tuple[Indices, Indices, Floats]:
        """The pairs that `near` finds, and their distances."""
        sources, targets = self.near(radius)
        return sources, targets, self.between(sources, targets)


class Colors(Perceptual):
    """A row of `lab` for each bin."""

    def __init__(self, lab: Floats) -> None:
        self.lab = lab
        self.shapes = ((len(lab),),) * 2

    def __repr__(self) -> str:
        return f"{len(self.lab)} colours, CIEDE2000"

    def between(self, sources: Indices, targets: Indices) -> Floats:
        if len(self.lab) <= MAX_TABULATED_COLORS:
            return self._table[sources, targets]
        return ciede2000(self.lab[sources], self.lab[targets])

    @lazy
    def _table(self) -> Floats:
        table, step = np.empty(self.sizes), 32
        for first in range(0, len(table), step):  # one triangle, and its mirror image
            rows = slice(first, first + step)
            block = ciede2000(self.lab[rows, None], self.lab[first:])
            table[rows, first:], table[first:, rows] = block, block.T
        return table


class ColorImage(Perceptual):
    """Each pixel of P's picture against each of Q's: distance in pixels plus CIEDE2000.

    A bin of P and the bin of Q with the same number have different colours, so staying costs too.
    """

    has_axes = True

    def __init__(self, lab_p: Floats, lab_q: Floats) -> None:
        self.shapes = (lab_p.shape[:2], lab_q.shape[:2])
        self._pixels = (_pixel_table(lab_p), _pixel_table(lab_q))

    @classmethod
    def checked(cls, lab_p: ArrayLike, lab_q: ArrayLike) -> "ColorImage":
        pictures = {"lab_p": as_lab(lab_p, "lab_p"), "lab_q": as_lab(lab_q, "lab_q")}
        for name, lab in pictures.items():
            if lab.ndim != 3 or lab.size == 0:
                raise ValueError(f"{name} must have shape (rows, columns, 3), not {lab.shape}.")
            require_at_most(lab.size // 3, MAX_IMAGE_PIXELS, f"pixels in {name}", "Shrink it.")
        return cls(*pictures.values())

    def __repr__(self) -> str:
        return "colour images of {} × {} and {} × {} pixels".format(
            *self.shapes[0], *self.shapes[1]
        )

    @lazy
    def is_symmetric(self) -> bool:
        return np.array_equal(*self._pixels)

    def between(self, sources: Indices, targets: Indices) -> Floats:
        from explorer.metrics.ground.pixel_kernels import pixel_distances

        # Indexing first makes NumPy check the bounds, which the compiled loop does not.
        bins = (np.arange(n)[some] for n, some in zip(self.sizes, (sources, targets), strict=True))
        ours, theirs = np.broadcast_arrays(*bins)
        return np.reshape(
            pixel_distances(*self._pixels, ours.flatten(), theirs.flatten()), ours.shape
        )

    def near(self, radius: float) -> tuple[Indices, Indices]:
        return self.within(radius)[:2]

    def within(self, radius: float) -> tuple[Indices, Indices, Floats]:
        from explorer.metrics.ground.pixel_kernels import pixels_within

        rows, columns = self.sizes
        scanned = min(columns, (2 * radius + 1) * self.shapes[1][1])
        require_at_most(rows * scanned, MAX_SCANNED, "pairs of pixels", "Lower the threshold.")
        found, count = [], 0
        step = math.ceil(BLOCK_ENTRIES / columns)
        for first in range(0, rows, step):
            some = np.arange(first, min(first + step, rows))
            found.append(pixels_within(*self._pixels, some, float(radius)))
            count += found[-1][0].size
            require_few_neighbours(count)
        sources, targets, distances = map(np.concatenate, zip(*found, strict=True))
        return sources, targets, distances


def _pixel_table(lab: Floats) -> Floats:
    """A column for each pixel: y, x, L, a, b and chroma."""
    chroma = np.hypot(lab[..., 1], lab[..., 2])
    return np.dstack([*np.indices(lab.shape[:2]), lab, chroma]).reshape(-1, 6).T.copy()
