"""How well a distance finds items with the query's own label, and a ranking of distances."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.analysis.all_pairs import DistanceMatrix, distance_matrix
from explorer.analysis.progress import part_of
from explorer.analysis.tracing import chosen
from explorer.data.collection import Collection
from explorer.metrics import TooLarge, UndefinedDistance, find
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.progress import Progress

if TYPE_CHECKING:
    import pandas as pd

Z_95 = 1.959964
# Distances that agree to this many bits are tied, so that rounding decides no ranking.
TIE_BITS = 36
COLUMNS = ["title", "map", "map_low", "map_high", "accuracy", "accuracy_low", "accuracy_high"]


@dataclass(frozen=True, eq=False)
class Scores:
    """An entry for each query: every labelled item that shares its label with another."""

    #: Whether the nearest other item has the label; of several equally near, the share that do.
    hits: Floats
    #: The mean of the precisions at which the items with the label are found.
    precisions: Floats


def retrieval_scores(matrix: DistanceMatrix) -> Scores:
    """Each labelled item against all the others. Pairs with no value rank last.

    >>> items = Collection.of([[4, 0], [3, 1], [1, 3], [0, 4]], labels="aabb")
    >>> retrieval_scores(distance_matrix(items, "emd")).precisions
    array([1., 1., 1., 1.])
    """
    groups = require_groups(matrix.collection)
    labelled, farness = np.concatenate(groups), matrix.farness
    hits, precisions, first = [], [], 0
    for members in groups:
        for place, query in enumerate(members if len(members) > 1 else (), first):
            row = rounded_for_ties(farness[query].take(np.delete(labelled, place)))
            relevant, ranked = np.sort(row[first : first + len(members) - 1]), np.sort(row)
            found, seen = (np.searchsorted(a, relevant, "right") for a in (relevant, ranked))
            precisions.append(np.mean(found / seen))
            right, tied = (np.searchsorted(a, ranked[0], "right") for a in (relevant, ranked))
            hits.append(right / tied)
        first += len(members)
    return Scores(np.array(hits), np.array(precisions))


def leaderboard(
    collection: Collection,
    distances: Iterable[str] | None = None,
    progress: Progress | None = None,
    compute: Callable[..., DistanceMatrix] = distance_matrix,
) -> "pd.DataFrame":
    """A row for each of the collection's distances, or the named ones, the best first.

    `map` is mean average precision and `accuracy` is that of the nearest neighbour, each with a
    95% interval over queries. `rivals_best` says that, query by query, the gap to the best `map`
    is within such an interval.

    >>> items = Collection.of(np.eye(6)[[0, 1, 4, 5]], labels="aabb")
    >>> leaderboard(items, ["euclidean", "emd"])["map"].round(2).to_dict()
    {'emd': 1.0, 'euclidean': 0.33}
    """
    import pandas as pd

    require_groups(collection)
    records = list(map(find, chosen(collection.setting, distances)))
    rows: dict[str, dict[str, Any]] = {}
    precisions = {}
    for number, record in enumerate(records):
        row = rows[record.name] = {"title": record.title, "rivals_best": False}
        try:
            matrix = compute(collection, record.name, part_of(progress, number, len(records)))
        except (UndefinedDistance, TooLarge) as cause:
            row["note"] = str(cause)
            continue
        scores = retrieval_scores(matrix)
        precisions[record.name] = scores.precisions
        figures = *mean_with_interval(scores.precisions), *_share_with_interval(scores.hits)
        row |= dict(zip(COLUMNS[1:], figures, strict=True))
        row |= {"seconds": matrix.seconds, "note": " ".join(matrix.notes)}
    for name, own in precisions.items():
        gaps = max(precisions.values(), key=np.mean) - own
        rows[name]["rivals_best"] = bool(gaps.mean() <= _margin(gaps))
    columns = [*COLUMNS, "rivals_best", "seconds", "note"]
    table = pd.DataFrame(list(rows.values()), pd.Index(rows, name="name"), columns)
    return table.sort_values("map", ascending=False, kind="stable")


def require_groups(collection: Collection) -> list[Indices]:
    """Each label's items, provided that there is something to retrieve."""
    groups = list(collection.groups.values())
    if len(groups) < 2 or max(map(len, groups)) < 2:
        raise ValueError("This needs at least two labels, and two items that share one.")
    return groups


def rounded_for_ties(values: Floats) -> Floats:
    """Rounded to TIE_BITS, in the bits themselves: a carry runs on into the exponent."""
    unit = 1 << (53 - TIE_BITS)
    return ((values.view(np.int64) + unit // 2) & -unit).view(np.float64)


def mean_with_interval(scores: Floats) -> tuple[float, float, float]:
    """The mean of scores from 0 to 1, and the ends of its normal 95% interval."""
    mean, margin = float(scores.mean()), _margin(scores)
    return mean, max(mean - margin, 0.0), min(mean + margin, 1.0)


def _margin(scores: Floats) -> float:
    return Z_95 * float(scores.std(ddof=1)) / math.sqrt(scores.size)


def _share_with_interval(hits: Floats) -> tuple[float, float, float]:
    """Wilson's interval, which keeps a width when every query is right."""
    share, prior = float(hits.mean()), Z_95**2 / hits.size
    centre, margin = share + prior / 2, math.sqrt(prior * (share * (1 - share) + prior / 4))
    return share, max((centre - margin) / (1 + prior), 0), min((centre + margin) / (1 + prior), 1)
