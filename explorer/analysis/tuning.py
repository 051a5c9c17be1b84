"""Searching for a parameter's best value on half of the items, and checking it on the others."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.analysis.all_pairs import distance_matrix
from explorer.analysis.progress import part_of
from explorer.analysis.retrieval import mean_with_interval, require_groups, retrieval_scores
from explorer.analysis.sweeps import with_effect
from explorer.data.collection import Collection
from explorer.data.csv_export import to_csv
from explorer.data.settings import ADJUSTABLE, ALPHA, THRESHOLD
from explorer.metrics import Distance, Parameter, find
from explorer.metrics.arrays import Floats
from explorer.metrics.progress import Progress

STEPS = 8
SEARCHED = ("m", "order", "smoothing")


@dataclass(frozen=True, eq=False)
class Tuning:
    """Mean average precision at each value, as rows of the mean and its 95% interval."""

    distance: Distance
    parameter: Parameter
    values: Floats
    #: On the half that chooses the best value, and on the half that has no say in it.
    training: Floats
    held_out: Floats
    #: On the held-out half, with the settings as they were.
    before: float

    @property
    def best_index(self) -> int:
        return int(self.training[:, 0].argmax())

    @property
    def best(self) -> float:
        return float(self.values[self.best_index])

    @property
    def score(self) -> float:
        """What to expect of the best value: its score on the held-out items."""
        return float(self.held_out[self.best_index, 0])

    @property
    def changes(self) -> dict[str, Any]:
        """The best setting, for `collection.changed(**changes)`."""
        return with_effect(self.parameter.name, self.best)

    def csv(self) -> str:
        ends = ("map", "low", "high")
        header = [f"{half}_{end}" for half in ("training", "held_out") for end in ends]
        rows = np.column_stack([self.values, self.training, self.held_out]).tolist()
        return to_csv([self.parameter.name, *header], rows)


def tunable(distance: Distance) -> list[Parameter]:
    """The parameters worth a search for this distance."""
    shared = {"ground": [THRESHOLD], "similarity": [THRESHOLD, ALPHA]}.get(distance.needs or "", [])
    return shared + [each for each in distance.parameters if each.name in SEARCHED]


def tune(
    collection: Collection,
    distance: str,
    parameter: str,
    values: Iterable[float] | None = None,
    *,
    seed: int = 0,
    progress: Progress | None = None,
) -> Tuning:
    """Try values of threshold, m, alpha, order or smoothing, with the other settings fixed.

    Each label's items are dealt at random into two halves, and no pair crosses between them.
    """
    record = find(distance)
    if ADJUSTABLE.get(parameter) not in tunable(record):
        offered = ", ".join(each.name for each in tunable(record)) or "nothing"
        raise ValueError(f"{record.title} has {offered} to tune, not {parameter}.")
    searched = ADJUSTABLE[parameter]
    tried = _worth_trying(collection, searched) if values is None else np.unique(list(values))
    if not tried.size:
        raise ValueError("There are no values to try.")
    training, held_out = _halves(collection, seed)
    runs = [
        h.changed(**with_effect(parameter, v)) for v in tried.tolist() for h in (training, held_out)
    ]
    scores = []
    for number, run in enumerate([*runs, held_out]):
        matrix = distance_matrix(run, distance, part_of(progress, number, len(runs) + 1))
        scores.append(mean_with_interval(retrieval_scores(matrix).precisions))
    table = np.array(scores)
    return Tuning(record, searched, tried, table[:-1:2], table[1::2], scores[-1][0])


def _halves(collection: Collection, seed: int) -> tuple[Collection, Collection]:
    groups, rng = require_groups(collection), np.random.default_rng(seed)
    if sum(len(members) >= 4 for members in groups) < 2:
        raise ValueError("Holding items out needs two labels with at least four items each.")
    dealt = np.concatenate([rng.permutation(members) for members in groups])
    return collection.only(dealt[::2]), collection.only(dealt[1::2])


def _worth_trying(collection: Collection, parameter: Parameter) -> Floats:
    start, stop, _ = parameter.span
    if parameter is THRESHOLD:
        # From the step between near bins, where all moves cost alike, to no threshold at all.
        ground = collection.setting.plain_ground
        costs = ground.between(np.zeros(1, dtype=np.intp), np.arange(collection.bins.size))
        stop = ground.largest or 1.0
        start = max(float(costs.min(where=costs > 0, initial=stop)), stop / 200)
    spaced = (np.geomspace if start else np.linspace)(start, stop, STEPS)
    return np.unique([*(float(f"{value:.2g}") for value in spaced[:-1]), stop]).clip(max=stop)
