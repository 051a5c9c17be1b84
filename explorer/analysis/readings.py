"""Every chosen distance between two histograms, with a note wherever a value needs one."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.analysis.infinities import why_infinite
from explorer.data import Scenario, Settings
from explorer.data.histogram import Histogram
from explorer.data.scenario import NO_COVARIANCE
from explorer.metrics import CATALOGUE, Distance, Family, Pair, TooLarge, UndefinedDistance, find
from explorer.metrics.arrays import index_name
from explorer.metrics.families.entropy import BASE
from explorer.metrics.ground import Ground, GroundLike, ground_for
from explorer.metrics.similarity import Similarity

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ["name", "value", "note", "title", "family", "units"]


@dataclass(frozen=True)
class Reading:
    """One row of the table. `value` is NaN where there is none, and `note` then says why."""

    distance: Distance
    value: float
    note: str = ""
    units: str = ""

    @property
    def row(self) -> tuple[str, float, str, str, str, str]:
        """The cells under COLUMNS."""
        about = self.distance
        return about.name, self.value, self.note, about.title, about.family.value, self.units


def measure(scenario: Scenario, distances: Iterable[str] | None = None) -> list[Reading]:
    """The scenario's chosen distances, or the named ones.

    >>> (reading,) = measure(Scenario.of([1, 1], [1, 0]), ["kullback_leibler"])
    >>> reading.value, reading.note
    (inf, 'P has mass where Q has none: bin 1.')
    """
    names = scenario.settings.distances if distances is None else distances
    return [_read(find(name), scenario) for name in names]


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
    pair, settings = Pair.of(p, q), Settings(unit_mass=unit_mass, parameters=parameters)
    fitted = ground_for(pair, ground)
    if "threshold" in parameters:
        fitted = fitted.threshold(settings.value("threshold"))
    if "sigma" in parameters:
        fitted = fitted.saturate(settings.value("sigma"))
    matrices = {"similarity": similarity, "covariance": covariance}
    arrays = _Arrays(pair, settings, fitted, matrices, p if isinstance(p, Histogram) else None)
    names = exact_distances() if distances is None else distances
    return as_frame(_read(find(name), arrays) for name in names)


def exact_distances() -> list[str]:
    """What "every distance" means: the catalogue without the approximations of EMD."""
    return [name for name, each in CATALOGUE.items() if each.family is not Family.APPROXIMATION]


def as_frame(readings: Iterable[Reading]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame([each.row for each in readings], columns=COLUMNS).set_index("name")


@dataclass
class _Arrays:
    """What a Scenario gives the distances, for arrays on any ground."""

    given: Pair
    settings: Settings
    ground: Ground
    matrices: dict[str, Similarity | None]
    #: P, if it knows its bins' layout and names.
    p: Histogram | None
    ground_units = "cost"

    @property
    def pair(self) -> Pair:
        return self.given.scaled if self.settings.unit_mass else self.given

    def arguments(self, distance: Distance) -> dict[str, Any]:
        if self.p is not None:
            self.p.require_suited_to(distance)
        arguments = self.settings.parameters_of(distance)
        if distance.needs == "ground":
            return arguments | {"ground": self.ground}
        try:
            self.given.shape  # noqa: B018  (a cost matrix can join bins that are not the same)
        except ValueError:
            raise UndefinedDistance("It needs the same bins in P and Q.") from None
        if distance.needs:
            arguments[distance.needs] = self._matrix(distance.needs)
        return arguments

    def _matrix(self, name: str) -> Similarity | None:
        if self.matrices[name] is None:
            if name == "covariance":
                raise UndefinedDistance(NO_COVARIANCE)
            self.matrices[name] = self.ground.similarity(self.settings.parameters.get("alpha"))
        return self.matrices[name]


def _read(distance: Distance, source: Scenario | _Arrays) -> Reading:
    try:
        arguments, pair = source.arguments(distance), source.pair
        value = distance.on_pair(pair, **arguments)
    except (UndefinedDistance, TooLarge) as cause:
        return Reading(distance, math.nan, str(cause))
    notes = []
    if math.isinf(value):
        name_of = source.p.bin_name if source.p else partial(index_name, shape=pair.shapes[0])
        notes.append(why_infinite(distance, pair, arguments, name_of))
    if distance.scales_input and not source.settings.unit_mass:
        with np.errstate(over="ignore"):
            p_total, q_total = (f"{masses.sum():.6g}" for masses in (pair.p, pair.q))
        if p_total != q_total:
            notes.append(f"Scaled to unit mass from totals {p_total} and {q_total}.")
    units = _units(distance, arguments).replace("ground", source.ground_units)
    return Reading(distance, value, " ".join(notes), units)


def _units(distance: Distance, arguments: dict[str, Any]) -> str:
    if BASE not in distance.parameters:
        return distance.units
    names = {base: name for name, base in BASE.choices.items()}
    return names.get(arguments["base"], f"base {arguments['base']:g}")
