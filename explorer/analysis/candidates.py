"""Small histograms, in whole masses on a scenario's bins, among which an axiom may fail."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from explorer.analysis.similarity import similarity_between
from explorer.data import Scenario
from explorer.metrics.arrays import Floats, Indices

GROUP_SIZE = 16
RANDOM_GROUPS = 24
#: Sizes of the neighbourhoods in which to look for a negative quadratic form.
NEIGHBOURHOODS = (3, 5, 9, 13, 25, 49, 128, 512)
#: The totals of a peak and its speck of 1.
SPECKED_TOTALS = (4, 8, 32, 200)


def groups(
    scenario: Scenario, seed: int, for_quadratic_forms: bool
) -> list[tuple[Indices, Floats]]:
    """Groups to search, simplest first: some bins, and a row of masses on them per histogram."""
    shape, size = scenario.p.shape, scenario.p.size
    random = np.random.default_rng(seed)
    middle = int(np.ravel_multi_index([length // 2 for length in shape], shape))
    near = _by_cost(scenario, middle)
    end = int(near[-1])
    ends = np.unique([end, middle, _by_cost(scenario, end)[-1]])
    found = [_all_on(near[:2], 3), _all_on(near[:3], 2), _all_on(ends, 2)]
    # The same peaks with and without a floor under them, for distances that ignore one.
    peaks = np.zeros((min(size, 2), size))
    peaks[range(len(peaks)), near[:2]] = 1
    found.append((np.arange(size), np.vstack([peaks, peaks + 1])))
    if for_quadratic_forms:
        found += [*_negative_forms(scenario, near), *_specks(scenario, end)]
    for index in range(RANDOM_GROUPS):
        around = _by_cost(scenario, int(random.integers(size)))
        among = around[: (6, 24, size)[index % 3]]
        if index % 4 == 0:  # single peaks, which try the ground distance itself
            bins = random.permutation(among)[:GROUP_SIZE]
            found.append((bins, np.eye(bins.size)))
        else:
            bins = random.permutation(among)[: random.integers(2, 6)]
            found.append((bins, random.choice([0.0, 0, 1, 1, 2, 3, 5, 9], (GROUP_SIZE, bins.size))))
    return found


def _by_cost(scenario: Scenario, centre: int) -> Indices:
    """All bins, from the nearest to `centre` to the farthest."""
    costs = scenario.plain_ground.between(np.array([centre]), np.arange(scenario.p.size))
    return np.argsort(costs, kind="stable")


def _all_on(bins: Indices, most: int) -> tuple[Indices, Floats]:
    return bins, np.array(list(product(range(most + 1), repeat=bins.size)), dtype=np.float64)


def _specks(scenario: Scenario, peak: int) -> Iterator[tuple[Indices, Floats]]:
    """A peak, alone or with a speck in one bin on the way to the first that is least like it.

    Quadratic-Chi plays a speck down wherever the peak is at all similar, so a stop just short of
    that last bin can be a shortcut.
    """
    outwards = _by_cost(scenario, peak)
    likeness = similarity_between(scenario, np.array([peak]), outwards)[0]
    last = int(likeness.argmin())
    way = _by_cost(scenario, int(outwards[last]))
    way = way[np.isin(way, outwards[: last + 1]) & (way != peak)]
    if way.size:
        stops = way[np.unique(np.geomspace(1, way.size, GROUP_SIZE).round().astype(int)) - 1]
        lone = np.eye(stops.size + 1)
        for total in SPECKED_TOTALS:
            yield np.append(peak, stops), lone + (total - 1) * lone[0]


def _negative_forms(scenario: Scenario, near: Indices) -> Iterator[tuple[Indices, Floats]]:
    """Pairs whose difference is the similarity's least eigenvector, rounded ever more finely."""
    for count in sorted({min(count, near.size) for count in NEIGHBOURHOODS}):
        bins = near[:count]
        block = similarity_between(scenario, bins, bins)
        # Among differences that add up to zero, so that scaling to unit mass changes nothing.
        centring = np.eye(count) - 1 / count
        values, vectors = np.linalg.eigh(centring @ (block + block.T) @ centring)
        if values[0] < -1e-6:
            direction = vectors[:, 0] / vectors[np.argmax(np.abs(vectors[:, 0])), 0]
            for height, floor in product((1, 2, 4, 9), (0, 9)):
                difference = np.round(direction * height)
                yield bins, np.maximum([difference, -difference], 0) + floor
