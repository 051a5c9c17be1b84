"""Two checked histograms, with what several distances would otherwise each work out."""

import math
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

import numpy as np

from explorer.metrics.arrays import Floats, Indices, Shape, exact_product, exponent_of, peak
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
    total = float(np.add.reduce(masses, axis=None))
    if total == 0:
        raise UndefinedDistance(f"{name} is all zeros, so it cannot be scaled to unit mass.")
    scaled: Floats = masses / total
    return scaled


class Pair:
    """Flat masses `p` and `q`. Nothing may write to them: they can be the caller's arrays."""

    #: Gives the default ground, for histograms that know where their bins lie.
    own_ground: Callable[[], Any] | None = None
    #: In a `scaled` pair, the masses that it was scaled from.
    unscaled: tuple[Floats, Floats] | None = None

    def __init__(self, p: Floats, q: Floats, shapes: tuple[Shape, Shape]) -> None:
        self.p, self.q, self.shapes = p, q, shapes
        if shapes[0] == shapes[1]:
            self.shape = shapes[0]

    @staticmethod
    def of(p: Masses, q: Masses) -> "Pair":
        if isinstance(p, SPARSE) and isinstance(q, SPARSE):
            return SparsePair(read_sparse(p, "p"), read_sparse(q, "q"))
        (first, p_largest), (second, q_largest) = read(p, "p"), read(q, "q")
        pair = Pair(first.ravel(), second.ravel(), (first.shape, second.shape))
        pair.largest = p_largest if p_largest > q_largest else q_largest
        if hasattr(p, "ground_to"):
            pair.own_ground = partial(p.ground_to, q)
        return pair

    @lazy
    def solved(self) -> dict[Hashable, Any]:
        """Solutions by ground distance, so that the three EMDs and the plan share one solve."""
        return {}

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

    def blocks(self) -> Iterable[tuple[Floats, Floats, Floats]]:
        """p, q and their difference, a few thousand bins at a time."""
        if self.p.size <= BLOCK_BINS:
            return (self._within(None),)
        firsts = range(0, self.p.size, BLOCK_BINS)
        return (self._within(slice(first, first + BLOCK_BINS)) for first in firsts)

    def _within(self, bins: slice | Indices | None) -> tuple[Floats, Floats, Floats]:
        p, q, known = self.p, self.q, self.__dict__.get("difference")
        if bins is not None:
            p, q, known = p[bins], q[bins], known if known is None else known[bins]
        return p, q, p - q if known is None else known

    @lazy
    def largest(self) -> float:
        """The largest mass in either."""
        return max(peak(self.p), peak(self.q))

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
        return self._within(self.filled)

    @property
    def scaled(self) -> "Pair":
        """Both scaled to unit mass."""
        return self if self.unscaled else self._scaled

    @lazy
    def _scaled(self) -> "Pair":
        p, q = unit_mass(self.p, "P", self.largest), unit_mass(self.q, "Q", self.largest)
        pair = Pair(p, q, self.shapes)
        pair.surplus, pair.unscaled = 0.0, (self.p, self.q)
        if p.size == q.size and _are_nearly_equal(p, q):
            pair.difference = _scaled_difference(self.p, self.q)
        return pair

    def with_masses(self, p: Floats, q: Floats, difference: Floats) -> "Pair":
        """Other values on the same bins, whose difference is known better than by subtraction."""
        pair = Pair(p, q, self.shapes)
        pair.difference = difference
        return pair

    def shifted(self, exponent: int) -> "Pair":
        """Both times 2**exponent."""
        return self.with_masses(*(np.ldexp(x, exponent) for x in (self.p, self.q, self.difference)))


class SparsePair(Pair):
    """A pair read from sparse arrays, whose empty bins are written out only if they are needed."""

    def __init__(self, p: Entries, q: Entries) -> None:
        # Sorting is several times quicker than NumPy's union.
        bins = np.sort(np.concatenate([p.bins, q.bins]))
        self.filled = bins[np.diff(bins, prepend=-1) > 0]
        self.shapes, self._entries = (p.shape, q.shape), (p, q)

    def __getattr__(self, name: str) -> Floats:
        """Reached by `p` and `q` until they have been written out."""
        if name not in ("p", "q"):
            raise AttributeError(name)
        self.p, self.q = (entries.dense().ravel() for entries in self._entries)
        return self.p if name == "p" else self.q

    @property
    def where_filled(self) -> tuple[Floats, Floats, Floats]:
        p, q = (entries.among(self.filled) for entries in self._entries)
        return p, q, p - q


def squeezed(shape: Shape) -> Shape:
    """`shape` without its axes of length one."""
    return tuple(length for length in shape if length != 1)


def _are_nearly_equal(p: Floats, q: Floats) -> bool:
    """For unit masses. Most pairs are told apart by one bin, or else by their first block."""
    fullest, gap = p[:BLOCK_BINS].argmax(), 0.0
    if abs(p.item(fullest) - q.item(fullest)) >= NEARLY_EQUAL:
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
