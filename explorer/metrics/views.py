"""What a bin-to-bin distance sees of a histogram: its masses, their proportions, and so on."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.metrics.arrays import (
    Floats,
    clear_tail,
    exact_difference,
    exact_product,
    exponent_of,
    norm,
)
from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.pair import NEARLY_EQUAL, Pair, squeezed, unit_mass


@dataclass(frozen=True)
class View:
    """The masses as given."""

    def one(self, masses: Floats, name: str) -> Floats:
        """One flat histogram on its own."""
        return masses

    def pair(self, pair: Pair) -> Pair:
        """The same for two, with a difference that keeps its digits when they nearly agree."""
        pair.shape  # noqa: B018  (raises unless both have the same bins)
        return pair


@dataclass(frozen=True)
class Proportions(View):
    """Scaled to unit mass, then with `smoothing` added to every bin and scaled again."""

    smoothing: float = 0.0

    def one(self, masses: Floats, name: str) -> Floats:
        return self._smoothed(unit_mass(masses, name))

    def pair(self, pair: Pair) -> Pair:
        pair = super().pair(pair).scaled
        if not self.smoothing:
            return pair
        difference = pair.difference / (1 + self.smoothing * pair.p.size)
        return pair.with_masses(self._smoothed(pair.p), self._smoothed(pair.q), difference)

    def _smoothed(self, masses: Floats) -> Floats:
        return (masses + self.smoothing) / (1 + self.smoothing * masses.size)


@dataclass(frozen=True)
class Cumulative(View):
    """The running total of the proportions."""

    def one(self, masses: Floats, name: str) -> Floats:
        return np.cumsum(unit_mass(masses, name))

    def pair(self, pair: Pair) -> Pair:
        if len(squeezed(pair.shape)) > 1:
            raise UndefinedDistance("It needs bins in one order, and these lie on a grid.")
        pair = pair.scaled
        gap = pair.difference.cumsum()
        clear_tail(gap, pair.difference)
        return pair.with_masses(pair.p.cumsum(), pair.q.cumsum(), gap)


@dataclass(frozen=True)
class Direction(View):
    """Scaled to unit length, after taking away the mean if `centred`."""

    centred: bool = False

    def one(self, masses: Floats, name: str) -> Floats:
        if self.centred:
            # Taking the floor away first spares the mean a cancellation.
            masses = masses - masses.min()
            if not masses.any():
                raise UndefinedDistance(f"{name} is the same in every bin, so it has no variance.")
            masses = unit_mass(masses, name) - 1 / masses.size
        length = norm(masses, 2)
        if length == 0:
            raise UndefinedDistance(f"{name} is all zeros, so it has no direction.")
        if not 1e-290 < length < math.inf:
            return Direction().one(masses / masses.max(), name)
        return masses / length

    def pair(self, pair: Pair) -> Pair:
        pair = super().pair(pair)
        p, q = pair.unscaled or (pair.p, pair.q)
        u, v = self.one(p, "P"), self.one(q, "Q")
        if 1 - u @ v > NEARLY_EQUAL**2:
            return Pair(u, v, pair.shapes)
        # Rounding in u and v would show in their difference. So the masses themselves are made to
        # agree in a high bin and, if centred, in a low one, and what is left is taken exactly.
        high = int(np.minimum(u, v).argmax())
        low = int(np.maximum(u, v).argmin()) if self.centred else None
        left = _left_over(p, q, high, low)
        u_rise, v_rise = (x[high] - (0.0 if low is None else x[low]) for x in (u, v))
        d = u_rise * (left - left.mean() if self.centred else left)  # u - length * v
        length = u_rise / v_rise
        return pair.with_masses(u, v, d - v * (d @ (u + length * v) / (1 + length)))

    def plain_cosine(self, pair: Pair) -> float:
        """The `cosine` of a pair."""
        p, q, bins = pair.p, pair.q, math.prod(pair.shape)
        totals = (float(np.add.reduce(p)), float(np.add.reduce(q))) if self.centred else (0.0, 0.0)
        return self.cosine(float(p.dot(p)), float(q.dot(q)), float(p.dot(q)), *totals, bins)

    def cosine(self, pp: float, qq: float, pq: float, p: float, q: float, bins: int) -> float:
        """From three inner products and two totals, or NaN if they overflow or digits cancel."""
        if not (1e-100 < pp < 1e100 and 1e-100 < qq < 1e100):
            return math.nan
        if self.centred:
            p_level, q_level = p * p / bins, q * q / bins
            if p_level > 0.9 * pp or q_level > 0.9 * qq:
                return math.nan
            pp, qq, pq = pp - p_level, qq - q_level, pq - p * q / bins
        cosine = pq / math.sqrt(pp * qq)
        return cosine if -0.99 < cosine < 0.99 else math.nan


def _left_over(p: Floats, q: Floats, high: int, low: int | None) -> Floats:
    """p - q, once each runs from 0 in bin `low` (or at no mass) to 1 in bin `high`."""
    (x, x_rest), (y, y_rest) = (
        exact_difference(masses, 0.0 if low is None else masses[low])
        for masses in (np.ldexp(p, -exponent_of(p)), np.ldexp(q, -exponent_of(q)))
    )
    (xy, xy_rest), (yx, yx_rest) = exact_product(x, y[high]), exact_product(y, x[high])
    rests = np.array([x_rest * y[high], x * y_rest[high], -y_rest * x[high], -y * x_rest[high]])
    cross = (xy - yx) + (xy_rest - yx_rest) + rests.sum(axis=0)
    cross[np.abs(cross) < 2.0**-50 * np.abs(rests).sum(axis=0)] = 0.0  # their rounding alone
    return np.asarray(cross / (x[high] * y[high]))


AS_GIVEN = View()
PROPORTIONS = Proportions()
