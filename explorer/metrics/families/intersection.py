"""Distances that count the mass which two histograms do not share."""

import numpy as np

from explorer.metrics.catalogue import Axiom, Family, bin_to_bin
from explorer.metrics.families.minkowski import absolute_difference
from explorer.metrics.recipe import Recipe
from explorer.metrics.views import PROPORTIONS


@bin_to_bin(
    title="Non-intersection",
    family=Family.INTERSECTION,
    formula=r"1 - \sum_i \min(P_i, Q_i)",
    source="Duda, Hart and Stork, Pattern Classification, 2000",
    axioms=Axiom.METRIC,
    range=(0, 1),
    scales_input=True,
    aliases=("total_variation",),
    namesakes={"OpenCV": "`HISTCMP_INTERSECT` on unit masses is 1 minus this."},
    featured=True,
)
def non_intersection() -> Recipe:
    """The share of the mass that is not common to both: half the city-block distance.

    >>> non_intersection([3, 1, 0], [0, 1, 3])
    0.75
    """
    return Recipe(lambda p, q, d: 0.5 * np.abs(d), PROPORTIONS)


@bin_to_bin(
    title="Czekanowski",
    family=Family.INTERSECTION,
    formula=r"\frac{\sum_i |P_i - Q_i|}{\sum_i (P_i + Q_i)}",
    source="Gordon, Classification, 1999",
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    proviso="On unit masses it is non-intersection, a metric.",
    range=(0, 1),
    aliases=("sorensen", "bray_curtis"),
    namesakes={"SciPy": "`braycurtis` is the same."},
)
def czekanowski() -> Recipe:
    """The city-block distance as a share of all the mass.

    >>> czekanowski([3, 1], [1, 3])
    0.5
    """
    return Recipe(absolute_difference, over=lambda p, q, d: p + q, degree=0)
