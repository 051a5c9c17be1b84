"""The inside of the quadratic distances: the similarity matrix, and how QC comes about."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from explorer.data import Scenario
from explorer.data.coarse import Blocks
from explorer.metrics import Ground, TooLarge, least_eigenvalue
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.families.quadratic import normalised_difference
from explorer.metrics.similarity import (
    EXACT_EIGEN_BINS,
    Matrix,
    eigenvalue_rounding,
    is_positive_definite,
)

# Past this, the eigenvalues of a dense matrix take too long for a page that follows a drag.
MAX_LIVE_EIGEN_BINS = 2048


@dataclass(frozen=True)
class SimilarityFacts:
    #: The share of entries that are not 0.
    density: float
    #: None where the matrix is too large to find it.
    least_eigenvalue: float | None


# The facts of the last similarity made from each ground: a drag changes neither.
_known: WeakKeyDictionary[Ground, tuple[Matrix, SimilarityFacts]] = WeakKeyDictionary()


def similarity_facts(scenario: Scenario) -> SimilarityFacts:
    """How full the scenario's A is, and how far from definite.

    >>> similarity_facts(Scenario.of([1, 0], [0, 1]))
    SimilarityFacts(density=0.5, least_eigenvalue=1.0)
    """
    matrix, known = scenario.similarity, _known.get(scenario.ground)
    if known is None or known[0] is not matrix:
        filled = np.count_nonzero(matrix.data if sparse.issparse(matrix) else matrix)
        facts = SimilarityFacts(float(filled / scenario.p.size**2), _least_eigenvalue(matrix))
        known = _known[scenario.ground] = (matrix, facts)
    return known[1]


def similarity_between(scenario: Scenario, rows: Indices, columns: Indices) -> Floats:
    """Some rows and columns of A, without building the rest."""
    if scenario.settings.similarity is not None:
        return scenario.settings.similarity[np.ix_(rows, columns)]
    costs = scenario.ground.between(rows[:, None], columns)
    return scenario.ground.similarity_of(costs, scenario.alpha)


def normaliser(scenario: Scenario) -> Floats:
    """Z: for each bin, the mass of P and Q in it and in the bins similar to it."""
    return np.asarray((scenario.pair.p + scenario.pair.q) @ scenario.similarity)


def pair_shares(scenario: Scenario, blocks: Blocks) -> Floats:
    """Each pair of blocks' term in QC. They add up to its square.

    >>> pair_shares(Scenario.of([1, 0], [0, 1]), Blocks((2,), (1,))).tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """
    weights = normalised_difference(
        scenario.pair.difference, normaliser(scenario), scenario.settings.value("m")
    )
    bins = np.arange(weights.size)
    into_blocks = sparse.csr_array((weights, (blocks.of_bin, bins)), (blocks.size, bins.size))
    shares = into_blocks @ scenario.similarity @ into_blocks.T
    return np.asarray(shares.toarray() if sparse.issparse(shares) else shares)


def _least_eigenvalue(matrix: Matrix) -> float | None:
    if not sparse.issparse(matrix) and len(matrix) > MAX_LIVE_EIGEN_BINS:
        return None
    try:
        least = least_eigenvalue(matrix)
        # A large sparse matrix gets an estimate, which can miss an eigenvalue just below 0.
        is_estimate = sparse.issparse(matrix) and matrix.shape[0] > EXACT_EIGEN_BINS
        if is_estimate and least >= 0 and not is_positive_definite(matrix):
            return None
    except TooLarge:
        return None
    return least if abs(least) > eigenvalue_rounding(matrix) else 0.0
