"""Distances within and between groups, whether the groups differ, and items that stand apart."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.analysis.all_pairs import DistanceMatrix
from explorer.analysis.retrieval import rounded_for_ties
from explorer.data.csv_export import to_csv
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.progress import Progress

#: With more groups than this, each is set against all the others together.
MOST_PAIRED_GROUPS = 5
SHUFFLES_AT_ONCE = 111
PANEL = 256
FEWEST_FOR_OUTLIERS = 5


class Box(NamedTuple):
    """The distances of one kind of pair: their least, quartiles and largest."""

    name: str
    within: bool
    pairs: int
    least: float
    lower: float
    median: float
    upper: float
    largest: float


class Outlier(NamedTuple):
    item: int
    #: Its median distance to the rest of its group, and the group's median of the same.
    distance: float
    typical: float


@dataclass(frozen=True)
class GroupComparison:
    boxes: list[Box]
    #: Clarke's R: 0 if labels say nothing, 1 if every pair within is nearer than any between.
    separation: float
    p_value: float
    shuffles: int

    def csv(self) -> str:
        return to_csv(Box._fields, self.boxes)


def compare_groups(
    matrix: DistanceMatrix,
    labels: Iterable[str] | None = None,
    *,
    shuffles: int = 999,
    seed: int = 0,
    progress: Progress | None = None,
) -> GroupComparison:
    """Analysis of similarities (Clarke 1993) of all groups, or of those with these labels.

    Distances that share an item are not independent, so the test shuffles the items' labels.
    It uses ranks, so infinite distances do no harm.
    """
    groups = _groups(matrix)
    if labels is not None:
        if unknown := set(labels := list(labels)) - groups.keys():
            raise ValueError(f"No item with a distance has the label {min(unknown)!r}.")
        groups = {label: groups[label] for label in labels}
    if len(groups) < 2 or max(map(len, groups.values())) < 2:
        raise ValueError("This needs at least two groups, and two items that share one.")
    if shuffles < 1:
        raise ValueError(f"shuffles must be at least 1, not {shuffles}.")
    items, sizes = np.concatenate(list(groups.values())), [len(each) for each in groups.values()]
    ranks, rng = _ranks(matrix.symmetric[np.ix_(items, items)]), np.random.default_rng(seed)
    order = np.arange(len(items))
    observed, as_low = _sums_within(ranks, order[None], sizes)[0], 0
    for done in range(0, shuffles, SHUFFLES_AT_ONCE):
        if progress:
            progress(done, shuffles)
        orders = rng.permuted(np.tile(order, (min(SHUFFLES_AT_ONCE, shuffles - done), 1)), axis=1)
        as_low += int(np.count_nonzero(_sums_within(ranks, orders, sizes) <= observed))
    pairs, within = len(items) * (len(items) - 1), sum(size * (size - 1) for size in sizes)
    gap = (ranks.sum() - observed) / (pairs - within) - observed / within
    boxes = _boxes(matrix.symmetric, groups)
    return GroupComparison(boxes, float(4 * gap / pairs), (as_low + 1) / (shuffles + 1), shuffles)


def outliers(matrix: DistanceMatrix) -> list[Outlier]:
    """Items whose median distance to their group is past Tukey's far fence, the farthest first.

    With no labels, the whole collection is one group.
    """
    found = []
    for members in _groups(matrix).values() or [np.arange(len(matrix.usable))]:
        if len(members) < FEWEST_FOR_OUTLIERS:
            continue
        among = np.sort(matrix.symmetric[np.ix_(members, members)], axis=1)
        medians = np.median(among[:, 1:], axis=1)
        lower, typical, upper = _quartiles(medians)[1:4]
        for index in np.flatnonzero(medians > (upper + 3 * (upper - lower)) * (1 + 1e-9)):
            found.append(
                Outlier(int(matrix.usable[members[index]]), float(medians[index]), typical)
            )
    return sorted(found, key=lambda outlier: -outlier.distance)


def _groups(matrix: DistanceMatrix) -> dict[str, Indices]:
    """Each label's places among the usable items."""
    return matrix.collection.only(matrix.usable).groups


def _ranks(distances: Floats) -> Floats:
    from scipy.spatial.distance import squareform

    values = rounded_for_ties(squareform(distances, checks=False))
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(squareform((counts.cumsum() - (counts - 1) / 2)[places]))


def _sums_within(ranks: Floats, orders: Indices, sizes: list[int]) -> Floats:
    """For each order of the items, cut into groups of these sizes, the sum of the ranks within."""
    sums = np.zeros(len(orders))
    for members in np.split(orders, np.cumsum(sizes)[:-1], axis=1):
        if members.shape[1] > len(ranks) / 12:  # a matrix product beats picking out the entries
            inside = np.zeros(orders.shape)
            np.put_along_axis(inside, members, 1.0, axis=1)
            for first in range(0, len(ranks), PANEL):  # by symmetry, one triangle will do
                own, later = slice(first, first + PANEL), slice(first + PANEL, None)
                products = inside[:, own] @ ranks[own, own]
                products += 2 * (inside[:, later] @ ranks[later, own])
                sums += np.einsum("ij,ij->i", products, inside[:, own])
        else:
            sums += ranks[members[:, :, None], members[:, None, :]].sum(axis=(1, 2))
    return sums


def _boxes(distances: Floats, groups: dict[str, Indices]) -> list[Box]:
    boxes = []
    for label, members in groups.items():
        if len(members) > 1:
            values = distances[np.ix_(members, members)][np.triu_indices(len(members), 1)]
            boxes.append(Box(f"within {label}", True, values.size, *_quartiles(values)))
    if len(groups) <= MOST_PAIRED_GROUPS:
        sides = [(a, b, groups[b]) for a, b in itertools.combinations(groups, 2)]
    else:
        everyone = np.concatenate(list(groups.values()))
        sides = [(a, "the rest", np.setdiff1d(everyone, groups[a])) for a in groups]
    for label, other, others in sides:
        values = distances[np.ix_(groups[label], others)]
        boxes.append(Box(f"{label} to {other}", False, values.size, *_quartiles(values)))
    return boxes


def _quartiles(values: Floats) -> list[float]:
    """Values that occur, with no interpolation, since some may be infinite."""
    return list(np.quantile(values, np.linspace(0, 1, 5), method="inverted_cdf").tolist())
