"""Laying a collection out by its distances: an order for the matrix, and a map."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.all_pairs import DistanceMatrix
from explorer.metrics.arrays import Floats, Indices

# Flipping branches so that neighbours are most alike takes cubic time.
MOST_OPTIMALLY_ORDERED = 400
MOST_FULLY_DECOMPOSED = 200


@dataclass(frozen=True, eq=False)
class Map:
    """A point for each of `items`."""

    items: Indices
    points: Floats
    #: The correlation between the distances and those on the map: 1 if it is faithful.
    fit: float


def cluster_order(matrix: DistanceMatrix) -> Indices:
    """The items as the leaves of an average-linkage tree, then those that have no place in it."""
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    optimal = len(matrix.usable) <= MOST_OPTIMALLY_ORDERED
    distances = squareform(_finite(matrix)[0], checks=False)
    tree = hierarchy.linkage(distances, "average", optimal_ordering=optimal)
    rest = np.setdiff1d(range(len(matrix.values)), matrix.usable)
    return np.concatenate([matrix.usable[hierarchy.leaves_list(tree)], rest])


def map_of(matrix: DistanceMatrix) -> Map:
    """Classical multidimensional scaling, which recovers points of a plane exactly."""
    from scipy.sparse.linalg import eigsh

    distances, unit = _finite(matrix)
    if not distances.any():
        return Map(matrix.usable, np.zeros((len(distances), 2)), 1.0)
    products = -0.5 * distances**2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    if len(products) <= MOST_FULLY_DECOMPOSED:
        sizes, directions = np.linalg.eigh(products)
    else:
        start = np.random.default_rng(0).standard_normal(len(products))
        sizes, directions = eigsh(products, k=2, which="LA", v0=start, tol=1e-8)
    points = (directions[:, -2:] * np.sqrt(sizes[-2:].clip(0)))[:, ::-1]
    points *= np.where(points[0] > 0, -1, 1)  # the same way round at every run
    return Map(matrix.usable, points * unit, _fit(distances, points))


def _finite(matrix: DistanceMatrix) -> tuple[Floats, float]:
    """Distances in units of the largest finite one, with infinity as 2; and that unit."""
    distances = matrix.symmetric
    unit = float(distances.max(where=np.isfinite(distances), initial=0.0)) or 1.0
    return np.clip(distances / unit, 0, 2), unit


def _fit(distances: Floats, points: Floats) -> float:
    from scipy.spatial.distance import pdist, squareform

    given, shown = squareform(distances, checks=False), pdist(points)
    if min(np.ptp(given), np.ptp(shown)) < 1e-12:
        return float(np.allclose(given, shown))
    given, shown = given - given.mean(), shown - shown.mean()
    return float(given @ shown / np.sqrt((given @ given) * (shown @ shown)))
