"""One collection's latest distance matrices, kept for as long as their settings hold."""

import threading
from dataclasses import replace

from explorer.analysis.all_pairs import DistanceMatrix, distance_matrix
from explorer.data.collection import Collection
from explorer.metrics import find
from explorer.metrics.progress import Progress

MOST_ENTRIES = 2**24
MOST_MATRICES = 32


class KeptMatrices:
    """Call it as `distance_matrix`, from any thread, with the same items under any settings."""

    def __init__(self) -> None:
        self._matrices: dict[object, DistanceMatrix] = {}
        self._lock = threading.Lock()

    def __call__(
        self, collection: Collection, name: str, progress: Progress | None
    ) -> DistanceMatrix:
        if collection.settings.unit_mass and name in ("emd_partial", "emd_hat"):  # all one then
            return replace(self(collection, "emd", progress), distance=find(name))
        key = settings_behind(collection, name)
        matrix = self._matrices.get(key) or distance_matrix(collection, name, progress)
        room = min(MOST_ENTRIES // matrix.values.size + 1, MOST_MATRICES)
        with self._lock:
            self._matrices.pop(key, None)
            self._matrices = dict([*self._matrices.items(), (key, matrix)][-room:])
        return matrix


def settings_behind(collection: Collection, name: str) -> tuple[object, ...]:
    """All that a distance's matrix depends on, but for the items and any matrices of their own."""
    settings, distance = collection.settings, find(name)
    used = ["unit_mass", *(each.name for each in distance.parameters)]
    if distance.needs in ("ground", "similarity"):
        used += ["norm", "cyclic", "cutoff", "threshold", "sigma"]
    if distance.needs == "similarity":
        used += ["recipe", "alpha"]
    return distance.name, collection.bins.layout, *map(settings.value, used)
