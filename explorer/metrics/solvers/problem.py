"""What is left of a transport problem once the mass that need not move is set aside."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.metrics.arrays import Floats, Indices, times_power_of_two
from explorer.metrics.ground import Ground
from explorer.metrics.lazy import lazy
from explorer.metrics.pair import Pair

#: From which bins, to which bins, and how much.
Moves = tuple[Indices, Indices, Floats]

# Totals that differ by less than this share of the mass in play differ only by rounding.
ROUNDING = 2.0**-46


@dataclass(frozen=True, eq=False)
class Problem:
    """Whole numbers of units to `give` from P's bins and to `take` into Q's.

    Whole numbers add up without rounding, so a solver's flows are exact, and its absolute
    tolerances mean the same whatever the scale of the masses.
    """

    ground: Ground
    #: P's and Q's masses as given.
    p: Floats
    q: Floats
    give: Floats
    take: Floats
    #: What `give` has more than `take`.
    surplus: float
    #: One unit is 2**exponent of mass.
    exponent: int

    @classmethod
    def of(cls, pair: Pair, ground: Ground, transit_nodes: int = 0) -> "Problem":
        """The problem for a network in which so many nodes pass mass on."""
        heavier = heavier_side(pair)
        if ground.space.has_zero_diagonal:
            give = np.maximum(pair.difference, 0.0)
            take = give - pair.difference
        else:
            give, take = pair.p, pair.q
        # No bin need handle more than all that moves. Leaving the rest out keeps the digits of
        # a small difference between large masses.
        ample = 2 * float((take if heavier >= 0 else give).sum())
        if heavier:
            give, take = np.minimum(give, ample), np.minimum(take, ample)
        total = float((give if heavier > 0 else take).sum()) if heavier else ample / 2
        # Unless the ground is a metric, a relay through a bin's shared mass can be cheaper.
        relays = ground.space.has_zero_diagonal and not ground.space.has_no_shortcuts
        shared = np.minimum(np.minimum(pair.p, pair.q), ample) if relays else None

        crowd = 1 + transit_nodes + (0 if shared is None else float(shared.sum()) / (total or 1))
        exponent = math.frexp(total)[1] - _bits(give.size + take.size + 2 * transit_nodes, crowd)
        give, take = np.rint(np.ldexp(give, -exponent)), np.rint(np.ldexp(take, -exponent))
        surplus = float(give.sum() - take.sum())
        if surplus and surplus * heavier <= 0:
            give[give.argmax()] -= surplus
            surplus = 0.0
        if shared is not None:
            shared = np.rint(np.ldexp(shared, -exponent))
            give, take = give + shared, take + shared
        return cls(ground, pair.p, pair.q, give, take, surplus, exponent)

    @lazy
    def sources(self) -> Indices:
        return self.give.nonzero()[0]

    @lazy
    def sinks(self) -> Indices:
        return self.take.nonzero()[0]

    @property
    def pairs(self) -> int:
        """How many ways there are to go from a bin that gives to a bin that takes."""
        return self.sources.size * self.sinks.size

    def work(self, amounts: Floats, costs: Floats) -> float:
        """The work of moving so many units at these costs."""
        return times_power_of_two(float((amounts * 2.0**-64) @ costs), self.exponent + 64)


def heavier_side(pair: Pair) -> int:
    """1 if P is heavier, -1 if Q is, and 0 if their totals are equal but for rounding."""
    if not pair.surplus:
        return 0
    in_play = np.abs(pair.difference) if pair.p.size == pair.q.size else pair.p
    if abs(pair.surplus) <= (ROUNDING * in_play).sum():
        return 0
    return 1 if pair.surplus > 0 else -1


def match_in_order(give: Floats, take: Floats) -> Moves:
    """The first of one to the first of the other, and so on while both last.

    Each step goes on to the next giver or the next taker, so some steps move nothing.

    >>> [part.tolist() for part in match_in_order(np.array([3.0, 1.0]), np.array([2.0, 2.0]))]
    [[0, 0, 1], [0, 1, 1], [2.0, 1.0, 1.0]]
    """
    given, taken = give.cumsum(), take.cumsum()
    end = min(given[-1], taken[-1])
    cuts = np.concatenate([given[:-1], taken[:-1]])
    order = cuts.argsort(kind="stable")  # two sorted runs: merged in linear time
    givers = np.zeros(cuts.size + 1, dtype=np.intp)
    np.cumsum(order < give.size - 1, out=givers[1:])
    marks = np.concatenate([[0.0], np.minimum(cuts[order], end), [end]])
    return givers, np.arange(givers.size) - givers, marks[1:] - marks[:-1]


def joined(*parts: Moves) -> Moves:
    sources, targets, amounts = (np.concatenate(column) for column in zip(*parts, strict=True))
    return sources, targets, amounts


def _bits(nodes: int, crowd: float) -> int:
    """The binary digits for the mass that moves, if all nodes hold `crowd` times as much.

    POT adds up the nodes' masses in floating point and wants 0 to within 2**22 units.
    """
    return min(50, 75 - math.ceil(math.log2(nodes * crowd)))
