"""A collection's distance matrix, with what is undefined in it named and the rest kept."""

import time
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from explorer.analysis.readings import measure
from explorer.data.collection import Collection
from explorer.data.csv_export import to_csv
from explorer.metrics import Distance, TooLarge, UndefinedDistance, find, nearest, pairwise
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.lazy import lazy
from explorer.metrics.progress import Progress

CAUSES_NAMED = 5


@dataclass(frozen=True, eq=False)
class DistanceMatrix:
    """`values[i, j]` has item i as P and item j as Q. It is NaN where there is no value."""

    collection: Collection
    distance: Distance
    values: Floats
    seconds: float

    @property
    def farness(self) -> Floats:
        """The values, turned round for a similarity, so that less is always nearer."""
        if not self.distance.is_similarity:
            return self.values
        return np.max(self.values, where=np.isfinite(self.values), initial=0.0) - self.values

    @lazy
    def usable(self) -> Indices:
        """The items left once those in the most undefined pairs have gone, one by one."""
        missing = np.isnan(self.values)
        missing |= missing.T
        counts, kept = missing.sum(axis=1), np.ones(len(missing), dtype=bool)
        while counts.max() > 0:
            worst = int(counts.argmax())
            counts -= missing[worst]
            counts[worst], kept[worst] = 0, False
        return np.flatnonzero(kept)

    @lazy
    def symmetric(self) -> Floats:
        """Farness among the usable items, averaged over both directions."""
        if len(self.usable) < 2:
            raise ValueError(f"{self.distance.title} has a value for no two of these items.")
        halves = self.farness[np.ix_(self.usable, self.usable)] / 2
        np.fill_diagonal(halves, 0)
        return halves + halves.T

    @lazy
    def notes(self) -> list[str]:
        """Sentences on the pairs that have no value, or an infinite one."""
        names, notes = self.collection.names, []
        missing, left_out = np.isnan(self.values), np.setdiff1d(range(len(names)), self.usable)
        for item in left_out[:CAUSES_NAMED].tolist():
            pairs = [(item, other) for other in np.flatnonzero(missing[item]).tolist()]
            pairs += [(other, item) for other in np.flatnonzero(missing[:, item]).tolist()]
            p, q = min(pairs, key=lambda pair: pair[0] == pair[1])
            (reading,) = measure(self.collection.scenario(p, q), [self.distance.name])
            notes.append(f"No value for {names[p]} (P) and {names[q]} (Q). {reading.note}")
        if left_out.size:
            count = np.count_nonzero(missing)
            notes.append(f"In all, {count:,} of {missing.size:,} entries have no value.")
        if count := np.count_nonzero(np.isinf(self.values)):
            notes.append(f"{count:,} of {missing.size:,} entries are infinite.")
        return notes

    def csv(self) -> str:
        names = self.collection.names
        lines = (
            f"{to_csv([name], ())[:-1]},{_cells(row)}\n"
            for name, row in zip(names, self.values, strict=True)
        )
        return to_csv([self.distance.name, *names], ()) + "".join(lines)


@dataclass(frozen=True)
class Neighbours:
    distance: Distance
    #: Each neighbour's index and its distance, the nearest first.
    items: dict[int, float]
    #: Why there are none, if there are none.
    note: str = ""


def distance_matrix(
    collection: Collection, distance: str, progress: Progress | None = None
) -> DistanceMatrix:
    """All pairs under the collection's settings, as Compare would show each of them.

    >>> matrix = distance_matrix(Collection.of([[3, 1], [1, 3], [0, 0]]), "emd")
    >>> matrix.values[0]
    array([0. , 0.5, nan])
    >>> matrix.notes[0]
    'No value for 2 (P) and 0 (Q). P is all zeros, so it cannot be scaled to unit mass.'
    """
    record, start = find(distance), time.perf_counter()
    rows, arguments = _inputs(collection, record)
    values = pairwise(rows, None, distance, undefined="nan", progress=progress, **arguments)
    empty = collection.unscalable
    values[empty] = values[:, empty] = np.nan
    return DistanceMatrix(collection, record, values, time.perf_counter() - start)


def neighbours_of(
    collection: Collection, query: int, distance: str, k: int = 5, progress: Progress | None = None
) -> Neighbours:
    """The k other items nearest to one, as far as they have a distance from it.

    >>> neighbours_of(Collection.of([[4, 0], [0, 4], [3, 1]]), 0, "emd").items
    {2: 0.25, 1: 1.0}
    """
    record, found = find(distance), {}
    others = np.setdiff1d(np.flatnonzero(~collection.unscalable), [query])
    try:
        rows, arguments = _inputs(collection, record)
        if others.size and not collection.unscalable[query]:
            arguments |= {"k": min(k, others.size), "undefined": "nan", "progress": progress}
            (places,), (values,) = nearest(rows[[query]], rows[others], distance, **arguments)
            pairs = zip(others[places].tolist(), values.tolist(), strict=True)
            found = {item: value for item, value in pairs if not np.isnan(value)}
    except (UndefinedDistance, TooLarge) as cause:
        return Neighbours(record, {}, str(cause))
    note = "" if found else measure(collection.scenario(query, query - 1), [distance])[0].note
    return Neighbours(record, found, note)


def _inputs(collection: Collection, distance: Distance) -> tuple[Floats, dict[str, Any]]:
    collection.bins.require_suited_to(distance)
    # A distance that scales for itself keeps more digits than it would from scaled rows.
    rows = collection.masses if distance.scales_input else collection.rows
    return rows, collection.arguments(distance)


def _cells(row: Floats) -> str:
    """JSON's numbers are CSV's too, and its encoder is ten times as quick as `repr`."""
    cells = row.tolist()
    for index in np.flatnonzero(~np.isfinite(row)):
        cells[index] = "" if np.isnan(row[index]) else str(row[index])
    return msgspec.json.encode(cells)[1:-1].decode().replace('"', "")
