"""A bin-to-bin distance that is called again and again, and so becomes worth compiling.

NumPy takes a microsecond for each operation and a pass over memory for each check. The compiled
loop does it all at once. It answers NaN wherever the recipe would have to refuse the masses or
take special care of them, and the recipe then does.
"""

import math
from collections.abc import Callable

import numpy as np

from explorer.metrics.arrays import FLOAT, Floats
from explorer.metrics.compiled import WORTH_COMPILING
from explorer.metrics.compiled.tracing import powered, trace
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import MAX_BINS
from explorer.metrics.pair import NEARLY_EQUAL, Masses, Pair
from explorer.metrics.recipe import Recipe
from explorer.metrics.views import AS_GIVEN, PROPORTIONS, Direction

# Starting a NumPy operation takes as long as it does on so many bins.
CALL_BINS = 2000
# Tracing takes time too, so it waits until a term of this many operations would be worth compiling.
MOST_OPERATIONS = 100


class Repeated:
    """A recipe, with a count of the work that it has been asked for."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self._bins = recipe, 0
        self._scales = recipe.view == PROPORTIONS
        self._root = 1 / recipe.order if 1 < recipe.order < math.inf else None
        self._loop: Callable[[Floats, Floats], tuple[float, ...]] | None = None

    def distance(self, p: Masses, q: Masses) -> float:
        loop, pair = self._loop, None
        # The loop checks the masses, but trusts that they are as many floats on either side.
        if (
            loop
            and type(p) is type(q) is np.ndarray
            and p.dtype == q.dtype == FLOAT
            and p.shape == q.shape != ()
            and (bins := p.size) <= MAX_BINS
        ):
            sums = loop(p.ravel(), q.ravel())
        else:
            pair = Pair.of(p, q)
            bins = math.prod(pair.shape)
            if not loop:
                self._count(bins)
                return self.recipe.evaluate(pair)
            sums = loop(pair.p, pair.q)
        value = self._from_sums(sums, bins)
        return value if value == value else self.recipe.evaluate(pair or Pair.of(p, q))

    def _count(self, bins: int) -> None:
        self._bins += bins + CALL_BINS
        if self._bins * MOST_OPERATIONS <= WORTH_COMPILING:
            return
        if self._bins * self._source.count("\n") > WORTH_COMPILING:
            from explorer.metrics.compiled import loops

            self._loop = loops.for_one_pair(self._source, scales=self._scales)

    @lazy
    def _source(self) -> str:
        """The step of the loop, or nothing if this recipe has none."""
        recipe = self.recipe
        if (self._scales or recipe.view == AS_GIVEN or recipe.from_cosine) and recipe.order >= 1:
            return trace(self._step, "p", "q")
        return ""

    def _step(self, p: Floats, q: Floats) -> tuple[Floats | float, ...]:
        """Five values to add up over the bins, and one whose largest size is wanted."""
        recipe, d = self.recipe, p - q
        if recipe.from_cosine:
            return p * p, q * q, p * q, p, q, 0.0
        term, is_max = recipe.term(p, q, d), recipe.order == math.inf
        return (
            0.0 if is_max else powered(term, recipe.order),
            recipe.over(p, q, d) if recipe.over else 0.0,
            np.abs(d) if self._scales else p + q,
            0.0,
            0.0,
            term if is_max or recipe.plus_largest else 0.0,
        )

    def _from_sums(self, sums: tuple[float, ...], bins: int) -> float:
        recipe = self.recipe
        if recipe.from_cosine and isinstance(recipe.view, Direction):
            pp, qq, pq, p, q, _ = sums
            return recipe.from_cosine(recipe.view.cosine(pp, qq, pq, p, q, bins))
        total, over, mass, _, _, largest = sums  # for proportions, the mass that differs
        if not (NEARLY_EQUAL if self._scales else 2.0**-38) < mass < 2.0**64:
            return math.nan
        if self._root:
            total = total**self._root if 1e-280 < total < 1e308 else math.nan
        return recipe.finished(total + largest, over)
