"""Every chosen distance between two histograms, with a note wherever a value needs one."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.data import Scenario, Settings
from explorer.data.histogram import Histogram
from explorer.metrics import CATALOGUE, Distance, Family, Pair, TooLarge, UndefinedDistance, find
from explorer.metrics.arrays import Indices, index_name
from explorer.metrics.families.entropy import BASE
from explorer.metrics.ground import GroundLike, ground_for
from explorer.metrics.similarity import Similarity

if TYPE_CHECKING:
    import pandas as pd

BINS_NAMED = 5


@dataclass(frozen=True)
class Reading:
    """One row of the table. `value` is NaN where there is none, and `note` then says why."""

    distance: Distance
    value: float
    note: str = ""
    units: str = ""


def measure(scenario: Scenario, distances: Iterable[str] | None = None) -> list[Reading]:
    """The scenario's chosen distances, or the named ones.

    >>> (reading,) = measure(Scenario.of([1, 1], [1, 0]), ["kullback_leibler"])
    >>> reading.value, reading.note
    (inf, 'P has mass where Q has none: bin 1.')
    """
    names = scenario.settings.distances if distances is None else distances
    return [_read_in(scenario, find(name)) for name in names]


def compare(
    p: ArrayLike,
    q: ArrayLike,
    ground: GroundLike | None = None,
    *,
    distances: Iterable[str] | None = None,
    unit_mass: bool = False,
    similarity: Similarity | None = None,
    covariance: ArrayLike | None = None,
    **parameters: float | None,
) -> "pd.DataFrame":
    """A row for each distance, by name: its value, a note, its title, family and units.

    Each value is what the function of that name returns, unless `unit_mass` scales both
    histograms first. `parameters` (m, order, alpha, penalty, ...) go to the distances that take
    them. Approximations of EMD are left out unless `distances` names them.

    >>> float(compare([3, 1, 0, 0], [0, 0, 1, 3]).loc["emd", "value"])
    2.5
    """
    pair, settings = Pair.of(p, q), Settings(parameters=parameters)
    if ground is None and isinstance(p, Histogram) and isinstance(q, Histogram):
        ground = Scenario(p, q).ground
    fitted = ground_for(pair, ground)
    if "threshold" in parameters:
        fitted = fitted.threshold(settings.value("threshold"))
    if "sigma" in parameters:
        fitted = fitted.saturate(settings.value("sigma"))
    needs = {"ground": fitted, "similarity": similarity, "covariance": covariance}

    def evaluate(distance: Distance) -> tuple[Pair, dict[str, Any]]:
        arguments = {each.name: settings.value(each.name) for each in distance.parameters}
        if distance.needs != "ground" and pair.p.size != pair.q.size:
            raise UndefinedDistance("It needs the same bins in P and Q.")
        if distance.needs == "similarity" and needs["similarity"] is None:
            needs["similarity"] = fitted.similarity(parameters.get("alpha"))
        if distance.needs == "covariance" and covariance is None:
            raise UndefinedDistance("It needs a covariance, which two histograms do not give.")
        if distance.needs:
            arguments[distance.needs] = needs[distance.needs]
        return (pair.scaled if unit_mass else pair), arguments

    names = exact_distances() if distances is None else distances
    return as_frame(
        _read(find(name), evaluate, lambda index: index_name(index, pair.shape)) for name in names
    )


def exact_distances() -> list[str]:
    """What "every distance" means: the catalogue without the approximations of EMD."""
    return [name for name, each in CATALOGUE.items() if each.family is not Family.APPROXIMATION]


def as_frame(readings: Iterable[Reading]) -> "pd.DataFrame":
    import pandas as pd

    rows = [
        (r.distance.name, r.value, r.note, r.distance.title, r.distance.family.value, r.units)
        for r in readings
    ]
    columns = ["name", "value", "note", "title", "family", "units"]
    return pd.DataFrame(rows, columns=columns).set_index("name")


def _read_in(scenario: Scenario, distance: Distance) -> Reading:
    def evaluate(distance: Distance) -> tuple[Pair, dict[str, Any]]:
        layout = scenario.p.layout
        if distance.family is Family.CUMULATIVE and layout in ("circle", "categories", "colors"):
            raise UndefinedDistance("It needs bins in one order, from a first to a last.")
        return scenario.pair, scenario.arguments(distance)

    return _read(distance, evaluate, scenario.p.bin_name)


def _read(
    distance: Distance,
    inputs: Callable[[Distance], tuple[Pair, dict[str, Any]]],
    bin_name: Callable[[int], str],
) -> Reading:
    try:
        pair, arguments = inputs(distance)
        value = distance.on_pair(pair, **arguments)
    except (UndefinedDistance, TooLarge) as cause:
        return Reading(distance, math.nan, str(cause))
    notes = []
    if math.isinf(value):
        notes.append(_why_infinite(distance, pair, arguments, bin_name))
    if distance.scales_input and abs(pair.surplus) > 1e-12 * pair.p.max():
        notes.append(f"Scaled to unit mass from totals {pair.p.sum():.6g} and {pair.q.sum():.6g}.")
    return Reading(distance, value, " ".join(notes), _units(distance, arguments))


def _units(distance: Distance, arguments: dict[str, Any]) -> str:
    if BASE not in distance.parameters:
        return distance.units
    names = {base: name for name, base in BASE.choices.items()}
    return names.get(arguments["base"], f"base {arguments['base']:g}")


def _why_infinite(
    distance: Distance, pair: Pair, arguments: dict[str, Any], bin_name: Callable[[int], str]
) -> str:
    causes = []
    if distance.recipe:
        infinite = np.isinf(distance.shares(pair, **arguments).ravel())
        if distance.recipe(**arguments).over and not np.any((pair.p > 0) & (pair.q > 0)):
            return "No bin has mass in both P and Q."
        for full, empty, masses in (("P", "Q", pair.q), ("Q", "P", pair.p)):
            if (bins := np.flatnonzero(infinite & (masses == 0))).size:
                causes.append(f"{full} has mass where {empty} has none: {_listed(bins, bin_name)}.")
    if not causes and not np.any(pair.difference):
        return "P and Q are the same."
    return " ".join(causes) or "The value is past the largest floating-point number."


def _listed(bins: Indices, bin_name: Callable[[int], str]) -> str:
    names = ", ".join(bin_name(int(index)) for index in bins[:BINS_NAMED])
    more = f" and {bins.size - BINS_NAMED:,} more" if bins.size > BINS_NAMED else ""
    return f"{'bins' if bins.size > 1 else 'bin'} {names}{more}"
