import numpy as np
import pytest

from explorer.analysis.solvers import Trial, all_agree, race, try_approximations
from explorer.data import Scenario
from explorer.data.presets import PRESETS
from explorer.metrics import find


@pytest.mark.parametrize("name", PRESETS)
def test_the_methods_agree_on_every_preset(name):
    scenario = PRESETS[name].scenario
    laps = race(scenario)
    (default,) = (lap for lap in laps if lap.is_default)
    assert (default.method.name, default.work) == (scenario.plan.solver, scenario.plan.work)
    assert len(laps) > 1
    assert all_agree(laps)


def test_only_the_default_method_runs_on_many_bins():
    laps = race(Scenario.of(*np.random.default_rng(0).random((2, 5000))))
    assert [lap.method.name for lap in laps if not lap.note] == ["line"]


def test_a_trial_is_scored_by_order_and_by_ratio():
    exact = np.array([1.0, 2.0, 3.0])
    trial = Trial(find("sinkhorn"), exact, np.array([2.0, 8.0, 6.6]))
    assert (trial.agreement, trial.factor, trial.error) == pytest.approx((2 / 3, 2.2, 1 / 11))
    assert Trial(find("pyramid_match"), exact, 1 / exact).agreement == 1


def test_the_approximations_follow_emd_or_say_why_they_cannot():
    scenario = PRESETS["shifted_peak"].scenario
    for trial in try_approximations(scenario, pairs=10):
        assert trial.exact[0] == scenario.plan.work
        assert trial.agreement > 0.7
    trials = try_approximations(PRESETS["outlier"].scenario, pairs=2)
    assert all(bool(trial.note) != bool(trial.values.size) for trial in trials)
    assert any(trial.note for trial in trials)
