import numpy as np
import plotly.graph_objects as go
import pytest

from explorer.analysis.solvers import race, try_approximations
from explorer.data import Axis, Histogram, Scenario
from explorer.data.presets import PRESETS
from explorer.metrics.solvers import methods_for, solve
from explorer.plots.network import networks
from explorer.plots.solvers import against_exact, race_times

MASSES = np.random.default_rng(0).random((2, 3, 3, 2))
UNEVEN = (Axis(np.array([0.0, 1, 5])), Axis(np.array([0.0, 2, 3])))
SCENARIOS = {
    **{name: PRESETS[name].scenario for name in ("outlier", "unequal_mass", "wrap_around")},
    "one bin": Scenario.of([1], [2]),
    "all zeros": Scenario.of([0, 0], [0, 0], unit_mass=False),
    "three axes": Scenario.of(*MASSES, norm="squared"),
    "uneven grid": Scenario.of(*(Histogram(m[..., 0], "grid", UNEVEN) for m in MASSES), norm="l1"),
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_network_is_drawn_with_its_arc_count(name):
    scenario = SCENARIOS[name]
    for method in methods_for(scenario.pair, scenario.ground):
        solution = solve(scenario.pair, scenario.ground, method.name)
        figure, arcs = (
            go.Figure(networks(scenario, solution).to_dict()),
            solution.network.tails.size,
        )
        assert f"{arcs:,} arc" in figure.layout.annotations[1].text


def test_a_large_network_is_sampled_and_says_so():
    masses = np.random.default_rng(0).random((2, 64, 64))
    figure = networks(Scenario.of(*masses, cutoff="threshold", threshold=3))
    assert all(
        "of them drawn" in each["text"] for each in figure.to_dict()["layout"]["annotations"]
    )
    assert len(figure.to_json()) < 1_000_000


@pytest.mark.parametrize("name", ["unequal_mass", "one bin"])
def test_the_race_and_the_trials_make_valid_figures(name):
    laps, trials = race(SCENARIOS[name]), try_approximations(SCENARIOS[name], pairs=3)
    assert len(go.Figure(race_times(laps).to_dict()).data[0].y) == len(laps)
    panels = go.Figure(against_exact(trials).to_dict()).layout.annotations
    assert len(panels) == sum(not trial.note for trial in trials)
