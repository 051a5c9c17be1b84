"""One pair of histograms: against SciPy's namesakes, and Quadratic-Chi on sparse input."""

from argparse import Namespace
from functools import cache, partial
from itertools import product

import numpy as np
from scipy import sparse, stats
from scipy.spatial import distance

from benchmarks.timing import best_time, report
from explorer import metrics

BUDGET = 0.2
FILLED = 1000


def scipy_cha_srihari(p, q):
    positions = np.arange(p.size)
    return stats.wasserstein_distance(positions, positions, p, q)


NAMESAKES = {
    "city_block": distance.cityblock,
    "euclidean": distance.euclidean,
    "squared_euclidean": distance.sqeuclidean,
    "chebyshev": distance.chebyshev,
    "minkowski": partial(distance.minkowski, p=3),
    "canberra": distance.canberra,
    "czekanowski": distance.braycurtis,
    "cosine": distance.cosine,
    "correlation": distance.correlation,
    "jensen_shannon": lambda p, q: distance.jensenshannon(p, q) ** 2,
    "kullback_leibler": stats.entropy,
    "pearson_chi_squared": lambda p, q: stats.chisquare(p, q).statistic,
    "cha_srihari": scipy_cha_srihari,
}


def race(case, ours, theirs):
    our_time, value = best_time(ours, BUDGET)
    their_time, expected = best_time(theirs, BUDGET)
    np.testing.assert_allclose(value, expected, rtol=1e-9)
    report(case, our_time, their_time)


def at_first(name):
    """What the distance's function does until it is compiled."""
    on_pair = metrics.CATALOGUE[name].on_pair
    return lambda p, q: on_pair(metrics.Pair.of(p, q))


@cache
def called_often(name):
    function, (p, q) = getattr(metrics, name), np.random.default_rng(0).random((2, 10**5))
    for _ in range(1500):
        function(p, q)
    return function


def tutorial_chi(p, q, similarity, m=0.5):
    """The tutorial's formula on a sparse matrix, visiting every bin."""
    normaliser = (p + q) @ similarity
    weighted = (p - q) / np.where(normaliser > 0, normaliser, 1) ** m
    return np.sqrt(weighted @ similarity @ weighted)


def run(options: Namespace) -> None:
    rng = np.random.default_rng(0)
    print("Against SciPy. Our time includes checking every bin, which its distances do not do.")
    pairs = [rng.dirichlet(np.ones(bins), 2) for bins in (32, 1000, 10**6)]
    for stage, function in [("At first, in NumPy", at_first), ("Once called often", called_often)]:
        print(f"\n{stage}")
        for (p, q), (name, theirs) in product(pairs, NAMESAKES.items()):
            race(f"{name}, {p.size:,} bins", partial(function(name), p, q), partial(theirs, p, q))

    print(f"\nQuadratic-Chi with {FILLED:,} bins filled, against the formula on all bins.")
    for bins, threshold in [(10**4, 3), (10**5, 3), (10**6, 3), (10**6, 8)]:
        similarity = metrics.Ground.line(bins).threshold(threshold).similarity()
        dense, filled = np.zeros((2, bins)), rng.choice(bins - 1, FILLED, replace=False)
        dense[0, filled], dense[1, filled + 1] = rng.random((2, FILLED))
        for kind, pair in [("sparse", [sparse.coo_array(h) for h in dense]), ("dense", dense)]:
            race(
                f"{bins:,} bins, {2 * threshold - 1} similar to each, {kind} input",
                partial(metrics.quadratic_chi, *pair, similarity),
                partial(tutorial_chi, *dense, similarity),
            )
