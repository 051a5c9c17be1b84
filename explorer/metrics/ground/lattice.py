"""Evenly spaced bins: lines, circles and grids."""

import functools
import math
import operator
from collections.abc import Iterable, Sequence

import numpy as np

from explorer.metrics.arrays import Floats, Indices, Shape, require_positive
from explorer.metrics.ground.space import Norm, Space, checked_norm, combine, require_few_neighbours
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import MAX_BINS, require_at_most

# A grid with no more offsets between bins than this is shared, and always has a table of them.
FEW_OFFSETS = 2**12


class Lattice(Space):
    """A grid of any dimension, in which some axes may wrap around."""

    has_axes = True
    has_zero_diagonal = True

    def __init__(
        self, shape: Shape, norm: Norm, spacing: tuple[float, ...], cyclic: tuple[bool, ...]
    ) -> None:
        self.shape, self.norm, self.spacing, self.cyclic = shape, norm, spacing, cyclic
        self.shapes, self.size = (shape, shape), math.prod(shape)

    @staticmethod
    def checked(
        shape: Sequence[int], norm: str, spacing: float | Sequence[float], cyclic: Iterable[int]
    ) -> "Lattice":
        """From the arguments of `Ground.grid`."""
        lengths = checked_shape(shape)
        steps, wraps = _checked_steps(spacing, len(lengths)), _checked_wraps(cyclic, len(lengths))
        is_small = math.prod(lengths) << len(lengths) <= FEW_OFFSETS
        return (_shared if is_small else Lattice)(lengths, checked_norm(norm), steps, wraps)

    def __repr__(self) -> str:
        kind = "grid" if len(self.shape) > 1 else "circle" if self.cyclic[0] else "line"
        return f"{kind} of {' × '.join(map(str, self.shape))} bins, {self.norm}"

    def length(self, steps: Sequence[Indices]) -> Floats:
        """The distance covered by so many steps (none negative) along each axis."""
        gaps = (np.multiply(count, size) for count, size in zip(steps, self.spacing, strict=True))
        return combine(gaps, self.norm, max(self.spacing))

    def between(self, sources: Indices, targets: Indices) -> Floats:
        offsets = self.size << len(self.shape)
        if offsets <= FEW_OFFSETS or offsets <= np.broadcast(sources, targets).size:
            lengths, codes = self.by_offset  # enough pairs to pay for a table
            return lengths.take(codes[targets] + (lengths.size // 2 - codes[sources]))
        steps = []
        for places, length, wraps in zip(self.coordinates, self.shape, self.cyclic, strict=True):
            apart = np.abs(places[sources] - places[targets])
            steps.append(np.minimum(apart, length - apart) if wraps else apart)
        return self.length(steps)

    @lazy
    def coordinates(self) -> Indices:
        """A row for each axis: every bin's index along it."""
        return np.array(np.unravel_index(np.arange(self.size), self.shape))

    @lazy
    def by_offset(self) -> tuple[Floats, Indices]:
        """Lengths and codes: from bin i to j it is `lengths[middle + codes[j] - codes[i]]`."""
        apart = [np.abs(np.arange(1 - length, length)) for length in self.shape]
        axes = zip(apart, self.shape, self.cyclic, strict=True)
        lengths = self.length(
            np.ix_(*(np.minimum(a, n - a) if wraps else a for a, n, wraps in axes))
        )
        return lengths.ravel(), np.asarray(
            np.ravel_multi_index(tuple(self.coordinates), lengths.shape)
        )

    @property
    def is_metric(self) -> bool:
        if self.norm != "squared":
            return True
        # Squares keep the triangle inequality only while no three bins lie in a row.
        return all(n <= 2 + wraps for n, wraps in zip(self.shape, self.cyclic, strict=True))

    @lazy
    def largest(self) -> float:
        ends = zip(self.shape, self.cyclic, strict=True)
        return float(self.length([np.array(n // 2 if wraps else n - 1) for n, wraps in ends]))

    def stencil(self, radius: float) -> Indices:
        """A row for each axis: the offsets, each once, that lead at most `radius` away."""
        axes, still = [], np.zeros(1, dtype=np.intp)
        for axis, (length, wraps) in enumerate(zip(self.shape, self.cyclic, strict=True)):
            offsets = (
                np.arange(length) - (length - 1) // 2 if wraps else np.arange(1 - length, length)
            )
            alone = [np.abs(offsets) if i == axis else still for i in range(len(self.shape))]
            axes.append(offsets[self.length(alone) <= radius])
        require_few_neighbours(math.prod(map(len, axes)))
        box = np.stack(np.meshgrid(*axes, indexing="ij")).reshape(len(axes), -1)
        return box[:, self.length(list(np.abs(box))) <= radius]

    def near(self, radius: float) -> tuple[Indices, Indices]:
        stencil = self.stencil(radius)
        lengths, open_ended = np.array(self.shape)[:, None], ~np.array(self.cyclic)[:, None]
        require_few_neighbours((lengths - np.abs(stencil) * open_ended).prod(axis=0).sum())
        # Axis by axis, on arrays that broadcast to (*shape, offsets). A step off the edge
        # adds so much that the target's number stays negative whatever the other axes add.
        size = self.sizes[0]
        targets: Indices = np.zeros(stencil.shape[1], dtype=np.intp)
        for offsets, length, wraps in zip(stencil, self.shape, self.cyclic, strict=True):
            places = np.arange(length)[:, None] + offsets
            inside = wraps | ((places >= 0) & (places < length))
            targets = targets[..., None, :] * length + np.where(inside, places % length, -size)
        targets = targets.reshape(size, -1)
        return np.nonzero(targets >= 0)[0], targets[targets >= 0]


_shared = functools.lru_cache(maxsize=32)(Lattice)


def checked_shape(shape: Sequence[int]) -> Shape:
    try:
        lengths = tuple(map(operator.index, shape))
    except TypeError:
        lengths = ()
    if min(lengths, default=0) < 1:
        raise ValueError(f"The bins along each axis must be a whole number from 1, not {shape}.")
    require_at_most(math.prod(lengths), MAX_BINS, "bins")
    return lengths


def _checked_steps(spacing: float | Sequence[float], axes: int) -> tuple[float, ...]:
    if isinstance(spacing, int | float | np.number):
        return (require_positive(spacing, "spacing"),) * axes
    if np.shape(spacing) != (axes,):
        raise ValueError(f"spacing must be one number, or one for each of {axes} axes.")
    return tuple(require_positive(step, "spacing") for step in spacing)


def _checked_wraps(cyclic: Iterable[int], axes: int) -> tuple[bool, ...]:
    wraps = [False] * axes
    for axis in cyclic:
        if isinstance(axis, bool) or axis not in range(-axes, axes):
            raise ValueError(f"cyclic must list axes from 0 to {axes - 1}, not {axis}.")
        wraps[int(axis)] = True
    return tuple(wraps)
