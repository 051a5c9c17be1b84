"""Distances that treat histograms as vectors and look at their inner product."""

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.catalogue import Axiom, Family, bin_to_bin
from explorer.metrics.families.minkowski import squared_difference
from explorer.metrics.families.sources import CHA
from explorer.metrics.recipe import Recipe
from explorer.metrics.terms import ratio
from explorer.metrics.views import Direction


def product(p: Floats, q: Floats, d: Floats) -> Floats:
    return p * q


@bin_to_bin(
    title="Cosine",
    family=Family.INNER_PRODUCT,
    formula=r"1 - \frac{\sum_i P_i Q_i}{\|P\|\,\|Q\|}",
    source=CHA,
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    proviso="It is 0 for any two histograms of the same shape, whatever their totals.",
    range=(0, 1),
    namesakes={
        "SciPy": "`cosine` is the same.",
        "philentropy": "`cosine` is the similarity, 1 minus this.",
    },
    featured=True,
)
def cosine() -> Recipe:
    """One minus the cosine of the angle between the two histograms.

    >>> round(cosine([1, 1, 0], [0, 1, 1]), 12)
    0.5
    """
    return Recipe(
        squared_difference,
        Direction(),
        factor=0.5,
        ceiling=1.0,
        from_cosine=lambda cosine: 1 - cosine,
    )


@bin_to_bin(
    title="Cosine similarity",
    family=Family.INNER_PRODUCT,
    formula=r"\frac{\sum_i P_i Q_i}{\|P\|\,\|Q\|}",
    source="Webb and Copsey, Statistical Pattern Recognition, 2011",
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    range=(0, 1),
    is_similarity=True,
    namesakes={"philentropy": "`cosine` is the same."},
)
def cosine_similarity() -> Recipe:
    """The cosine of the angle between the two histograms: 1 when they have the same shape.

    >>> cosine_similarity([1, 2], [2, 4])
    1.0
    """
    # The divisor is 1 but for rounding, and makes the result exactly 1 for equal shapes.
    return Recipe(product, Direction(), over=lambda p, q, d: p * q + 0.5 * d * d, from_cosine=float)


@bin_to_bin(
    title="Correlation",
    family=Family.INNER_PRODUCT,
    formula=r"1 - \frac{\sum_i (P_i - \bar P)(Q_i - \bar Q)}{\|P - \bar P\|\,\|Q - \bar Q\|}",
    source="Pearson's correlation coefficient",
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    range=(0, 2),
    namesakes={
        "SciPy": "`correlation` is the same.",
        "OpenCV": "`HISTCMP_CORREL` is r, 1 minus this.",
    },
)
def correlation() -> Recipe:
    """One minus the correlation r of the bins' masses.

    >>> round(correlation([1, 2, 3], [3, 2, 1]), 12)
    2.0
    """
    return Recipe(
        squared_difference,
        Direction(centred=True),
        factor=0.5,
        ceiling=2.0,
        from_cosine=lambda r: 1 - r,
    )


@bin_to_bin(
    title="Jaccard",
    family=Family.INNER_PRODUCT,
    formula=r"\frac{\sum_i (P_i - Q_i)^2}{\sum_i (P_i^2 + Q_i^2 - P_i Q_i)}",
    source=CHA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    range=(0, 1),
    namesakes={
        "SciPy": "`jaccard` is for sets; it agrees when every mass is 0 or 1.",
    },
)
def jaccard() -> Recipe:
    """The inner-product form of "what is not shared, over all there is".

    >>> jaccard([1, 1, 1, 0], [0, 1, 1, 1])
    0.5
    """
    return Recipe(squared_difference, over=lambda p, q, d: d * d + p * q, degree=0)


@bin_to_bin(
    title="Dice",
    family=Family.INNER_PRODUCT,
    formula=r"\frac{\sum_i (P_i - Q_i)^2}{\sum_i (P_i^2 + Q_i^2)}",
    source=CHA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    range=(0, 1),
    namesakes={
        "SciPy": "`dice` is for sets; it agrees when every mass is 0 or 1.",
    },
)
def dice() -> Recipe:
    """The squared Euclidean distance relative to the squared lengths.

    >>> dice([1, 1, 0], [0, 1, 1])
    0.5
    """
    return Recipe(squared_difference, over=lambda p, q, d: p * p + q * q, degree=0)


@bin_to_bin(
    title="Kumar-Hassebrook",
    family=Family.INNER_PRODUCT,
    formula=r"\frac{\sum_i P_i Q_i}{\sum_i (P_i^2 + Q_i^2 - P_i Q_i)}",
    source=CHA,
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    range=(0, 1),
    is_similarity=True,
    aliases=("hassebrook",),
)
def kumar_hassebrook() -> Recipe:
    """A similarity: one minus the Jaccard distance.

    >>> kumar_hassebrook([1, 1, 1, 0], [0, 1, 1, 1])
    0.5
    """
    return Recipe(product, over=lambda p, q, d: d * d + p * q, degree=0)


@bin_to_bin(
    title="Inner product",
    family=Family.INNER_PRODUCT,
    formula=r"\sum_i P_i Q_i",
    source=CHA,
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    units="mass²",
    is_similarity=True,
    namesakes={"scikit-learn": "`linear_kernel` is the same."},
)
def inner_product() -> Recipe:
    """A similarity that grows with the masses: P can be more like Q than like itself.

    >>> inner_product([1, 2], [3, 4])
    11.0
    """
    return Recipe(product)


@bin_to_bin(
    title="Harmonic mean",
    family=Family.INNER_PRODUCT,
    formula=r"2 \sum_i \frac{P_i Q_i}{P_i + Q_i}",
    source=CHA,
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    units="mass",
    is_similarity=True,
)
def harmonic_mean() -> Recipe:
    """A similarity: the harmonic means of all bins, added up. On unit masses it is 1 - χ².

    >>> harmonic_mean([3, 1], [1, 3])
    3.0
    """
    return Recipe(
        lambda p, q, d: np.minimum(p, q) * ratio(np.maximum(p, q), p + q), factor=2.0, degree=1
    )
