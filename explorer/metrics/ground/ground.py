"""A ground distance: a space of bins, perhaps saturated or cut off at a threshold."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from explorer.metrics.arrays import Floats, Indices, frozen, require_positive
from explorer.metrics.color.spaces import as_lab
from explorer.metrics.ground.colors import ColorImage, Colors, Perceptual
from explorer.metrics.ground.lattice import Lattice, checked_shape
from explorer.metrics.ground.points import Points
from explorer.metrics.ground.sift import Sift
from explorer.metrics.ground.space import Norm, Space, checked_norm
from explorer.metrics.ground.table import Categories, Table
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import MAX_DENSE_ENTRIES, require_at_most
from explorer.metrics.similarity import Matrix


@dataclass(frozen=True, eq=False, repr=False)
class Ground:
    """An immutable distance between bins that knows its structure, and so needs no matrix.

    >>> Ground.line(4).threshold(2).matrix()[0]
    array([0., 1., 2., 2.])
    """

    space: Space
    #: The saturations, in the order applied, and the ceiling on what comes out of them.
    sigmas: tuple[float, ...] = ()
    cap: float = math.inf

    @classmethod
    def line(
        cls, bins_or_positions: int | ArrayLike, norm: Norm = "l1", *, spacing: float = 1.0
    ) -> "Ground":
        """So many bins `spacing` apart, or bins at the given positions, in any order."""
        if isinstance(bins_or_positions, int | np.integer):
            return cls.grid((int(bins_or_positions),), norm, spacing=spacing)
        if np.ndim(bins_or_positions) != 1:
            raise ValueError("A line takes a whole number of bins, or a flat list of positions.")
        return cls.points(bins_or_positions, norm)

    @classmethod
    def circle(cls, bins: int, norm: Norm = "l1", *, spacing: float = 1.0) -> "Ground":
        """Bins on a ring, where the last is next to the first."""
        return cls.grid((bins,), norm, cyclic=(0,), spacing=spacing)

    @classmethod
    def grid(
        cls,
        shape: Sequence[int],
        norm: Norm = "l2",
        cyclic: Iterable[int] = (),
        *,
        spacing: float | Sequence[float] = 1.0,
    ) -> "Ground":
        """A grid of any dimension. `cyclic` lists the axes that wrap around."""
        return cls(Lattice.checked(shape, norm, spacing, cyclic))

    @classmethod
    def points(cls, coordinates: ArrayLike, norm: Norm = "l2") -> "Ground":
        """Bins at scattered points: a row of coordinates for each."""
        points = frozen(coordinates, "coordinates")
        if points.ndim not in (1, 2) or points.size == 0:
            raise ValueError(f"coordinates must have a row for each bin, not shape {points.shape}.")
        return cls(Points(points.reshape(len(points), -1), checked_norm(norm)))

    @classmethod
    def categories(cls, bins: int) -> "Ground":
        """Bins in no order: 0 from a bin to itself and 1 to any other."""
        return cls(Categories(*checked_shape((bins,))))

    @classmethod
    def from_matrix(cls, costs: ArrayLike) -> "Ground":
        """Any costs, with a row for each of P's bins and a column for each of Q's."""
        matrix = frozen(costs, "costs", signed=False)
        if matrix.ndim != 2 or matrix.size == 0:
            raise ValueError(f"costs must be a matrix, not of shape {matrix.shape}.")
        return cls(Table(matrix))

    @classmethod
    def sift(cls, shape: Sequence[int] = (4, 4, 8)) -> "Ground":
        """SIFT's bins: the Euclidean distance between cells plus the steps between orientations.

        >>> Ground.sift((4, 4, 8)).threshold(2).matrix()[0, :9]
        array([0., 1., 2., 2., 2., 2., 2., 1., 1.])
        """
        if len(lengths := checked_shape(shape)) != 3:
            raise ValueError(f"A SIFT shape is (rows, columns, orientations), not {shape}.")
        return cls(Sift(lengths))

    @classmethod
    def colors(cls, lab: ArrayLike) -> "Ground":
        """CIEDE2000, which is no metric, between bins that each have a CIELAB colour."""
        colors = as_lab(lab).reshape(-1, 3).copy()
        checked_shape((len(colors),))
        return cls(Colors(colors))

    @classmethod
    def color_image(cls, lab_p: ArrayLike, lab_q: ArrayLike) -> "Ground":
        """From each pixel of one CIELAB picture to each of another: pixels apart plus CIEDE2000."""
        return cls(ColorImage.checked(lab_p, lab_q))

    def threshold(self, t: float) -> "Ground":
        """min(d, t): beyond t, all bins are equally far apart."""
        if not t > 0:
            raise ValueError(f"The threshold must be above 0, not {t}.")
        return replace(self, cap=min(self.cap, float(t)))

    def saturate(self, sigma: float) -> "Ground":
        """1 - exp(-d / sigma): a smooth ceiling of 1."""
        sigma = require_positive(sigma, "sigma")
        cap = -math.expm1(-self.cap / sigma) if self.cap < math.inf else math.inf
        return replace(self, sigmas=(*self.sigmas, sigma), cap=cap)

    def cost_of(self, distances: ArrayLike) -> Floats:
        """What the space's own distances become under the saturation and the threshold."""
        costs = np.asarray(distances, dtype=np.float64)
        for sigma in self.sigmas:
            costs = -np.expm1(-costs / sigma)
        return np.minimum(costs, self.cap) if self.cap < math.inf else costs

    def between(self, sources: Indices, targets: Indices) -> Floats:
        """Costs between bins by flat index; the two arrays broadcast against each other."""
        return self.cost_of(self.space.between(sources, targets))

    @lazy
    def largest(self) -> float:
        """The largest cost between any two bins."""
        if isinstance(self.space, Perceptual) and self.reach < self.space.far:
            return self.cap
        return float(self.cost_of(self.space.largest))

    @property
    def is_thresholded(self) -> bool:
        """Whether some pair of bins is at the threshold."""
        return self.cap < math.inf and self.largest == self.cap

    @property
    def reach(self) -> float:
        """The space's own distance at which the cost meets the threshold."""
        reach = self.cap
        for sigma in reversed(self.sigmas):
            reach = -sigma * math.log1p(-reach) if reach < 1 else math.inf
        return reach

    @lazy
    def is_metric(self) -> bool:
        """Whether the costs keep all four axioms. Thresholds and saturations keep a metric one."""
        settled = self.space.is_metric or isinstance(self.space, Perceptual)
        if settled or not (self.sigmas or self.is_thresholded):
            return self.space.is_metric
        # They can also mend a space that is none: min(d², 2) on a line is min(d, 2).
        return Table(self.matrix()).is_metric

    @property
    def is_symmetric(self) -> bool:
        return self.space.is_symmetric

    def matrix(self) -> Floats:
        """The dense matrix of costs."""
        rows, columns = self.space.sizes
        advice = "A threshold makes it sparse."
        require_at_most(rows * columns, MAX_DENSE_ENTRIES, "entries in a dense matrix", advice)
        costs = np.empty((rows, columns))
        for first, block in self.space.blocks():
            costs[first : first + len(block)] = self.cost_of(block)
        return costs

    def below_threshold(self) -> tuple[Indices, Indices, Floats]:
        """The pairs of bins that cost less than the largest cost, and their costs."""
        radius = self.reach if self.is_thresholded else self.space.largest
        if isinstance(self.space, Perceptual):
            sources, targets, distances = self.space.within(radius)
            costs = self.cost_of(distances)
        else:
            sources, targets = self.space.near(min(radius, self.space.largest))
            costs = self.between(sources, targets)
        cheaper = costs < self.largest
        if cheaper.all():
            return sources, targets, costs
        return sources[cheaper], targets[cheaper], costs[cheaper]

    def similarity_of(self, costs: Floats, alpha: float | None = None) -> Floats:
        """The entries of `similarity` for these costs."""
        relative = costs / (self.largest or 1.0)
        if alpha is None:
            return 1 - relative
        return np.exp(-require_positive(alpha, "alpha") * relative)

    def similarity(self, alpha: float | None = None) -> Matrix:
        """1 - D / max D, sparse when thresholded; or with `alpha`, exp(-alpha D / max D).

        >>> Ground.line(3).similarity()[0]
        array([1. , 0.5, 0. ])
        """
        if alpha is not None or self.cap == math.inf:
            return self.similarity_of(self.matrix(), alpha)
        if self.largest == 0:
            return sparse.csr_array(np.ones(self.space.sizes))
        sources, targets, costs = self.below_threshold()
        entries = self.similarity_of(costs)
        return sparse.csr_array((entries, (sources, targets)), shape=self.space.sizes)

    def __repr__(self) -> str:
        parts = [repr(self.space), *(f"saturated at sigma {sigma:g}" for sigma in self.sigmas)]
        if self.cap < math.inf:
            parts.append(f"threshold {self.cap:g}")
        return f"<Ground: {', '.join(parts)}>"
