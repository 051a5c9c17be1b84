"""A histogram together with what its bins mean."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from explorer.metrics import Distance, Family, Ground, UndefinedDistance
from explorer.metrics.arrays import Floats, Shape, frozen, index_name, require_finite
from explorer.metrics.pair import as_masses

Layout = Literal["line", "circle", "grid", "categories", "colors", "sift", "color_image"]

#: The layouts whose bins are places, so that they can be shifted, merged and split.
SPATIAL: tuple[Layout, ...] = ("line", "circle", "grid")
UNORDERED: tuple[Layout, ...] = ("circle", "categories", "colors")
#: How many axes each layout has; a grid may have any number.
DIMENSIONS = {"line": 1, "circle": 1, "categories": 1, "colors": 1, "sift": 3, "color_image": 2}


@dataclass(frozen=True, eq=False)
class Axis:
    """The bins along one direction."""

    #: Bin centres in the user's units, ascending.
    positions: Floats
    name: str = "bin"
    #: The user's own words for the bins, if they had any.
    labels: tuple[str, ...] = ()
    #: One more than the positions, where the source gave them.
    edges: Floats | None = None

    def __post_init__(self) -> None:
        positions = frozen(self.positions, "positions")
        object.__setattr__(self, "positions", positions)
        if positions.ndim != 1 or positions.size == 0 or np.any(positions[1:] <= positions[:-1]):
            raise ValueError("positions must be a flat list of ascending numbers.")
        if self.labels and len(self.labels) != positions.size:
            raise ValueError(f"{positions.size} bins cannot have {len(self.labels)} labels.")
        if self.edges is not None:
            edges = frozen(self.edges, "edges")
            object.__setattr__(self, "edges", edges)
            if edges.shape != (positions.size + 1,) or np.any(edges[1:] <= edges[:-1]):
                raise ValueError(f"{positions.size} bins need {positions.size + 1} rising edges.")

    @classmethod
    def numbered(cls, bins: int, name: str = "bin") -> "Axis":
        return cls(np.arange(bins, dtype=np.float64), name)

    def __len__(self) -> int:
        return self.positions.size

    @property
    def is_numbered(self) -> bool:
        """Whether the bins are just 0, 1, 2, ..., with no meaning of their own."""
        return not self.labels and np.array_equal(self.positions, np.arange(len(self)))

    @property
    def spacing(self) -> float | None:
        """The step between positions, or None if they are uneven beyond rounding."""
        if len(self) == 1:
            return 1.0
        step = float(self.positions[-1] - self.positions[0]) / (len(self) - 1)
        return step if np.allclose(np.diff(self.positions), step, rtol=1e-9, atol=0) else None

    @property
    def bounds(self) -> Floats:
        """The edges, or else the points halfway between positions."""
        if self.edges is not None:
            return self.edges
        halves = np.diff(self.positions) / 2 if len(self) > 1 else np.array([0.5])
        first, last = self.positions[0] - halves[0], self.positions[-1] + halves[-1]
        return np.concatenate([[first], self.positions[:-1] + halves[: len(self) - 1], [last]])

    def label(self, index: int) -> str:
        return self.labels[index] if self.labels else f"{self.positions[index]:.8g}"


@dataclass(frozen=True, eq=False)
class Histogram:
    """Masses on bins. It can be passed to any distance in place of an array.

    >>> Histogram.of([1, 2, 1]).layout, Histogram.of([[1, 2], [3, 4]]).layout
    ('line', 'grid')
    """

    masses: Floats
    layout: Layout
    axes: tuple[Axis, ...]
    name: str = ""
    #: For "colors" and "color_image": each bin's CIELAB colour, along a last axis of 3.
    lab: Floats | None = None

    def __post_init__(self) -> None:
        name = self.name or "The histogram"
        object.__setattr__(self, "masses", frozen(as_masses(self.masses, name), name))
        if self.shape != tuple(map(len, self.axes)):
            raise ValueError(f"{name} has shape {self.shape}, which its axes do not have.")
        if len(self.shape) != DIMENSIONS.get(self.layout, len(self.shape)):
            raise ValueError(f"{name} has shape {self.shape}, which is no {self.layout}.")
        if self.layout == "circle" and self.axes[0].spacing is None:
            raise ValueError("A circle needs evenly spaced bins.")
        if self.lab is not None:
            object.__setattr__(self, "lab", frozen(self.lab, "lab"))
        colored = self.lab is not None and self.lab.shape == (*self.shape, 3)
        if self.layout in ("colors", "color_image") and not colored:
            raise ValueError(f"{name} needs a CIELAB colour for each bin.")

    @classmethod
    def of(cls, masses: ArrayLike, layout: Layout | None = None, name: str = "") -> "Histogram":
        """Masses on numbered bins: a line if they are flat, otherwise a grid."""
        array = as_masses(masses, name or "The histogram")
        names = {1: ["bin"], 2: ["row", "column"]}.get(array.ndim)
        axes = (
            Axis.numbered(length, names[axis] if names else f"axis {axis}")
            for axis, length in enumerate(array.shape)
        )
        return cls(array, layout or ("line" if array.ndim == 1 else "grid"), tuple(axes), name)

    @classmethod
    def of_rows(
        cls, masses: Floats, layout: Layout, axis: Axis, names: Sequence[str]
    ) -> tuple["Histogram", ...]:
        """A histogram for each row, checked all at once. They take the array over, uncopied."""
        if not names:
            return ()
        histograms = [cls(masses[0], layout, (axis,), names[0])]
        require_finite(masses[1:], "The table", signed=False)
        masses.flags.writeable, shared = False, vars(histograms[0])
        for row, name in zip(masses[1:], names[1:], strict=True):
            histograms.append(histogram := object.__new__(cls))
            object.__setattr__(histogram, "__dict__", {**shared, "masses": row, "name": name})
        return tuple(histograms)

    @property
    def shape(self) -> Shape:
        return self.masses.shape

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def with_masses(self, masses: ArrayLike) -> "Histogram":
        """Other masses, flat or shaped, on the same bins."""
        return replace(self, masses=np.reshape(as_masses(masses, "masses"), self.shape))

    def has_bins_of(self, other: "Histogram") -> bool:
        return (self.layout, self.shape) == (other.layout, other.shape) and all(
            np.array_equal(ours.positions, theirs.positions) and ours.labels == theirs.labels
            for ours, theirs in zip(self.axes, other.axes, strict=True)
        )

    def ground_to(self, other: ArrayLike) -> Ground:
        """The ground distance from these bins, which the EMDs use when they are given none."""
        from explorer.data.scenario import Scenario  # which builds on this module

        return Scenario(self, other if isinstance(other, Histogram) else self).ground

    def bin_name(self, index: int) -> str:
        """The label, position or grid coordinates of a bin, by flat index."""
        return self.axes[0].label(index) if len(self.axes) == 1 else index_name(index, self.shape)

    def require_suited_to(self, distance: Distance) -> None:
        """Raise UndefinedDistance if the distance would mean nothing on such bins."""
        if self.layout == "color_image" and distance.needs != "ground":
            raise UndefinedDistance("A colour image differs in its bins, which only EMD can see.")
        if self.layout in UNORDERED and distance.family is Family.CUMULATIVE:
            raise UndefinedDistance("It needs bins in one order, from a first to a last.")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.array(self.masses, dtype=dtype, copy=copy)
