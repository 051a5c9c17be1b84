"""What a bin-to-bin distance sees of a histogram: its masses, their proportions, and so on."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.metrics.arrays import Floats, norm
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
        last = gap.size - 1 - np.argmax(pair.difference[::-1] != 0)
        gap[last:] = 0.0  # only rounding is left there
        return pair.with_masses(pair.p.cumsum(), pair.q.cumsum(), gap)


@dataclass(frozen=True)
class Direction(View):
    """Scaled to unit length, after taking away the mean if `centred`."""

    centred: bool = False

    def one(self, masses: Floats, name: str) -> Floats:
        if self.centred:
            masses = self._less_mean(unit_mass(self._lowered(masses, name), name))
        length = norm(masses, 2)
        if length == 0:
            raise UndefinedDistance(f"{name} is all zeros, so it has no direction.")
        if not 1e-290 < length < math.inf:
            return self.one(masses / masses.max(), name)
        return masses / length

    def pair(self, pair: Pair) -> Pair:
        pair = super().pair(pair)
        unit = Pair(self.one(pair.p, "P"), self.one(pair.q, "Q"), pair.shapes)
        if 1 - unit.p @ unit.q > NEARLY_EQUAL**2:
            return unit
        p, q = self._lowered(pair.p, "P"), self._lowered(pair.q, "Q")
        pair = (pair if p is pair.p and q is pair.q else Pair(p, q, pair.shapes)).scaled
        u, v, d = self._less_mean(pair.p), self._less_mean(pair.q), pair.difference
        u_length, v_length = math.sqrt(u @ u), math.sqrt(v @ v)
        longer_by = float(d @ (u + v)) / (u_length + v_length)
        return pair.with_masses(unit.p, unit.q, (d - v * (longer_by / v_length)) / u_length)

    def _lowered(self, masses: Floats, name: str) -> Floats:
        """Without a high floor, whose removal is exact and spares the mean a cancellation."""
        if not self.centred:
            return masses
        lowest, highest = masses.min(), masses.max()
        if lowest == highest:
            raise UndefinedDistance(f"{name} is the same in every bin, so it has no variance.")
        return masses - lowest if lowest > highest / 2 else masses

    def _less_mean(self, proportions: Floats) -> Floats:
        return proportions - 1 / proportions.size if self.centred else proportions


AS_GIVEN = View()
PROPORTIONS = Proportions()
