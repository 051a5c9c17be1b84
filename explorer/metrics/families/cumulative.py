"""Distances between the running totals of ordered bins."""

import math

from explorer.metrics.catalogue import Axiom, Family, bin_to_bin
from explorer.metrics.families.minkowski import absolute_difference
from explorer.metrics.recipe import Recipe
from explorer.metrics.views import Cumulative


@bin_to_bin(
    title="Cha-Srihari",
    family=Family.CUMULATIVE,
    formula=r"\sum_i \Big|\sum_{j \le i} (P_j - Q_j)\Big|",
    source="Cha and Srihari, Pattern Recognition 35, 2002",
    axioms=Axiom.METRIC,
    units="bins",
    scales_input=True,
    namesakes={"SciPy": "`stats.wasserstein_distance(range(n), range(n), p, q)` is the same."},
)
def cha_srihari() -> Recipe:
    """The area between the two cumulative curves: EMD on a line with bins 1 apart.

    >>> cha_srihari([3, 1, 0, 0], [0, 0, 1, 3])
    2.5
    """
    return Recipe(absolute_difference, Cumulative())


@bin_to_bin(
    title="Kolmogorov-Smirnov",
    family=Family.CUMULATIVE,
    formula=r"\max_i \Big|\sum_{j \le i} (P_j - Q_j)\Big|",
    source="The two-sample statistic of Kolmogorov and Smirnov",
    axioms=Axiom.METRIC,
    range=(0, 1),
    scales_input=True,
    namesakes={"SciPy": "`stats.ks_2samp` takes the samples, not their counts."},
    featured=True,
)
def kolmogorov_smirnov() -> Recipe:
    """The widest gap between the two cumulative curves.

    >>> kolmogorov_smirnov([3, 1, 0], [0, 1, 3])
    0.75
    """
    return Recipe(absolute_difference, Cumulative(), order=math.inf)
