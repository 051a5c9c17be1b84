import math

import numpy as np
import pytest
from scipy.stats import fisher_exact

from explorer import metrics
from explorer.analysis import NoiseTest, noise_test
from explorer.data import Scenario


def test_two_bins_give_fishers_exact_test():
    table = [[14, 6], [8, 12]]
    test = noise_test(Scenario.of(*table), ["city_block"], draws=2000)["city_block"]
    assert test.p_value == pytest.approx(fisher_exact(table).pvalue, abs=0.025)


@pytest.mark.parametrize("are_counts", [True, False])
def test_p_values_are_calibrated_when_there_is_one_source(are_counts):
    random, source = np.random.default_rng(3), np.array([1, 3, 6, 4, 2, 1]) / 17
    names, p_values = ["chi_squared", "fidelity"], []
    for seed in range(200):
        p, q = random.multinomial([40, 90], source)
        if not are_counts:  # shares, as a paper would print them
            p, q = np.round(p / 40, 3), np.round(q / 90, 3)
        tests = noise_test(Scenario.of(p, q), names, sizes=(40, 90), draws=19, seed=seed)
        p_values.append([test.p_value for test in tests.values()])
    for level in (0.05, 0.25, 0.5):
        error = 3 * math.sqrt(level * (1 - level) / 200)
        assert np.mean(np.array(p_values) <= level, axis=0) == pytest.approx(level, abs=error)


def test_a_real_difference_is_found_by_distances_and_similarities():
    tests = noise_test(Scenario.of([50, 30, 5], [5, 30, 50]), ["emd", "intersection"], draws=99)
    assert [test.p_value for test in tests.values()] == [0.01, 0.01]


def test_equal_histograms_give_one():
    tests = noise_test(Scenario.of([3, 7, 1], [3, 7, 1]), draws=20)
    assert {test.p_value for test in tests.values()} == {1.0}


def test_infinite_undefined_and_rounded_draws_count_as_exceedances():
    record = metrics.find("kullback_leibler")
    draws = np.array([0.1, 0.3, math.inf, math.nan])
    assert NoiseTest(record, 0.1 + 0.2, draws).p_value == 4 / 5
    assert NoiseTest(record, math.inf, draws).p_value == 3 / 5
    assert math.isnan(NoiseTest(record, math.nan, draws).p_value)


def test_draws_have_the_totals_of_p_and_q():
    scenario = Scenario.of([2.5, 0], [4.5, 0], unit_mass=False)
    test = noise_test(scenario, ["city_block"], sizes=(7, 300), draws=5)["city_block"]
    np.testing.assert_allclose(test.draws, 2)


def test_the_seed_decides_the_draws():
    scenario = Scenario.of([9, 4, 7], [5, 8, 8])
    a, b, c = (noise_test(scenario, ["emd"], draws=20, seed=s)["emd"].draws for s in (1, 1, 2))
    assert a.tolist() == b.tolist() != c.tolist()


@pytest.mark.parametrize(("mean", "sizes"), [(2, None), (90, None), (2, (77, 91))])
def test_the_draws_do_not_depend_on_the_other_distances(mean, sizes):
    scenario = Scenario.of(*np.random.default_rng(0).poisson(mean, (2, 300)))
    alone, with_others = (
        noise_test(scenario, names, sizes=sizes, draws=200)["emd"].draws
        for names in (["emd"], ["quadratic_chi", "emd"])
    )
    np.testing.assert_allclose(alone, with_others)


def test_billions_of_counts_are_resampled():
    scenario = Scenario.of([5e9, 5e9], [5e9 + 1e6, 5e9])
    assert noise_test(scenario, ["emd"], draws=19)["emd"].p_value == 0.05


@pytest.mark.parametrize(
    ("p", "options", "cause"),
    [
        ([0.5, 0.2], {}, "not counts"),
        ([0, 0], {"sizes": (5, 5)}, "all zeros"),
        ([1, 2], {"sizes": (0, 5)}, "whole numbers"),
        ([1, 2], {"sizes": (2.5, 5)}, "whole numbers"),
        ([1, 2], {"draws": 10**7}, "past the limit"),
    ],
)
def test_bad_input_is_refused(p, options, cause):
    with pytest.raises(ValueError, match=cause):
        noise_test(Scenario.of(p, [1, 2]), **options)
