"""Two checked histograms, with what several distances would otherwise each work out."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from explorer.metrics.arrays import (
    Floats,
    Indices,
    Shape,
    as_floats,
    exact_product,
    exponent_of,
    require_finite,
)
from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.limits import MAX_BINS, require_at_most

Masses: TypeAlias = ArrayLike | sparse.sparray | sparse.spmatrix

# Closer than this in city-block distance, rounding in the scaled masses shows in their difference.
NEARLY_EQUAL = 2.0**-8


def as_masses(histogram: Masses, name: str) -> Floats:
    """A histogram as a dense float64 array, or a ValueError that names the bad bin."""
    return _read(histogram, name)[0]


def unit_mass(masses: Floats, name: str) -> Floats:
    """`masses` divided by their total."""
    with np.errstate(over="ignore"):
        total = masses.sum()
    if total == 0:
        raise UndefinedDistance(f"{name} is all zeros, so it cannot be scaled to unit mass.")
    if total == math.inf:
        return unit_mass(masses / masses.max(), name)
    scaled: Floats = masses / total
    return scaled


@dataclass(frozen=True, eq=False)
class Pair:
    """Flat masses `p` and `q`. Nothing may write to them: they can be the caller's arrays."""

    p: Floats
    q: Floats
    shapes: tuple[Shape, Shape]
    #: Solutions by ground distance, so that the three EMDs and the plan share one solve.
    solved: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, p: Masses, q: Masses) -> Self:
        (p, p_stored), (q, q_stored) = _read(p, "p"), _read(q, "q")
        pair = cls(p.ravel(), q.ravel(), (p.shape, q.shape))
        if p_stored is not None and q_stored is not None:
            vars(pair)["filled"] = np.union1d(p_stored, q_stored)
        return pair

    @cached_property
    def shape(self) -> Shape:
        """The shape of the bins that both share; a flat histogram takes the other's."""
        flat, full = sorted(self.shapes, key=lambda shape: len(squeezed(shape)))
        if self.p.size != self.q.size or (len(squeezed(flat)) > 1 and flat != full):
            raise ValueError(
                f"p has shape {self.shapes[0]} but q has shape {self.shapes[1]}; "
                "they must have the same bins."
            )
        return full

    @cached_property
    def difference(self) -> Floats:
        """p - q. Use this, never a subtraction of your own: scaled pairs keep more digits here."""
        return self.p - self.q.reshape(math.prod(self.shape))

    @cached_property
    def surplus(self) -> float:
        """P's total less Q's, without the cancellation of subtracting two totals."""
        parts = self.difference if self.p.size == self.q.size else np.concatenate([self.p, -self.q])
        rough = float(parts.sum())
        return rough if abs(rough) > NEARLY_EQUAL * np.abs(parts).sum() else math.fsum(parts.data)

    @cached_property
    def filled(self) -> Indices:
        """The bins where either has mass, in order."""
        return np.flatnonzero((self.p > 0) | (self.q > 0))

    @property
    def difference_where_filled(self) -> Floats:
        """`difference[filled]`, without a pass over the empty bins of sparse input."""
        if "difference" in vars(self):
            return self.difference[self.filled]
        return self.p[self.filled] - self.q[self.filled]

    @cached_property
    def scaled(self) -> "Pair":
        """Both scaled to unit mass."""
        if "is_scaled" in vars(self):
            return self
        pair = Pair(unit_mass(self.p, "P"), unit_mass(self.q, "Q"), self.shapes)
        vars(pair).update(surplus=0.0, is_scaled=True)
        if self.p.size == self.q.size:
            difference = pair.p - pair.q
            if np.abs(difference).sum() < NEARLY_EQUAL:
                difference = _scaled_difference(self.p, self.q)
            vars(pair)["difference"] = difference
        return pair

    def with_masses(self, p: Floats, q: Floats, difference: Floats) -> "Pair":
        """Other values on the same bins, whose difference is known better than by subtraction."""
        pair = Pair(p, q, self.shapes)
        vars(pair)["difference"] = difference
        return pair

    def shifted(self, exponent: int) -> "Pair":
        """Both times 2**exponent."""
        return self.with_masses(*(np.ldexp(x, exponent) for x in (self.p, self.q, self.difference)))


def squeezed(shape: Shape) -> Shape:
    """`shape` without its axes of length one."""
    return tuple(length for length in shape if length != 1)


def _read(histogram: Masses, name: str) -> tuple[Floats, Indices | None]:
    """The masses and, for sparse input, the bins that it stores."""
    if isinstance(histogram, sparse.sparray | sparse.spmatrix):
        entries = sparse.coo_array(histogram, dtype=np.float64)
        require_at_most(math.prod(entries.shape), MAX_BINS, f"bins in {name}")
        masses = entries.toarray()
        stored = np.ravel_multi_index(entries.coords, entries.shape)
        suspect = not np.all((entries.data >= 0) & (entries.data < math.inf))
    else:
        masses, stored, suspect = as_floats(histogram, name), None, True
        require_at_most(masses.size, MAX_BINS, f"bins in {name}")
    if masses.size == 0 or masses.ndim == 0:
        raise ValueError(f"{name} has no bins; it must be an array of at least one mass.")
    if suspect:
        require_finite(masses, name, signed=False, place="bin")
    return masses, stored


def _scaled_difference(p: Floats, q: Floats) -> Floats:
    """p / sum(p) - q / sum(q), to full relative accuracy however close the two are."""
    p, q = np.ldexp(p, -exponent_of(p)), np.ldexp(q, -exponent_of(q))
    p_total, q_total = float(p.sum()), float(q.sum())
    left, left_error = exact_product(p, q_total)
    right, right_error = exact_product(q, p_total)
    cross = (left - right) + (left_error - right_error)
    # The true differences add up to zero; what they add up to here is the totals' rounding.
    cross -= q * (cross.sum() / q_total)
    cross[np.abs(cross) < left * 2.0**-96] = 0.0
    return cross / (p_total * q_total)
