"""Two checked histograms, with what several distances would otherwise each work out."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from explorer.metrics.arrays import Floats, Indices, Shape, exact_product, exponent_of
from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.lazy import lazy
from explorer.metrics.masses import SPARSE, Entries, Masses, as_masses, read, read_sparse

__all__ = ["NEARLY_EQUAL", "Masses", "Pair", "as_masses", "squeezed", "unit_mass"]

# Closer than this in city-block distance, rounding in the scaled masses shows in their difference.
NEARLY_EQUAL = 2.0**-8
# Masses below this can be added up without overflow.
HUGE = 1e290
# Temporary arrays of so many bins stay in the processor's cache.
BLOCK_BINS = 2**13


def unit_mass(masses: Floats, name: str, at_most: float = math.inf) -> Floats:
    """`masses` divided by their total. Knowing that none is above `at_most` saves a pass."""
    if at_most > HUGE and masses.max() > HUGE:
        masses = np.ldexp(masses, -64)
    total = np.add.reduce(masses, axis=None)
    if total == 0:
        raise UndefinedDistance(f"{name} is all zeros, so it cannot be scaled to unit mass.")
    scaled: Floats = masses / total
    return scaled


@dataclass(eq=False)
class Pair:
    """Flat masses `p` and `q`. Nothing may write to them: they can be the caller's arrays."""

    p: Floats
    q: Floats
    shapes: tuple[Shape, Shape]
    #: Solutions by ground distance, so that the three EMDs and the plan share one solve.
    solved: dict[Hashable, Any] = field(default_factory=dict, repr=False)
    #: Gives the default ground, for histograms that know where their bins lie.
    own_ground: Callable[[], Any] | None = field(default=None, repr=False)

    @staticmethod
    def of(p: Masses, q: Masses) -> "Pair":
        if isinstance(p, SPARSE) and isinstance(q, SPARSE):
            return SparsePair(read_sparse(p, "p"), read_sparse(q, "q"))
        own_ground = partial(p.ground_to, q) if hasattr(p, "ground_to") else None
        (p, p_largest), (q, q_largest) = read(p, "p"), read(q, "q")
        pair = Pair(p.ravel(), q.ravel(), (p.shape, q.shape), own_ground=own_ground)
        known = vars(pair)
        known["largest"] = max(p_largest, q_largest)
        if p.shape == q.shape:
            known["shape"] = p.shape
        return pair

    @lazy
    def shape(self) -> Shape:
        """The shape of the bins that both share; a flat histogram takes the other's."""
        flat, full = sorted(self.shapes, key=lambda shape: len(squeezed(shape)))
        misshapen = len(squeezed(flat)) > 1 and squeezed(flat) != squeezed(full)
        if misshapen or math.prod(flat) != math.prod(full):
            raise ValueError(
                f"p has shape {self.shapes[0]} but q has shape {self.shapes[1]}; "
                "they must have the same bins."
            )
        return full

    @lazy
    def difference(self) -> Floats:
        """p - q. Use this, never a subtraction of your own: scaled pairs keep more digits here."""
        return self.p - self.q.reshape(math.prod(self.shape))

    def blocks(self) -> Iterator[tuple[Floats, Floats, Floats]]:
        """p, q and their difference, a few thousand bins at a time."""
        known = vars(self).get("difference")
        for first in range(0, self.p.size, BLOCK_BINS):
            bins = slice(first, first + BLOCK_BINS)
            p, q = self.p[bins], self.q[bins]
            yield p, q, p - q if known is None else known[bins]

    @lazy
    def largest(self) -> float:
        """The largest mass in either."""
        return float(max(self.p.max(), self.q.max()))

    @lazy
    def surplus(self) -> float:
        """P's total less Q's, without the cancellation of subtracting two totals."""
        parts = self.p - self.q if self.p.size == self.q.size else np.concatenate([self.p, -self.q])
        room = 2.0**32 if self.largest > HUGE else 1.0  # for the sums on the way
        parts /= room
        rough = float(parts.sum())
        is_safe = abs(rough) > NEARLY_EQUAL * np.abs(parts).sum()
        return room * (rough if is_safe else math.fsum(parts.data))

    @lazy
    def filled(self) -> Indices:
        """The bins where either has mass, in order."""
        return np.flatnonzero((self.p > 0) | (self.q > 0))

    @property
    def where_filled(self) -> tuple[Floats, Floats, Floats]:
        """p, q and their difference in the `filled` bins alone."""
        p, q, known = self.p[self.filled], self.q[self.filled], vars(self).get("difference")
        return p, q, p - q if known is None else known[self.filled]

    @property
    def scaled(self) -> "Pair":
        """Both scaled to unit mass."""
        return self if "is_scaled" in vars(self) else self._scaled

    @lazy
    def _scaled(self) -> "Pair":
        p, q = unit_mass(self.p, "P", self.largest), unit_mass(self.q, "Q", self.largest)
        pair = Pair(p, q, self.shapes)
        vars(pair).update(surplus=0.0, is_scaled=True)
        if p.size == q.size and _are_nearly_equal(p, q):
            vars(pair)["difference"] = _scaled_difference(self.p, self.q)
        return pair

    def with_masses(self, p: Floats, q: Floats, difference: Floats) -> "Pair":
        """Other values on the same bins, whose difference is known better than by subtraction."""
        pair = Pair(p, q, self.shapes)
        vars(pair)["difference"] = difference
        return pair

    def shifted(self, exponent: int) -> "Pair":
        """Both times 2**exponent."""
        return self.with_masses(*(np.ldexp(x, exponent) for x in (self.p, self.q, self.difference)))


class SparsePair(Pair):
    """A pair read from sparse arrays, whose empty bins are written out only if they are needed."""

    _entries: tuple[Entries, Entries]

    def __init__(self, p: Entries, q: Entries) -> None:
        # Sorting is several times quicker than NumPy's union.
        bins = np.sort(np.concatenate([p.bins, q.bins]))
        filled = bins[np.diff(bins, prepend=-1) > 0]
        vars(self).update(shapes=(p.shape, q.shape), solved={}, filled=filled, _entries=(p, q))

    @lazy
    def p(self) -> Floats:  # type: ignore[override]
        return self._entries[0].dense().ravel()

    @lazy
    def q(self) -> Floats:  # type: ignore[override]
        return self._entries[1].dense().ravel()

    @property
    def where_filled(self) -> tuple[Floats, Floats, Floats]:
        p, q = (entries.among(self.filled) for entries in self._entries)
        return p, q, p - q


def squeezed(shape: Shape) -> Shape:
    """`shape` without its axes of length one."""
    return tuple(length for length in shape if length != 1)


def _are_nearly_equal(p: Floats, q: Floats) -> bool:
    """For unit masses. Most pairs are told apart by one bin, or else by their first block."""
    peak, gap = p[:BLOCK_BINS].argmax(), 0.0
    if abs(p[peak] - q[peak]) >= NEARLY_EQUAL:
        return False
    for first in range(0, p.size, BLOCK_BINS):
        bins = slice(first, first + BLOCK_BINS)
        gap += np.add.reduce(np.abs(p[bins] - q[bins]))
        if gap >= NEARLY_EQUAL:
            return False
    return True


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
