"""Norms of the difference, and variations on the city-block distance."""

import math

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.catalogue import Axiom, Family, bin_to_bin
from explorer.metrics.families.sources import CHA, DEZA, TUTORIAL
from explorer.metrics.parameters import Parameter
from explorer.metrics.recipe import Recipe
from explorer.metrics.terms import contrast, ratio

ORDER = Parameter(
    name="order",
    label="Minkowski order",
    help="1 is city block and 2 is Euclidean. The higher, the more the worst bin decides.",
    default=3.0,
    ends="(]",
    span=(0.5, 10.0, 0.1),
)


def absolute_difference(p: Floats, q: Floats, d: Floats) -> Floats:
    return np.abs(d)


def squared_difference(p: Floats, q: Floats, d: Floats) -> Floats:
    return d * d


@bin_to_bin(
    title="City block (L1)",
    family=Family.MINKOWSKI,
    formula=r"\sum_i |P_i - Q_i|",
    source=TUTORIAL,
    axioms=Axiom.METRIC,
    units="mass",
    aliases=("manhattan", "cityblock", "l1"),
    namesakes={"SciPy": "`cityblock` is the same."},
    featured=True,
)
def city_block() -> Recipe:
    """The differences of all bins, added up.

    >>> city_block([3, 1, 0], [0, 1, 3])
    6.0
    """
    return Recipe(absolute_difference)


@bin_to_bin(
    title="Euclidean (L2)",
    family=Family.MINKOWSKI,
    formula=r"\sqrt{\sum_i (P_i - Q_i)^2}",
    source=TUTORIAL,
    axioms=Axiom.METRIC,
    units="mass",
    aliases=("l2",),
    namesakes={"SciPy": "`euclidean` is the same."},
    featured=True,
)
def euclidean() -> Recipe:
    """The straight-line distance. Large bins weigh the most.

    >>> euclidean([3, 0], [0, 4])
    5.0
    """
    return Recipe(absolute_difference, order=2)


@bin_to_bin(
    title="Chebyshev (L∞)",
    family=Family.MINKOWSKI,
    formula=r"\max_i |P_i - Q_i|",
    source=TUTORIAL,
    axioms=Axiom.METRIC,
    units="mass",
    namesakes={"SciPy": "`chebyshev` is the same."},
    featured=True,
)
def chebyshev() -> Recipe:
    """The largest difference in any one bin.

    >>> chebyshev([3, 0], [0, 4])
    4.0
    """
    return Recipe(absolute_difference, order=math.inf)


@bin_to_bin(
    title="Minkowski",
    family=Family.MINKOWSKI,
    formula=r"\Big(\sum_i |P_i - Q_i|^r\Big)^{1/r}",
    source=TUTORIAL,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    proviso="A metric when the order is at least 1.",
    axioms_given=lambda order=3.0: Axiom.METRIC if order >= 1 else Axiom.NONE,
    units="mass",
    parameters=(ORDER,),
    namesakes={"SciPy": "`minkowski` is the same, and calls the order `p`."},
)
def minkowski(order: float = 3.0) -> Recipe:
    """The norm of any order r: city block at 1, Euclidean at 2 and Chebyshev in the limit.

    >>> round(minkowski([900, 100], [100, 900], 200), 4)
    802.7774
    """
    return Recipe(absolute_difference, order=ORDER.check(order))


@bin_to_bin(
    title="Canberra",
    family=Family.MINKOWSKI,
    formula=r"\sum_i \frac{|P_i - Q_i|}{P_i + Q_i}",
    source="Webb and Copsey, Statistical Pattern Recognition, 2011",
    axioms=Axiom.METRIC,
    namesakes={"SciPy": "`canberra` is the same."},
)
def canberra() -> Recipe:
    """Each bin's difference relative to its size, so that nearly empty bins count in full.

    >>> canberra([3, 0, 0], [1, 0, 0.001])
    1.5
    """
    return Recipe(lambda p, q, d: np.abs(contrast(p, q, d)), degree=0)


@bin_to_bin(
    title="Lorentzian",
    family=Family.MINKOWSKI,
    formula=r"\sum_i \ln(1 + |P_i - Q_i|)",
    source=DEZA,
    axioms=Axiom.METRIC,
    namesakes={"philentropy": '`lorentzian` is the same with `unit="log"`.'},
)
def lorentzian() -> Recipe:
    """City block with each difference damped by a logarithm.

    >>> round(lorentzian([1, 0], [0, 1]), 6)
    1.386294
    """
    return Recipe(lambda p, q, d: np.log1p(np.abs(d)))


@bin_to_bin(
    title="Squared Euclidean",
    family=Family.MINKOWSKI,
    formula=r"\sum_i (P_i - Q_i)^2",
    source=CHA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    units="mass²",
    namesakes={"SciPy": "`sqeuclidean` is the same.", "POT": "`dist` is the same by default."},
)
def squared_euclidean() -> Recipe:
    """The squared differences of all bins, added up.

    >>> squared_euclidean([3, 0], [0, 4])
    25.0
    """
    return Recipe(squared_difference)


@bin_to_bin(
    title="Gower",
    family=Family.MINKOWSKI,
    formula=r"\frac1N \sum_i |P_i - Q_i|",
    source=CHA,
    axioms=Axiom.METRIC,
    units="mass",
)
def gower() -> Recipe:
    """The mean difference over all N bins, empty ones included.

    >>> gower([3, 1, 0], [0, 1, 3])
    2.0
    """
    return Recipe(absolute_difference, over=lambda p, q, d: 0 * p + 1, degree=1)


@bin_to_bin(
    title="Wave Hedges",
    family=Family.MINKOWSKI,
    formula=r"\sum_i \frac{|P_i - Q_i|}{\max(P_i, Q_i)}",
    source=CHA,
    axioms=Axiom.METRIC,
    aliases=("wavehedges",),
)
def wave_hedges() -> Recipe:
    """Like Canberra, but each difference is relative to the larger of the two masses.

    >>> wave_hedges([4, 0, 0], [1, 0, 2])
    1.75
    """
    return Recipe(lambda p, q, d: ratio(np.abs(d), np.maximum(p, q)))
