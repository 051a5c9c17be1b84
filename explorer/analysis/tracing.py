"""Distances along a series of scenarios: what sweeping, sliding and re-binning have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.many_pairs import PairSource, measure_pairs
from explorer.analysis.readings import measure
from explorer.data import Scenario
from explorer.metrics import find
from explorer.metrics.arrays import Floats
from explorer.metrics.progress import Progress


@dataclass(frozen=True, eq=False)
class Curve:
    """One distance's values, NaN where it has none; `note` gives the first such cause."""

    title: str
    values: Floats
    note: str = ""
    #: The same distance between another pair, to be read against `values`.
    reference: Floats | None = None


@dataclass(frozen=True, eq=False)
class Curves:
    """Distances as functions of `x`. `curves["emd"]` is one distance's values."""

    label: str
    x: Floats
    by_name: dict[str, Curve]
    #: Where along `x` the scenario itself is, if anywhere.
    present: float | None = None
    #: Anything that the experiment had to change in the scenario.
    note: str = ""
    logarithmic: bool = False
    #: What the curves' references compare.
    reference_label: str = ""

    def __getitem__(self, name: str) -> Floats:
        return self.by_name[name].values


def chosen(scenario: Scenario, distances: Iterable[str] | None) -> list[str]:
    """The catalogue's names for these distances, or else the scenario's own."""
    names = [distances] if isinstance(distances, str) else distances
    names = scenario.settings.distances if names is None else names
    return list(dict.fromkeys(find(name).name for name in names))


def traced(scenarios: Iterable[Scenario], names: Sequence[str]) -> dict[str, Curve]:
    """Each named distance in each of the scenarios."""
    rows, notes = [], dict.fromkeys(names, "")
    for scenario in scenarios:
        readings = measure(scenario, names)
        rows.append([reading.value for reading in readings])
        for name, reading in zip(names, readings, strict=True):
            if np.isnan(reading.value) and not notes[name]:
                notes[name] = reading.note
    columns = np.array(rows, dtype=np.float64).reshape(len(rows), len(names)).T
    return {
        name: Curve(find(name).title, values, notes[name])
        for name, values in zip(names, columns, strict=True)
    }


def traced_pairs(
    scenario: Scenario,
    names: Sequence[str],
    count: int,
    masses_of: PairSource,
    progress: Progress | None = None,
) -> dict[str, Curve]:
    """The same, and quicker, where only the masses change."""
    table = measure_pairs(scenario, names, count, masses_of, np.arange(scenario.p.size), progress)
    curves = {}
    for name, values in zip(names, table, strict=True):
        missing, note = np.flatnonzero(np.isnan(values)), ""
        if missing.size:
            note = measure(scenario.with_masses(*masses_of(missing[:1])), [name])[0].note
        curves[name] = Curve(find(name).title, values, note)
    return curves


def prepared(scenario: Scenario, names: Sequence[str]) -> Scenario:
    """The scenario with its ground and similarity built, so that its variations share them."""
    measure(scenario, names)
    return scenario
