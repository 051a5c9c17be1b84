"""The arithmetic of a bin-to-bin distance: a term for each bin, a reduction and a last step."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.metrics.arrays import Floats, norm, peak, times_power_of_two
from explorer.metrics.pair import Pair
from explorer.metrics.terms import Term, ratio
from explorer.metrics.views import AS_GIVEN, Direction, View


@dataclass(frozen=True)
class Recipe:
    """factor * finish(reduce(term) / sum(over)), on the masses as `view` presents them.

    The one term gives the distance, each bin's share of it, and the all-pairs kernel.
    """

    term: Term
    view: View = AS_GIVEN
    #: The terms are added up (1), or reduced by the Minkowski norm of this order.
    order: float = 1
    over: Term | None = None
    finish: Callable[[Floats], Floats] | None = None
    factor: float = 1.0
    #: k in D(cP, cQ) = c^k D(P, Q), which lets huge and tiny masses be brought into range.
    degree: float | None = None
    #: The term as books print it, where `term` is a better-conditioned one with the same sum.
    printed: Term | None = None
    #: Whether the largest term is added once more to the sum of the terms.
    plus_largest: bool = False
    #: The end of the range, which rounding must not carry the result past.
    ceiling: float = math.inf
    #: For a `Direction`: the same result from the cosine, which is quicker where it is accurate.
    from_cosine: Callable[[float], float] | None = None

    @np.errstate(all="ignore")
    def evaluate(self, pair: Pair) -> float:
        if self.from_cosine and isinstance(self.view, Direction):
            quick = self.from_cosine(self.view.plain_cosine(pair))
            if not math.isnan(quick):
                return quick
        pair, shift = self._in_range(self.view.pair(pair))
        parts, divisor, largest = [], 0.0, 0.0
        for block in pair.blocks():
            terms = self.term(*block)
            parts.append(self._reduced(terms))
            if self.over:
                divisor += float(np.add.reduce(self.over(*block)))
            if self.plus_largest:
                largest = max(largest, peak(terms))
        total = self._reduced(np.array(parts)) if len(parts) > 1 else parts[0]
        value = self.finished(total + largest, divisor)
        return times_power_of_two(value, shift) if shift else value

    def finished(self, total: float, divisor: float) -> float:
        """The distance, from the reduced terms and the sum of `over`."""
        if self.over and total:
            total = total / divisor if divisor else total * math.inf
        value = self.factor * (float(self.finish(np.asarray(total))) if self.finish else total)
        return self.ceiling if value > self.ceiling else value

    def shares(self, pair: Pair) -> Floats:
        """Each bin's term. They add up to the distance if `is_additive`."""
        pair, shift = self._in_range(self.view.pair(pair))
        with np.errstate(all="ignore"):
            terms = (self.printed or self.term)(pair.p, pair.q, pair.difference)
            if self.over:
                terms = ratio(terms, self.over(pair.p, pair.q, pair.difference).sum())
            shares = (terms if self.order == 1 else np.abs(terms)) * self.factor * np.exp2(shift)
        return np.reshape(shares, pair.shape)

    @property
    def is_additive(self) -> bool:
        return self.order == 1 and self.finish is None and not self.plus_largest

    def _reduced(self, terms: Floats) -> float:
        return float(np.add.reduce(terms)) if self.order == 1 else norm(terms, self.order)

    def _in_range(self, pair: Pair) -> tuple[Pair, float]:
        """The pair rescaled if its terms could overflow, and the power of two that undoes it."""
        if self.degree is None:
            return pair, 0
        exponent = math.frexp(pair.largest)[1]
        # Quotients that ignore scale can hold squares. Other terms only need room for sums, and
        # scaling them further would lose small bins beside a huge one.
        if self.over and self.degree == 0:
            excess = exponent if abs(exponent) > 64 else 0
        else:
            excess = 32 if exponent > sys.float_info.max_exp - 32 else 0
        return (pair.shifted(-excess), excess * self.degree) if excess else (pair, 0)
