"""Distances between the square roots of the masses."""

import math

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.catalogue import Axiom, Family, bin_to_bin
from explorer.metrics.families.sources import CHA, DEZA
from explorer.metrics.recipe import Recipe
from explorer.metrics.terms import root_difference
from explorer.metrics.views import PROPORTIONS


def geometric_mean(p: Floats, q: Floats, d: Floats) -> Floats:
    return np.sqrt(p) * np.sqrt(q)


@bin_to_bin(
    title="Hellinger",
    family=Family.FIDELITY,
    formula=r"2\sqrt{1 - \sum_i \sqrt{P_i Q_i}}",
    source=DEZA,
    axioms=Axiom.METRIC,
    range=(0, 2),
    scales_input=True,
    namesakes={
        "OpenCV": "`HISTCMP_HELLINGER` and `HISTCMP_BHATTACHARYYA` are both half of this.",
    },
    featured=True,
)
def hellinger() -> Recipe:
    """The Euclidean distance between the roots of the proportions, scaled to end at 2.

    >>> round(hellinger([1, 0], [0, 1]), 12)
    2.0
    """
    return Recipe(root_difference, PROPORTIONS, order=2, factor=math.sqrt(2), ceiling=2.0)


@bin_to_bin(
    title="Bhattacharyya",
    family=Family.FIDELITY,
    formula=r"-\ln \sum_i \sqrt{P_i Q_i}",
    source="Bhattacharyya, Bulletin of the Calcutta Mathematical Society 35, 1943",
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    units="nats",
    scales_input=True,
    namesakes={
        "OpenCV": "`HISTCMP_BHATTACHARYYA` is another distance: sqrt(1 - exp(-this)).",
        "philentropy": '`bhattacharyya` is the same with `unit="log"`.',
    },
)
def bhattacharyya() -> Recipe:
    """Minus the logarithm of the overlap; infinite when no bin has mass in both.

    >>> round(bhattacharyya([1, 1, 0], [0, 1, 1]), 6)
    0.693147
    """
    # With overlap B, this is log(1 + (1 - B) / B), which is accurate both near B = 1 and B = 0.
    return Recipe(
        lambda p, q, d: 0.5 * root_difference(p, q, d) ** 2,
        PROPORTIONS,
        over=geometric_mean,
        finish=np.log1p,
    )


@bin_to_bin(
    title="Squared chord",
    family=Family.FIDELITY,
    formula=r"\sum_i (\sqrt{P_i} - \sqrt{Q_i})^2",
    source=DEZA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    proviso="Its square root, Matusita's distance, is a metric.",
    units="mass",
)
def squared_chord() -> Recipe:
    """The squared Euclidean distance between the roots of the masses.

    >>> squared_chord([9, 0], [1, 4])
    8.0
    """
    return Recipe(lambda p, q, d: root_difference(p, q, d) ** 2)


@bin_to_bin(
    title="Matusita",
    family=Family.FIDELITY,
    formula=r"\sqrt{\sum_i (\sqrt{P_i} - \sqrt{Q_i})^2}",
    source="Matusita, Annals of Mathematical Statistics 26, 1955",
    axioms=Axiom.METRIC,
    units="√mass",
    namesakes={"philentropy": "`matusita` is the same on unit masses."},
)
def matusita() -> Recipe:
    """The Euclidean distance between the roots of the masses.

    >>> matusita([9, 0], [0, 16])
    5.0
    """
    return Recipe(root_difference, order=2)


@bin_to_bin(
    title="Fidelity",
    family=Family.FIDELITY,
    formula=r"\sum_i \sqrt{P_i Q_i}",
    source=CHA,
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    range=(0, 1),
    scales_input=True,
    is_similarity=True,
    aliases=("bhattacharyya_coefficient",),
)
def fidelity() -> Recipe:
    """A similarity: the overlap behind Hellinger's and Bhattacharyya's distances.

    >>> round(fidelity([1, 1, 0], [0, 1, 1]), 12)
    0.5
    """
    return Recipe(geometric_mean, PROPORTIONS, ceiling=1.0)
