"""Measures of the mass that two histograms share, or do not."""

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.catalogue import Axiom, Family, bin_to_bin
from explorer.metrics.families.minkowski import absolute_difference
from explorer.metrics.families.sources import CHA
from explorer.metrics.recipe import Recipe
from explorer.metrics.views import PROPORTIONS


def smaller(p: Floats, q: Floats, d: Floats) -> Floats:
    return np.minimum(p, q)


def larger(p: Floats, q: Floats, d: Floats) -> Floats:
    return np.maximum(p, q)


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
    return Recipe(lambda p, q, d: 0.5 * np.abs(d), PROPORTIONS, ceiling=1.0)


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


@bin_to_bin(
    title="Intersection",
    family=Family.INTERSECTION,
    formula=r"\sum_i \min(P_i, Q_i)",
    source=CHA,
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    range=(0, 1),
    scales_input=True,
    is_similarity=True,
    namesakes={"OpenCV": "`HISTCMP_INTERSECT` is the same on unit masses."},
)
def intersection() -> Recipe:
    """A similarity: the share of the mass that is common to both.

    >>> intersection([3, 1, 0], [0, 1, 3])
    0.25
    """
    return Recipe(smaller, PROPORTIONS, ceiling=1.0)


@bin_to_bin(
    title="Motyka",
    family=Family.INTERSECTION,
    formula=r"\frac{\sum_i \max(P_i, Q_i)}{\sum_i (P_i + Q_i)}",
    source=CHA,
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY | Axiom.TRIANGLE,
    proviso="It is 1/2, not 0, from a histogram to itself.",
    range=(0.5, 1),
)
def motyka() -> Recipe:
    """Czekanowski's distance, moved to run from 1/2 to 1.

    >>> motyka([3, 1], [1, 3])
    0.75
    """
    return Recipe(
        absolute_difference, over=lambda p, q, d: p + q, finish=lambda x: 0.5 + 0.5 * x, degree=0
    )


@bin_to_bin(
    title="Soergel",
    family=Family.INTERSECTION,
    formula=r"\frac{\sum_i |P_i - Q_i|}{\sum_i \max(P_i, Q_i)}",
    source=CHA,
    axioms=Axiom.METRIC,
    range=(0, 1),
    aliases=("tanimoto",),
)
def soergel() -> Recipe:
    """The city-block distance as a share of the union: the weighted Jaccard distance of sets.

    >>> soergel([3, 1], [1, 1])
    0.5
    """
    return Recipe(absolute_difference, over=larger, degree=0)


@bin_to_bin(
    title="Ruzicka",
    family=Family.INTERSECTION,
    formula=r"\frac{\sum_i \min(P_i, Q_i)}{\sum_i \max(P_i, Q_i)}",
    source=CHA,
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    range=(0, 1),
    is_similarity=True,
)
def ruzicka() -> Recipe:
    """A similarity: intersection over union, which is one minus Soergel's distance.

    >>> ruzicka([3, 1], [0, 1])
    0.25
    """
    return Recipe(smaller, over=larger, degree=0)


@bin_to_bin(
    title="Kulczynski distance",
    family=Family.INTERSECTION,
    formula=r"\frac{\sum_i |P_i - Q_i|}{\sum_i \min(P_i, Q_i)}",
    source=CHA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    namesakes={"philentropy": "`kulczynski_d` counts 1e-5 as shared where a bin is empty."},
)
def kulczynski_d() -> Recipe:
    """The mass that is not shared over the mass that is; infinite when none is.

    >>> kulczynski_d([3, 1], [1, 3])
    2.0
    """
    return Recipe(absolute_difference, over=smaller, degree=0)


@bin_to_bin(
    title="Kulczynski similarity",
    family=Family.INTERSECTION,
    formula=r"\frac{\sum_i \min(P_i, Q_i)}{\sum_i |P_i - Q_i|}",
    source=CHA,
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    is_similarity=True,
)
def kulczynski_s() -> Recipe:
    """A similarity: one over Kulczynski's distance, so infinite for equal histograms.

    >>> kulczynski_s([3, 1], [1, 3])
    0.5
    """
    return Recipe(smaller, over=absolute_difference, degree=0)
