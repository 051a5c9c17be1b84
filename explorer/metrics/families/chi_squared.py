"""Squared differences divided by the size of the bin, which tames large bins."""

from explorer.metrics.arrays import Floats
from explorer.metrics.catalogue import Axiom, Family, bin_to_bin
from explorer.metrics.families.sources import DEZA, TUTORIAL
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
    namesakes={"philentropy": "`squared_chi` is the same."},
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
    namesakes={
        "SciPy": "`stats.chisquare(p, q).statistic` is the same.",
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
