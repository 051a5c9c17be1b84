"""Cross-bin distances that weigh each pair of bins by how alike the two are."""

import math

import numpy as np
from numpy.typing import ArrayLike

from explorer.metrics.arrays import (
    Floats,
    as_floats,
    exponent_of,
    norm,
    require_finite,
    times_power_of_two,
)
from explorer.metrics.catalogue import Axiom, Family, cross_bin
from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.families.sources import TUTORIAL
from explorer.metrics.pair import Pair
from explorer.metrics.parameters import Parameter
from explorer.metrics.similarity import (
    Matrix,
    Similarity,
    among,
    is_positive_definite,
    is_positive_semidefinite,
    require_square,
)

M = Parameter(
    name="m",
    label="QC's m",
    help="How much large bins are played down: 0 is the quadratic form, 0.5 is like χ².",
    default=0.5,
    high=1.0,
    span=(0.0, 0.99, 0.01),
)
CLAMP = Parameter(
    name="clamp",
    label="Clamp negative forms to 0",
    help="As the tutorial's code does. It can call two different histograms identical.",
    default=False,
    high=1.0,
    ends="[]",
    whole=True,
)


def _proved_for_form(similarity: Similarity, clamp: bool = False) -> Axiom:
    if is_positive_definite(similarity):
        return Axiom.METRIC
    return Axiom.PSEUDOMETRIC if is_positive_semidefinite(similarity) else Axiom.NONE


def _proved_for_chi(similarity: Similarity, m: float = 0.5, clamp: bool = False) -> Axiom:
    axioms = _proved_for_form(similarity)
    return axioms if m == 0 else axioms & ~Axiom.TRIANGLE


@cross_bin(
    title="Quadratic form",
    family=Family.QUADRATIC,
    formula=r"\sqrt{\sum_{ij} (P_i - Q_i)(P_j - Q_j) A_{ij}}",
    source=TUTORIAL,
    axioms=Axiom.SYMMETRY,
    proviso="A pseudo-metric if A is positive semidefinite, and a metric if it is definite.",
    axioms_given=_proved_for_form,
    units="mass",
    needs="similarity",
    parameters=(CLAMP,),
    namesakes={"SciPy": "`mahalanobis(p, q, A)` is the same."},
    featured=True,
)
def quadratic_form(pair: Pair, similarity: Similarity, *, clamp: bool = False) -> float:
    """Euclidean distance in which a surplus in one bin offsets a lack in a similar bin.

    >>> quadratic_form([1, 0], [0, 1], [[1, 0.5], [0.5, 1]])
    1.0
    """
    block = among(similarity, pair.filled, math.prod(pair.shape), signed=True)
    return _root_of_form(pair.where_filled[2], block, clamp)


@cross_bin(
    title="Quadratic-Chi",
    family=Family.QUADRATIC,
    formula=(
        r"\sqrt{\sum_{ij} \frac{(P_i - Q_i)(P_j - Q_j) A_{ij}}{Z_i^m Z_j^m}},"
        r"\quad Z_i = \sum_c (P_c + Q_c) A_{ci}"
    ),
    source="Pele and Werman, The Quadratic-Chi Histogram Distance Family, ECCV 2010",
    axioms=Axiom.SYMMETRY,
    proviso=(
        "Non-negative if A is positive semidefinite. For m > 0 the triangle inequality can fail "
        "even then: at m = 0.9, the two ends of a line are closer by way of its middle."
    ),
    axioms_given=_proved_for_chi,
    units="mass¹⁻ᵐ",
    needs="similarity",
    parameters=(M, CLAMP),
    namesakes={"Pele's QC": "The same with `clamp=True`."},
    featured=True,
)
def quadratic_chi(
    pair: Pair, similarity: Similarity, m: float = 0.5, *, clamp: bool = False
) -> float:
    """The quadratic form with large bins played down, as χ² plays them down.

    Time is linear in the non-zeros of A's rows for the filled bins.

    >>> round(quadratic_chi([3, 1], [1, 3], np.eye(2)) ** 2, 12)
    2.0
    """
    m = M.check(m)
    block = among(similarity, pair.filled, math.prod(pair.shape), signed=False)
    p, q, difference = pair.where_filled
    # Leave room for the sums of masses, and no more: small bins must survive beside huge ones.
    exponent = exponent_of(p, q)
    shift = exponent if exponent < -500 else max(exponent - 960, 0)
    normaliser = (np.ldexp(p, -shift) + np.ldexp(q, -shift)) @ block
    weighted = normalised_difference(np.ldexp(difference, -shift), normaliser, m)
    return times_power_of_two(_root_of_form(weighted, block, clamp), shift * (1 - m))


@cross_bin(
    title="Mahalanobis",
    family=Family.QUADRATIC,
    formula=r"\sqrt{(P - Q)^\top \Sigma^{-1} (P - Q)}",
    source=TUTORIAL,
    axioms=Axiom.METRIC,
    units="standard deviations",
    needs="covariance",
    namesakes={"SciPy": "`mahalanobis` takes the inverse of the covariance."},
)
def mahalanobis(pair: Pair, covariance: ArrayLike) -> float:
    """The quadratic form whose A is the inverse of the bins' covariance.

    >>> mahalanobis([6, 0], [0, 4], [[4, 0], [0, 1]])
    5.0
    """
    exponent = exponent_of(pair.difference)
    length = norm(whitened(np.ldexp(pair.difference, -exponent), covariance), 2)
    return times_power_of_two(length, exponent)


def normalised_difference(difference: Floats, normaliser: Floats, m: float) -> Floats:
    """(P - Q) / Z^m, whose quadratic form is QC. Where Z is 0 the difference is 0 too."""
    return difference / np.where(normaliser > 0, normaliser, 1.0) ** m


def whitened(vectors: Floats, covariance: ArrayLike) -> Floats:
    """A vector, or each row, in the coordinates where Mahalanobis distance is Euclidean."""
    from scipy import linalg

    matrix = as_floats(covariance, "covariance")
    require_square(matrix.shape, vectors.shape[-1], "covariance")
    require_finite(matrix, "covariance", signed=True)
    spread = np.sqrt(np.abs(matrix.diagonal()))
    if np.any(np.abs(matrix - matrix.T) > 1e-8 * np.outer(spread, spread)):
        raise ValueError("covariance must be symmetric.")
    lower, failed_at = linalg.lapack.dpotrf(matrix, lower=True)
    # A pivot that is only rounding means a singular matrix, as when all rows sum to 1.
    if failed_at or np.any(lower.diagonal() < spread * math.sqrt(len(matrix) * 2.0**-46)):
        raise UndefinedDistance("The covariance is not positive definite, so it has no inverse.")
    return np.asarray(linalg.solve_triangular(lower, vectors.T, lower=True).T, dtype=np.float64)


def _root_of_form(vector: Floats, matrix: Matrix, clamp: bool) -> float:
    exponent = exponent_of(vector)
    vector = np.ldexp(vector, -exponent)
    form = float(vector @ (matrix @ vector))
    if not CLAMP.check(clamp) and form < 0:
        sizes = np.abs(vector)
        rounding = (vector.size + 4) * 2.0**-52 * float(np.sum(sizes * (abs(matrix) @ sizes)))
        if form < -rounding:
            raise UndefinedDistance(
                f"The quadratic form is negative ({times_power_of_two(form, 2 * exponent):.4g}), "
                "because the similarity matrix is not positive semidefinite."
            )
    return times_power_of_two(math.sqrt(max(form, 0.0)), exponent)
