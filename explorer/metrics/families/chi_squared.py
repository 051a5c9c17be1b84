"""Squared differences divided by the size of the bin, which tames large bins."""

from explorer.metrics.arrays import Floats
from explorer.metrics.catalogue import Axiom, Family, bin_to_bin
from explorer.metrics.families.sources import CHA, DEZA, TUTORIAL
from explorer.metrics.recipe import Recipe
from explorer.metrics.terms import contrast, ratio


def symmetric_term(p: Floats, q: Floats, d: Floats) -> Floats:
    return d * contrast(p, q, d)


@bin_to_bin(
    title="χ²",
    family=Family.CHI_SQUARED,
    formula=r"\frac12 \sum_i \frac{(P_i - Q_i)^2}{P_i + Q_i}",
    source=TUTORIAL,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    proviso="Its square root is a metric.",
    units="mass",
    namesakes={
        "OpenCV": "`HISTCMP_CHISQR_ALT` is 4 times this.",
        "scikit-learn": "`additive_chi2_kernel` is -2 times this.",
    },
    featured=True,
)
def chi_squared() -> Recipe:
    """The tutorial's χ²: a difference counts for less in a large bin than in a small one.

    >>> chi_squared([3, 1], [1, 3])
    1.0
    """
    return Recipe(symmetric_term, factor=0.5, degree=1)


@bin_to_bin(
    title="Squared χ²",
    family=Family.CHI_SQUARED,
    formula=r"\sum_i \frac{(P_i - Q_i)^2}{P_i + Q_i}",
    source=DEZA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    proviso="Its square root is a metric.",
    units="mass",
    aliases=("squared_chi",),
)
def squared_chi_squared() -> Recipe:
    """Twice the tutorial's χ², also known as triangular discrimination.

    >>> squared_chi_squared([3, 1], [1, 3])
    2.0
    """
    return Recipe(symmetric_term, degree=1)


@bin_to_bin(
    title="Pearson χ²",
    family=Family.CHI_SQUARED,
    formula=r"\sum_i \frac{(P_i - Q_i)^2}{Q_i}",
    source=DEZA,
    axioms=Axiom.DIVERGENCE,
    units="mass",
    aliases=("pearson",),
    namesakes={
        "SciPy": "`stats.chisquare(p, q).statistic` is the same, and needs equal totals.",
        "philentropy": "`pearson` is the same where Q has no empty bin.",
    },
)
def pearson_chi_squared() -> Recipe:
    """The goodness-of-fit statistic, with P observed and Q expected.

    >>> pearson_chi_squared([3, 1], [2, 2])
    1.0
    """
    return Recipe(lambda p, q, d: d * ratio(d, q))


@bin_to_bin(
    title="Neyman χ²",
    family=Family.CHI_SQUARED,
    formula=r"\sum_i \frac{(P_i - Q_i)^2}{P_i}",
    source=DEZA,
    axioms=Axiom.DIVERGENCE,
    units="mass",
    aliases=("neyman",),
    namesakes={
        "OpenCV": "`HISTCMP_CHISQR` is this without the bins where P is empty.",
        "philentropy": "`neyman` is the same where P has no empty bin.",
    },
)
def neyman_chi_squared() -> Recipe:
    """Pearson's χ² with the roles swapped: divided by P.

    >>> neyman_chi_squared([2, 2], [3, 1])
    1.0
    """
    return Recipe(lambda p, q, d: d * ratio(d, p))


@bin_to_bin(
    title="Probabilistic symmetric χ²",
    family=Family.CHI_SQUARED,
    formula=r"2 \sum_i \frac{(P_i - Q_i)^2}{P_i + Q_i}",
    source=CHA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    proviso="Its square root is a metric.",
    units="mass",
    aliases=("prob_symm",),
    namesakes={"OpenCV": "`HISTCMP_CHISQR_ALT` is the same."},
)
def probabilistic_symmetric_chi_squared() -> Recipe:
    """Four times the tutorial's χ², which brings it close to Pearson's when P is close to Q.

    >>> probabilistic_symmetric_chi_squared([3, 1], [1, 3])
    4.0
    """
    return Recipe(symmetric_term, factor=2.0, degree=1)


@bin_to_bin(
    title="Additive symmetric χ²",
    family=Family.CHI_SQUARED,
    formula=r"\sum_i \frac{(P_i - Q_i)^2 (P_i + Q_i)}{P_i Q_i}",
    source=CHA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    units="mass",
    aliases=("additive_symm",),
    namesakes={"philentropy": "`additive_symm` leaves out the bins where either is empty."},
)
def additive_symmetric_chi_squared() -> Recipe:
    """Pearson's and Neyman's χ², added up.

    >>> additive_symmetric_chi_squared([2, 1], [1, 2])
    3.0
    """
    return Recipe(lambda p, q, d: d * (ratio(d, p) + ratio(d, q)))


@bin_to_bin(
    title="Clark",
    family=Family.CHI_SQUARED,
    formula=r"\sqrt{\sum_i \Big(\frac{P_i - Q_i}{P_i + Q_i}\Big)^2}",
    source=CHA,
    axioms=Axiom.METRIC,
)
def clark() -> Recipe:
    """The Euclidean counterpart of the Canberra distance.

    >>> clark([3, 0], [1, 0])
    0.5
    """
    return Recipe(contrast, order=2, degree=0)


@bin_to_bin(
    title="Divergence",
    family=Family.CHI_SQUARED,
    formula=r"2 \sum_i \frac{(P_i - Q_i)^2}{(P_i + Q_i)^2}",
    source=CHA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    proviso="Its square root is a metric.",
)
def divergence() -> Recipe:
    """Twice the square of Clark's distance.

    >>> divergence([3, 0], [1, 0])
    0.5
    """
    return Recipe(lambda p, q, d: contrast(p, q, d) ** 2, factor=2.0, degree=0)
