import csv
import io

import numpy as np
import pytest

from explorer.analysis import measure
from explorer.analysis.downloads import plan_csv, table_csv
from explorer.analysis.flows import bill, moves
from explorer.analysis.similarity import pair_shares, similarity_facts
from explorer.data import Scenario
from explorer.data.coarse import Blocks
from tests.scenarios import SCENARIOS

every_scenario = pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)


def close_to(value):
    return pytest.approx(value, rel=1e-9, abs=0)


@every_scenario
def test_the_costs_shown_and_saved_add_up_to_the_table(scenario):
    (reading,) = measure(scenario, ["emd" if scenario.settings.unit_mass else "emd_hat"])
    saved = csv.DictReader(io.StringIO(plan_csv(scenario)))
    assert sum(charge.cost for charge in bill(scenario)) == close_to(reading.value)
    assert sum(float(row["cost"]) for row in saved) == close_to(reading.value)


@every_scenario
def test_moves_between_blocks_keep_the_masses_and_the_work(scenario):
    blocks = Blocks.fitting(scenario.p.shape, 3, 2)
    plan = moves(scenario).between(blocks)
    sent = np.bincount(plan.sources, plan.masses, blocks.size) + plan.p_surplus
    np.testing.assert_allclose(sent, blocks.totals(scenario.pair.p).ravel(), rtol=1e-9)
    assert plan.masses @ plan.costs == close_to(scenario.plan.work)


def test_each_kind_of_mass_is_billed_apart():
    scenario = Scenario.of(
        [3, 0, 0, 0, 0], [1, 1, 0, 0, 5], cutoff="threshold", threshold=2, unit_mass=False
    )
    assert [(c.name, c.mass, c.cost) for c in bill(scenario)] == [
        ("stays", 1, 0), ("moves", 1, 1), ("pays the threshold", 1, 2), ("surplus", 4, 8),
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["outlier", "shifted_peak", "shapes", "long_line", "torus"])
def test_pair_shares_add_up_to_qc_squared(name):
    scenario = SCENARIOS[name]
    shares = pair_shares(scenario, Blocks.fitting(scenario.p.shape, 20, 5))
    assert shares.sum() == close_to(measure(scenario, ["quadratic_chi"])[0].value ** 2)


def test_facts_of_a_tridiagonal_similarity():
    facts = similarity_facts(Scenario.of(np.ones(9), np.ones(9), cutoff="threshold", threshold=2))
    assert facts.density == 25 / 81
    assert facts.least_eigenvalue == close_to(1 + np.cos(9 * np.pi / 10))


def test_the_saved_table_keeps_infinite_and_undefined_values_apart():
    readings = measure(Scenario.of([1, 1], [1, 0]), ["kullback_leibler", "correlation"])
    infinite, undefined = csv.DictReader(io.StringIO(table_csv(readings)))
    assert (infinite["value"], undefined["value"]) == ("inf", "")
    assert "no variance" in undefined["note"]
