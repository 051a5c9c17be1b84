"""The series, linear map, ties, transformation and distortion, against independent answers."""

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

from explorer import metrics
from explorer.analysis.distortion import stretches
from explorer.analysis.linear_map import eigenvalues, square_root
from explorer.analysis.taylor import printed_series
from explorer.analysis.ties import tied_plan
from explorer.analysis.transformation import transformation_steps
from explorer.data import Scenario

CASES = [((7,), {}), ((3, 3), {"norm": "l1"}), ((8,), {"cutoff": "threshold", "threshold": 2})]


def drawn(seed, shape, settings):
    p, q = np.random.default_rng(seed).integers(0, 4, (2, *shape))
    p.flat[0] += 1
    q.flat[-1] += 1
    return Scenario.of(p, q, **settings)


def test_the_series_sums_to_twice_the_divergence():
    p, q = [mpmath.mpf(x) / 10 for x in (1, 2, 7)], [mpmath.mpf(x) / 10 for x in (5, 3, 2)]
    twice = sum(x * mpmath.log(2 * x / (x + y)) for x, y in zip(p + q, q + p, strict=True))
    assert printed_series([1, 2, 7, 0], [5, 3, 2, 0], 60)[-1] == approx(float(twice), rel=1e-13)
    with pytest.raises(ValueError, match="at least 1"):
        printed_series([1], [1], 0)


def test_the_root_of_a_singular_matrix_and_none_for_an_indefinite_one():
    singular = np.array([[1, 1, 0.5], [1, 1, 0.5], [0.5, 0.5, 1]])
    assert square_root(singular).T @ square_root(singular) == approx(singular)
    assert eigenvalues(singular)[0] == 0
    with pytest.raises(metrics.UndefinedDistance, match="eigenvalue -1"):
        square_root([[1, 2], [2, 1]])


@pytest.mark.parametrize(("shape", "settings"), CASES)
@pytest.mark.parametrize("seed", range(6))
def test_tied_plans_are_cheapest_and_the_extremes_among_those(seed, shape, settings):
    scenario = drawn(seed, shape, settings)
    pair, costs, bins = scenario.pair, scenario.ground.matrix().ravel(), scenario.p.size
    sums = np.vstack([np.kron(np.eye(bins), np.ones(bins)), np.tile(np.eye(bins), bins)])
    totals = np.r_[pair.p, pair.q]
    least = linprog(costs, A_eq=sums, b_eq=totals).fun
    for share, sign in ((0, 1), (1, -1)):
        flow = tied_plan(scenario, share).flow.toarray().ravel()
        assert sums @ flow == approx(totals) and costs @ flow == approx(least)
        extreme = linprog(sign * costs**2, [costs], [least + 1e-10], sums, totals).fun
        assert sign * costs**2 @ flow == approx(extreme, abs=1e-6)


@pytest.mark.parametrize(("shape", "settings"), CASES)
@pytest.mark.parametrize("seed", range(6))
def test_every_step_of_the_transformation_keeps_the_cost(seed, shape, settings):
    scenario = drawn(seed, shape, settings)
    for step in transformation_steps(scenario):
        network, cost = step.network, step.paid
        nodes = np.arange(network.roles.size)[:, None]
        leaving = (network.tails == nodes) * 1.0 - (network.heads == nodes)
        if network.costs.size:
            cost += linprog(network.costs, A_eq=leaving, b_eq=network.supplies).fun
        assert cost == approx(scenario.plan.work)


def test_what_cannot_be_done_is_refused():
    with pytest.raises(metrics.UndefinedDistance, match="metric"):
        transformation_steps(Scenario.of([1, 1, 0], [0, 1, 1], norm="squared"))
    with pytest.raises(ValueError, match="equal totals"):
        tied_plan(Scenario.of([1, 1], [0, 1], unit_mass=False), 0)
    large = Scenario.of(np.ones(300), np.ones(300))
    for attempt in (transformation_steps, lambda s: tied_plan(s, 0), lambda s: stretches(s, "emd")):
        with pytest.raises(metrics.TooLarge):
            attempt(large)


def test_distortion_of_an_exact_formula_and_of_a_bin_to_bin_one():
    scenario = Scenario.of(np.ones(9), np.ones(9))
    assert stretches(scenario, "cha_srihari").distortion == approx(1)
    assert stretches(scenario, "city_block").distortion == 8
