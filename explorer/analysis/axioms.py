"""Whether a distance keeps each axiom of a metric, with a scenario's ground and parameters."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.analysis.candidates import groups
from explorer.analysis.many_pairs import measure_pairs
from explorer.analysis.progress import counted
from explorer.analysis.readings import measure
from explorer.data import Histogram, Scenario
from explorer.metrics import Axiom, Distance, TooLarge, UndefinedDistance, find
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.limits import require_at_most
from explorer.metrics.progress import Progress

MAX_BINS_SEARCHED = 2**16
# A violation must be this large beside the values involved, which no rounding is.
MARGIN = 1e-4

STATEMENTS = {
    Axiom.NON_NEGATIVITY: ("Non-negativity", "d(P, Q) ≥ 0"),
    Axiom.IDENTITY: ("Identity", "d(P, Q) = 0 if and only if P = Q"),
    Axiom.SYMMETRY: ("Symmetry", "d(P, Q) = d(Q, P)"),
    Axiom.TRIANGLE: ("Triangle inequality", "d(P, Q) ≤ d(P, R) + d(R, Q)"),
}
#: The distances that each axiom speaks of, as pairs of P, Q and R.
LEGS = {
    Axiom.NON_NEGATIVITY: ("PQ",),
    Axiom.IDENTITY: ("PQ",),
    Axiom.SYMMETRY: ("PQ", "QP"),
    Axiom.TRIANGLE: ("PQ", "PR", "RQ"),
}


@dataclass(frozen=True, eq=False)
class Counterexample:
    #: "P", "Q" and, for the triangle inequality, the detour "R".
    histograms: dict[str, Histogram]
    #: By leg, such as "PR": a scenario that shows it, and the distance there.
    scenarios: dict[str, Scenario]
    values: dict[str, float]
    explanation: str


@dataclass(frozen=True)
class AxiomCheck:
    axiom: Axiom
    status: Literal["proved", "counterexample", "none found"]
    counterexample: Counterexample | None = None
    #: How many pairs of histograms were measured in the search.
    pairs_tried: int = 0


def check_axioms(
    scenario: Scenario, distance: str, *, seed: int = 0, progress: Progress | None = None
) -> dict[Axiom, AxiomCheck]:
    """For each axiom: proved, a small counterexample on the scenario's bins, or none found.

    The scenario's masses play no part. Where histograms are scaled to unit mass, two that differ
    only in their totals count as the same.

    >>> checks = check_axioms(Scenario.of([1, 0], [0, 1]), "chi_squared")
    >>> checks[Axiom.SYMMETRY].status, checks[Axiom.TRIANGLE].counterexample.explanation
    ('proved', 'd(P, Q) = 1 is more than d(P, R) + d(R, Q) = 0.333333 + 0.333333.')
    """
    record = find(distance)
    if scenario.p.layout == "color_image":
        raise ValueError("This ground is made from the two pictures, so it fits no other pair.")
    ramp = np.arange(1.0, scenario.p.size + 1)
    scenario = scenario.with_masses(ramp, ramp)
    (reading,) = measure(scenario, [record.name])
    if math.isnan(reading.value):
        raise UndefinedDistance(f"{record.title} has no value on these bins. {reading.note}")
    proved = record.axioms
    with suppress(TooLarge):
        proved = record.proved_axioms(**scenario.arguments(record))
    found, tried = counterexamples(scenario, record, ~proved, seed, progress)
    checks = {axiom: AxiomCheck(axiom, "proved") for axiom in STATEMENTS}
    for axiom in ~proved:
        example = found.get(axiom)
        checks[axiom] = AxiomCheck(
            axiom, "counterexample" if example else "none found", example, tried
        )
    return checks


def counterexamples(
    scenario: Scenario, record: Distance, axioms: Axiom, seed: int, progress: Progress | None
) -> tuple[dict[Axiom, Counterexample], int]:
    """The simplest found against each of `axioms`, and the number of pairs measured."""
    found: dict[Axiom, Counterexample] = {}
    wanted, tried = list(axioms), 0
    if wanted:
        require_at_most(scenario.p.size, MAX_BINS_SEARCHED, "bins to search", "Re-bin first.")
    to_search = groups(scenario, seed, record.needs == "similarity") if wanted else []
    for bins, rows in counted(to_search, progress):
        table, tried = _all_pairs(scenario, record, bins, rows), tried + len(rows) ** 2
        same = _same(rows, scenario.settings.unit_mass or record.scales_input)
        for axiom in list(wanted):
            if members := _simplest_violation(axiom, table, same, rows):
                masses = np.zeros((len(members), scenario.p.size))
                masses[:, bins] = rows[members]
                example = _example(scenario, record, axiom, masses)
                is_finite = math.inf not in example.values.values()
                found[axiom] = example if is_finite else found.get(axiom, example)
                if is_finite:  # an infinite one will do only until a finite one turns up
                    wanted.remove(axiom)
        if not wanted:
            break
    return found, tried


def _all_pairs(scenario: Scenario, record: Distance, bins: Indices, rows: Floats) -> Floats:
    """NaN where there is no value, but -inf where that is because a square is negative."""
    count, rows = len(rows), rows[:, np.argsort(bins)]
    table = measure_pairs(
        scenario,
        [record.name],
        count**2,
        lambda pairs: (rows[pairs // count], rows[pairs % count]),
        np.sort(bins),
    ).reshape(count, count)
    if record.needs == "similarity":
        scalable = (rows.sum(axis=1) > 0) | (not scenario.settings.unit_mass)
        table[np.isnan(table) & scalable & scalable[:, None]] = -np.inf
    return table


def _same(rows: Floats, scaled: bool) -> np.ndarray:
    """Which pairs are one histogram. The masses are small whole numbers, so this is exact."""
    totals = rows.sum(axis=1) if scaled else np.ones(len(rows))
    left, right = rows[:, None] * totals[None, :, None], rows[None] * totals[:, None, None]
    return np.asarray(np.all(left == right, axis=2))


def _simplest_violation(axiom: Axiom, table: Floats, same: np.ndarray, rows: Floats) -> list[int]:
    """The rows that are its P, Q and perhaps R; none if the axiom holds among them."""
    d = np.where(table == -np.inf, np.nan, table)
    margin = MARGIN * np.abs(d[np.isfinite(d)]).max(initial=0)
    match axiom:
        case Axiom.NON_NEGATIVITY:
            broken, legs = table < -margin, np.zeros_like(d)
        case Axiom.IDENTITY:
            broken, legs = np.where(same, np.abs(d) > margin, d == 0), d
        case Axiom.SYMMETRY:
            broken, legs = d > d.T + margin, d
        case _:
            broken, legs = d[:, :, None] > d[:, None, :] + d.T[None] + margin, d[:, :, None]
    members = np.argwhere(broken)
    # An all-zero histogram makes a poor picture, so it is the last resort.
    weight = np.where(rows.any(axis=1), rows.sum(axis=1), 1000)[members].sum(axis=1)
    is_infinite = np.isinf(np.broadcast_to(legs, broken.shape)[broken])
    return list(members[np.lexsort((weight, is_infinite))[:1]].ravel())


def _example(scenario: Scenario, record: Distance, axiom: Axiom, masses: Floats) -> Counterexample:
    blank = Histogram(scenario.p.masses, scenario.p.layout, scenario.p.axes, lab=scenario.p.lab)
    histograms = {name: blank.with_masses(row) for name, row in zip("PQR", masses, strict=False)}
    settings = scenario.settings.changed(distances=(*scenario.settings.distances, record.name))
    scenarios = {
        leg: Scenario(histograms[leg[0]], histograms[leg[1]], settings) for leg in LEGS[axiom]
    }
    readings = {leg: measure(each, [record.name])[0] for leg, each in scenarios.items()}
    d = {leg: f"{reading.value:.6g}".replace("inf", "∞") for leg, reading in readings.items()}
    match axiom:
        case Axiom.NON_NEGATIVITY:
            explanation = readings["PQ"].note if d["PQ"] == "nan" else f"d(P, Q) = {d['PQ']}."
        case Axiom.IDENTITY:
            sameness = "differ" if readings["PQ"].value == 0 else "are the same"
            explanation = f"d(P, Q) = {d['PQ']}, although P and Q {sameness}."
        case Axiom.SYMMETRY:
            explanation = f"d(P, Q) = {d['PQ']}, but d(Q, P) = {d['QP']}."
        case _:
            detour = f"d(P, R) + d(R, Q) = {d['PR']} + {d['RQ']}"
            explanation = f"d(P, Q) = {d['PQ']} is more than {detour}."
    values = {leg: reading.value for leg, reading in readings.items()}
    return Counterexample(histograms, scenarios, values, explanation)
