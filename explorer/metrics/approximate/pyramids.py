"""Histograms pooled into ever larger cells."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.ground.lattice import Lattice

MAX_LEVELS = 60  # cells are numbered in 64 bits


def pyramid(masses: Floats, cells: Sequence[Indices]) -> Iterator[Floats]:
    """The masses in each cell, then in cells twice as wide, and so on until one holds them all.

    `cells` has, for each of the last axes of `masses`, every bin's cell at the finest level.

    >>> [level.tolist() for level in pyramid(np.array([1, 2, 4]), [np.array([1, 2, 3])])]
    [[1, 2, 4], [1, 6], [7]]
    """
    while True:
        doubled = []
        for axis, numbers in enumerate(cells, start=-len(cells)):
            starts = np.flatnonzero(np.concatenate([[True], numbers[1:] != numbers[:-1]]))
            masses = np.add.reduceat(masses, starts, axis=axis)
            doubled.append(numbers[starts] // 2)
        yield masses
        if all(numbers.size == 1 for numbers in doubled):
            return
        cells = doubled


def shifted_pyramids(masses: Floats, grid: Lattice, offsets: Floats) -> Iterator[Iterator[Floats]]:
    """A pyramid of square cells, from the narrowest bin up, for each row of `offsets`.

    The last axis of `masses` holds the bins. An offset from 0 to 1 turns a circle by that share
    of a turn, and moves any other axis by that share of the power of two that spans the grid.
    """
    widths = [spacing / min(grid.spacing) for spacing in grid.spacing]
    extent = max(width * length for width, length in zip(widths, grid.shape, strict=True))
    if extent > 2.0**MAX_LEVELS:
        raise UndefinedDistance("The bins' widths differ too much between axes for square cells.")
    span = 2 ** math.ceil(math.log2(extent))
    unshifted = [
        np.rint(np.arange(length) * width).astype(np.intp)
        for width, length in zip(widths, grid.shape, strict=True)
    ]
    masses = masses.reshape(*masses.shape[:-1], *grid.shape)
    for row in offsets:
        turned, cells = masses, list(unshifted)
        for axis, offset in enumerate(row, start=-len(row)):
            if grid.cyclic[axis]:
                turned = np.roll(turned, int(offset * grid.shape[axis]), axis)
            else:
                cells[axis] = cells[axis] + int(offset * span)
        yield pyramid(turned, cells)


def random_offsets(grid: Lattice, shifts: int, seed: int) -> Floats:
    """A row for each shift; with no shifts, one row that leaves the cells where they are."""
    axes = len(grid.shape)
    return np.random.default_rng(seed).random((shifts, axes)) if shifts else np.zeros((1, axes))


def matched(levels: Iterator[Floats]) -> float:
    """The mass of P and Q (stacked) that meets in a cell, at half the worth with each level."""
    total = met = 0.0
    for level, (p, q) in enumerate(levels):
        before, met = met, float(np.minimum(p, q).sum())
        total += (met - before) / 2**level
    return total
