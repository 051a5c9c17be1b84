"""The kernel of every distance that is a recipe."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.metrics.arrays import Floats
from explorer.metrics.batch.kernel import Kernel, fitting, in_range
from explorer.metrics.batch.reduction import Reduction
from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.families.minkowski import absolute_difference
from explorer.metrics.pair import Pair
from explorer.metrics.recipe import Recipe
from explorer.metrics.views import AS_GIVEN, PROPORTIONS, Direction

# Rounding in scaled masses leaves about ten digits in a relative difference of this size.
NEAR = 2.0**-20
UNDERFLOWING = 1e-280


class BinToBin(Kernel):
    """The recipe's own term, reduction and last step, on many pairs at once."""

    def __init__(self, recipe: Recipe, entries: float) -> None:
        self.recipe = recipe
        self.total = Reduction(recipe.term, recipe.order, entries)
        self.over = Reduction(recipe.over, 1, entries) if recipe.over else None
        self.largest = Reduction(recipe.term, math.inf, entries) if recipe.plus_largest else None
        self.gap = None if recipe.view == AS_GIVEN else Reduction(absolute_difference, 1, entries)

    def side(self, bins: int) -> int:
        return fitting(bins)

    def features(self, masses: Floats) -> Floats:
        if self.recipe.view == AS_GIVEN:
            return in_range(masses)
        viewed = np.empty(masses.shape)
        for row, histogram in enumerate(masses):
            try:
                viewed[row] = self.recipe.view.one(histogram, "")
            except UndefinedDistance:
                viewed[row] = np.nan
        return viewed

    def compare(self, x: Floats, y: Floats) -> Floats:
        recipe = self.recipe
        values = self.total(x, y)
        if recipe.order not in (1, math.inf):
            values[(values < UNDERFLOWING) | (values == math.inf)] = np.nan
            values **= 1 / recipe.order
        if self.gap:
            is_gap = recipe.term is absolute_difference and recipe.order == 1
            near = NEAR * math.sqrt(x.shape[1]) * abs(x).sum(axis=1)[:, None]
            values[(values if is_gap else self.gap(x, y)) < near] = np.nan
        if self.largest:
            values += self.largest(x, y)
        if self.over:
            np.divide(values, self.over(x, y), out=values, where=values != 0)
        if recipe.finish:
            values = recipe.finish(values)
        if recipe.factor != 1 or recipe.ceiling < math.inf:
            values = np.minimum(recipe.factor * values, recipe.ceiling)
        values[self._unviewed(x)] = values[:, self._unviewed(y)] = np.nan
        return values

    def _unviewed(self, features: Floats) -> NDArray[np.bool_]:
        return np.isnan(features[:, 0])


class SparseBinToBin(BinToBin):
    """For recipes to which a bin that is empty in both histograms adds nothing."""

    takes_sparse = True

    def __init__(self, recipe: Recipe, entries: float) -> None:
        super().__init__(recipe, entries)
        self.zero_if_equal = recipe.evaluate(Pair.of([1, 2], [1, 2])) == 0

    @staticmethod
    def suits(recipe: Recipe) -> bool:
        empty = np.zeros(1)
        with np.errstate(all="ignore"):
            silent = not any(t(empty, empty, empty).any() for t in (recipe.term, recipe.over) if t)
        return silent and recipe.view in (AS_GIVEN, PROPORTIONS, Direction())

    def side(self, bins: int) -> int:
        reductions = filter(None, (self.total, self.over, self.largest, self.gap))
        return fitting(1 if all(each.compiles for each in reductions) else bins)

    def features(self, masses: Any) -> Any:
        viewed = masses.copy()
        for stored in np.split(viewed.data, viewed.indptr[1:-1]):
            if stored.size:
                stored[:] = super().features(stored[None])[0]
        return viewed

    def _unviewed(self, features: Any) -> NDArray[np.bool_]:
        totals = features.sum(axis=1)
        return np.asarray(np.isnan(totals) | (totals == 0))
