"""Measures that join the ideas of two other families."""

import math

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.catalogue import Axiom, Family, bin_to_bin
from explorer.metrics.families.entropy import BASE, SMOOTHING, information
from explorer.metrics.families.fidelity import geometric_mean
from explorer.metrics.families.minkowski import absolute_difference
from explorer.metrics.families.sources import CHA
from explorer.metrics.recipe import Recipe
from explorer.metrics.terms import choose, contrast, ratio, times


def taneja_term(p: Floats, q: Floats, d: Floats) -> Floats:
    """With contrast x, the geometric mean is the arithmetic one times sqrt(1 - x²)."""
    y = contrast(p, q, d) ** 2
    apart = 2 * np.log(p + q) - np.log(2 * p) - np.log(2 * q)
    return 0.25 * times(p + q, choose(y < 0.5, -np.log1p(-y), apart))


def kumar_johnson_term(p: Floats, q: Floats, d: Floats) -> Floats:
    """Grouped so that no power leaves the range of floats unless the term does."""
    mean = geometric_mean(p, q, d)
    return (ratio(d, np.sqrt(mean)) * ratio(p + q, mean)) ** 2


@bin_to_bin(
    title="Taneja",
    family=Family.COMBINATION,
    formula=r"\sum_i \frac{P_i + Q_i}{2} \log \frac{P_i + Q_i}{2 \sqrt{P_i Q_i}}",
    source=CHA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    units="nats",
    scales_input=True,
    parameters=(BASE, SMOOTHING),
)
def taneja(*, base: float = math.e, smoothing: float = 0.0) -> Recipe:
    """The divergence of the bins' arithmetic means from their geometric means.

    >>> round(taneja([4, 1], [1, 4]), 6)  # ln 1.25
    0.223144
    """
    return information(taneja_term, base, smoothing)


@bin_to_bin(
    title="Kumar-Johnson",
    family=Family.COMBINATION,
    formula=r"\sum_i \frac{(P_i^2 - Q_i^2)^2}{2 (P_i Q_i)^{3/2}}",
    source=CHA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    units="mass",
)
def kumar_johnson() -> Recipe:
    """A symmetric χ² weighted by the arithmetic mean over the geometric one.

    >>> round(kumar_johnson([4, 1], [1, 4]), 12)
    28.125
    """
    return Recipe(kumar_johnson_term, factor=0.5, degree=1)


@bin_to_bin(
    title="Average of L1 and L∞",
    family=Family.COMBINATION,
    formula=r"\frac12 \Big(\sum_i |P_i - Q_i| + \max_i |P_i - Q_i|\Big)",
    source=CHA,
    axioms=Axiom.METRIC,
    units="mass",
    aliases=("avg",),
)
def average_l1_linf() -> Recipe:
    """Halfway between the city-block and Chebyshev distances.

    >>> average_l1_linf([3, 0], [0, 4])
    5.5
    """
    return Recipe(absolute_difference, factor=0.5, degree=1, plus_largest=True)
