import math

import numpy as np
import pytest

from explorer import metrics
from explorer.analysis import check_axioms
from explorer.analysis.axioms import counterexamples
from explorer.data import Histogram, Scenario
from explorer.metrics import Axiom

LINE = Scenario.of(np.ones(8), np.ones(8))
GRID = Scenario.of(np.ones((4, 4)), np.ones((4, 4)), norm="l1", cutoff="threshold", threshold=2)


def statuses(checks):
    return [check.status for check in checks.values()]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("squared_chord", {}),
        ("squared_chi_squared", {}),
        ("jeffreys", {}),
        ("minkowski", {"order": 0.9}),
        ("emd", {"norm": "squared"}),
        ("emd_partial", {"unit_mass": False}),
        ("emd_hat", {"unit_mass": False, "penalty": 3.4}),
    ],
)
def test_broken_triangles_are_small_finite_and_real(name, settings):
    scenario = LINE.changed(**settings)
    example = check_axioms(scenario, name)[Axiom.TRIANGLE].counterexample
    p, q, r = (h.masses for h in example.histograms.values())
    assert max(p.sum(), q.sum(), r.sum()) <= 6
    if scenario.settings.unit_mass:
        p, q, r = p / p.sum(), q / q.sum(), r / r.sum()
    record = metrics.find(name)
    d = [record.function(*pair, **scenario.arguments(record)) for pair in ((p, q), (p, r), (r, q))]
    assert math.inf > d[0] > 1.0001 * (d[1] + d[2])
    assert list(example.values.values()) == pytest.approx(d)
    assert all(name in each.settings.distances for each in example.scenarios.values())


@pytest.mark.parametrize("shape", [4, 32, (9, 9)])
@pytest.mark.parametrize("settings", [{}, {"unit_mass": False}, {"cutoff": "threshold"}])
def test_quadratic_chi_breaks_the_triangle_at_its_usual_m(shape, settings):
    scenario = Scenario.of(np.ones(shape), np.ones(shape), m=0.5, **settings)
    example = check_axioms(scenario, "quadratic_chi")[Axiom.TRIANGLE].counterexample
    similarity, sides = scenario.ground.similarity_of(scenario.ground.matrix()), []
    for leg in example.scenarios.values():
        z = (leg.pair.p + leg.pair.q) @ similarity
        weighted = (leg.pair.p - leg.pair.q) / np.sqrt(np.where(z > 0, z, 1))
        sides.append(math.sqrt(weighted @ similarity @ weighted))
    assert sides[0] > 1.0001 * (sides[1] + sides[2])


def test_the_same_distances_are_proved_with_other_parameters():
    scenario = LINE.changed(order=1, unit_mass=False, penalty=3.5)
    for name in ("minkowski", "emd", "emd_hat"):
        assert statuses(check_axioms(scenario, name)) == ["proved"] * 4


def test_all_three_outcomes_are_told_apart():
    checks = check_axioms(LINE, "cosine")
    assert statuses(checks) == ["proved", "none found", "proved", "counterexample"]
    assert checks[Axiom.IDENTITY].pairs_tried > 1000
    raw = check_axioms(LINE.changed(unit_mass=False), "cosine")[Axiom.IDENTITY].counterexample
    assert raw.explanation == "d(P, Q) = 0, although P and Q differ."


def test_kullback_leibler_is_asymmetric():
    example = check_axioms(LINE, "kullback_leibler")[Axiom.SYMMETRY].counterexample
    p, q = example.histograms.values()
    assert metrics.kullback_leibler(p, q) > metrics.kullback_leibler(q, p) + 1e-3


def test_a_negative_form_is_found_and_clamping_it_breaks_identity():
    found, _ = counterexamples(GRID, metrics.find("quadratic_form"), Axiom.NON_NEGATIVITY, 0, None)
    difference = found[Axiom.NON_NEGATIVITY].scenarios["PQ"].pair.difference
    assert difference @ GRID.similarity @ difference < -0.01
    clamped = check_axioms(GRID.changed(clamp=True), "quadratic_form")
    assert clamped[Axiom.IDENTITY].status == "counterexample"


@pytest.mark.parametrize("name", ["hellinger", "city_block", "canberra", "quadratic_form", "emd"])
def test_rounding_is_never_taken_for_a_counterexample(name):
    scenario = Scenario.of([1, 2, 3, 4], [1, 2, 3, 4])
    assert counterexamples(scenario, metrics.find(name), Axiom.METRIC, 0, None)[0] == {}


def test_a_distance_without_a_value_says_why():
    ring = Histogram.of([1, 2, 3], "circle")
    with pytest.raises(ValueError, match="one order"):
        check_axioms(Scenario(ring, ring), "kolmogorov_smirnov")
