"""What a parameter does: the distances as it runs over its range."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.analysis.progress import counted
from explorer.analysis.tracing import Curves, chosen, prepared, traced
from explorer.data import Scenario
from explorer.data.settings import ADJUSTABLE, ALPHA, SIGMA, THRESHOLD
from explorer.metrics import CATALOGUE, Parameter
from explorer.metrics.arrays import Floats, frozen
from explorer.metrics.lazy import lazy
from explorer.metrics.progress import Progress
from explorer.metrics.similarity import Matrix

MOST_DENSE_BINS = 2048
#: The parameters that take a range of numbers.
SWEEPABLE = {
    name: each
    for name, each in ADJUSTABLE.items()
    if not each.choices and not isinstance(each.default, bool)
}
#: The settings without which a parameter has no effect, and how to say that they were made.
SWITCHES: dict[str, tuple[dict[str, object], str]] = {
    "threshold": ({"cutoff": "threshold"}, "The threshold is switched on for this sweep."),
    "sigma": ({"cutoff": "exponential"}, "The exponential ground is switched on for this sweep."),
    "alpha": (
        {"recipe": "exponential", "similarity": None},
        "The exponential similarity is switched on for this sweep.",
    ),
    "penalty": ({"unit_mass": False}, "Scaling to unit mass is switched off for this sweep."),
}


@dataclass(frozen=True, eq=False)
class Surface:
    """One distance over two parameters: a row of `values` for each `y`, a column for each `x`."""

    title: str
    labels: tuple[str, str]
    x: Floats
    y: Floats
    values: Floats
    present: tuple[float | None, float | None]
    note: str = ""


class _Dense(Scenario):
    """Most of a sweep's thresholds leave the similarity too full to gain by being sparse."""

    @lazy
    def similarity(self) -> Matrix:
        if self.settings.similarity is None and self.p.size <= MOST_DENSE_BINS:
            return self.ground.similarity_of(self.ground.matrix(), self.alpha)
        return super().similarity


def affected_by(parameter: str) -> list[str]:
    """The distances whose value depends on a parameter.

    >>> affected_by("alpha")
    ['quadratic_form', 'quadratic_chi']
    """
    record = _sweepable(parameter)
    needs = ["ground"] * (record in (THRESHOLD, SIGMA))
    needs += ["similarity"] * (record in (THRESHOLD, SIGMA, ALPHA))
    return [n for n, each in CATALOGUE.items() if each.needs in needs or record in each.parameters]


def with_effect(parameter: str, value: float) -> dict[str, Any]:
    """The changes of settings that give a parameter this value, and put it to use."""
    return {**SWITCHES.get(parameter, ({}, ""))[0], parameter: value}


def sweep(
    scenario: Scenario,
    parameter: str,
    distances: Iterable[str] | None = None,
    *,
    values: ArrayLike | None = None,
    steps: int = 40,
    progress: Progress | None = None,
) -> Curves:
    """Distances at each of `values` of a parameter, or at `steps` over its useful range.

    With no `distances`, those of the scenario that depend on the parameter are shown, or failing
    that all that do. A parameter that is switched off in the scenario is switched on.

    >>> sweep(Scenario.of([1, 0, 0], [0, 0, 1]), "threshold", values=[1, 2, 3])["emd"]
    array([1., 2., 2.])
    """
    record, affected = _sweepable(parameter), affected_by(parameter)
    names = chosen(scenario, distances)
    if distances is None:
        names = [name for name in names if name in affected] or affected
    present = _present(scenario, record)
    x = _range(scenario, record, steps) if values is None else frozen(values, "values").ravel()
    base, note = _switched_on(_Dense(scenario.p, scenario.q, scenario.settings), parameter)
    if parameter == "penalty" and not base.given.surplus:
        note = "P and Q have equal totals, so there is no surplus for the penalty to charge."
    prepared(base, names)
    variations = (base.changed(**{parameter: value}) for value in counted(x.tolist(), progress))
    return Curves(record.label, x, traced(variations, names), present, note)


def sweep_two(
    scenario: Scenario,
    across: str = "threshold",
    up: str = "m",
    distance: str = "quadratic_chi",
    *,
    steps: int = 16,
    progress: Progress | None = None,
) -> Surface:
    """One distance at every combination of two parameters.

    >>> sweep_two(Scenario.of([1, 0, 0], [0, 0, 1]), steps=3).labels
    ('Threshold t', "QC's m")
    """
    first, second = _sweepable(across), _sweepable(up)
    if first is second or {first, second} == {THRESHOLD, SIGMA}:
        raise ValueError(f"{across} and {up} cannot be set independently of each other.")
    x, y = (_range(scenario, each, steps, with_present=False) for each in (first, second))
    base, notes = _switched_on(_Dense(scenario.p, scenario.q, scenario.settings), across)
    base, more = _switched_on(base, up)
    names = chosen(scenario, [distance])

    def variations() -> Iterable[Scenario]:
        column = base
        for left, height in counted(list(product(x.tolist(), y.tolist())), progress):
            if height == y[0]:  # a column shares one ground and similarity
                column = prepared(base.changed(**{across: left}), names)
            yield column.changed(**{up: height})

    (curve,) = traced(variations(), names).values()
    blank = f"Blank cells have no value. {curve.note}" if curve.note else ""
    return Surface(
        curve.title,
        (first.label, second.label),
        x,
        y,
        curve.values.reshape(x.size, y.size).T,
        (_present(scenario, first), _present(scenario, second)),
        " ".join(filter(None, [notes, more, blank])),
    )


def _sweepable(name: str) -> Parameter:
    if name not in SWEEPABLE:
        raise ValueError(f"{name!r} cannot be swept. Choose from {', '.join(SWEEPABLE)}.")
    return SWEEPABLE[name]


def _switched_on(scenario: Scenario, parameter: str) -> tuple[Scenario, str]:
    switches, note = SWITCHES.get(parameter, ({}, ""))
    for name, wanted in switches.items():
        now = getattr(scenario.settings, name)
        if isinstance(now, np.ndarray) or now != wanted:
            return scenario.changed(**switches), note
    return scenario, ""


def _present(scenario: Scenario, parameter: Parameter) -> float | None:
    """The value that gives the scenario's own distances, if one does."""
    if parameter is THRESHOLD and scenario.settings.cutoff == "none":
        return scenario.plain_ground.largest or None
    if _switched_on(scenario, parameter.name)[1]:
        return None
    value = scenario.settings.value(parameter.name)
    return scenario.ground.largest if value is None else float(value)


def _range(
    scenario: Scenario, parameter: Parameter, steps: int, with_present: bool = True
) -> Floats:
    """Round values over the parameter's span, which is stretched to reach the present one."""
    if steps < 2:
        raise ValueError(f"steps must be at least 2, not {steps}.")
    start, stop, step = scenario.span(parameter)
    if parameter.name == "order":
        start = 1.0  # below it the distance soars, which would flatten the rest of the curve
    present = _present(scenario, parameter)
    own = [present] if present is not None and present < np.inf else []
    values = np.round(np.linspace(start, stop, steps) / step) * step
    if with_present or not all(start <= each <= stop for each in own):
        values = np.append(values[~np.isclose(values, own or np.nan, rtol=1e-9, atol=0)], own)
    return np.unique(values)
