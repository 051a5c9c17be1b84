import pkgutil

import numpy as np
import plotly.graph_objects as go
import pytest

from explorer import analysis, plots
from explorer.data import Scenario
from explorer.data.pictures import KINDS, example_picture
from tests.scenarios import SCENARIOS

NAMES = ["emd", "quadratic_chi", "kullback_leibler", "intersection", "mahalanobis"]
EXPERIMENTS = {
    "sweep": lambda s: plots.distance_curves(analysis.sweep(s, "threshold", NAMES, steps=2)),
    "map": lambda s: plots.distance_map(analysis.sweep_two(s, steps=2)),
    "slide": lambda s: plots.distance_curves(analysis.slide(s, NAMES, steps=1)),
    "rebin": lambda s: plots.distance_curves(analysis.rebin(s, NAMES, steps=2)),
    "noise": lambda s: plots.noise(analysis.noise_test(s, NAMES, sizes=(9, 9), draws=3)),
    "three": lambda s: plots.side_by_side(s.p, s.q, analysis.rival(s)),
    "closer": lambda s: plots.closer(analysis.which_is_closer(s, s.p, NAMES)),
    "axioms": lambda s: [
        plots.counterexample(check.counterexample)
        for check in analysis.check_axioms(s, "chi_squared").values()
        if check.counterexample
    ],
    "ground": lambda s: plots.ground_costs(s.ground),
    "plan": lambda s: plots.plan_masses(s.plan),
}
#: The experiments that must be refused; all others must work.
REFUSED = {
    "one_bin": "rebin",
    "one_cell": "rebin",
    "zeros": "noise three",
    "zero_grid": "rebin noise three",
    "uneven": "slide",
    "categories": "slide rebin",
    "own_costs": "slide rebin",
    "lab": "slide rebin",
    "names": "slide rebin",
    "sift": "rebin",
    "color_image": "slide rebin noise three axioms",
}
PICTURES = {"lab": 5, "names": 11, "sift": 8, "color_image": 8}


@pytest.mark.parametrize("name", [*SCENARIOS, *PICTURES])
def test_every_experiment_gives_a_valid_figure_or_a_reason(name):
    if name in PICTURES:
        pictures = map(example_picture, ("coffee", "chelsea"))
        scenario = KINDS[name].scenario(*pictures, PICTURES[name])
    else:
        scenario = SCENARIOS[name]
    refused = []
    for title, experiment in EXPERIMENTS.items():
        try:
            figures = experiment(scenario)
        except ValueError:
            refused.append(title)
            continue
        for figure in figures if isinstance(figures, list) else [figures]:
            contents = figure.to_dict()
            del contents["layout"]["template"]  # slow to validate, and tested with Compare's
            text = go.Figure(contents).to_json().replace("\\u003c", "<")
            assert "<b>x" not in text
    assert " ".join(refused) == REFUSED.get(name, "")


def test_curves_are_shares_of_their_largest_value_and_say_so():
    result = analysis.sweep(Scenario.of([1, 0, 0], [0, 0, 1]), "threshold", ["emd"], values=[1, 4])
    now, line = plots.distance_curves(result).data
    assert (list(line.y), list(line.customdata), line.name) == (
        [0.5, 1],
        [1, 2],
        "EMD (up to 2.00)",
    )
    assert list(now.x) == [2, 2]
    assert list(plots.distance_curves(result, relative=False).data[1].y) == [1, 2]


def test_infinite_values_are_marked():
    result = analysis.sweep(Scenario.of([1, 1], [1, 0]), "smoothing", ["kullback_leibler"])
    marks = plots.distance_curves(result).data[-1]
    assert (marks.text, list(marks.x)) == ("∞", [0])


def test_bars_lean_towards_the_closer_one():
    scenario = Scenario.of([2, 0, 0, 0], [0, 2, 0, 0])
    verdicts = analysis.which_is_closer(scenario, [1, 0, 0, 1], ["emd", "city_block"])
    np.testing.assert_allclose(plots.closer(verdicts).data[0].x, [-1 / 3, 1 / 2])


def test_no_export_hides_a_module():
    for package in (analysis, plots):
        modules = {module.name for module in pkgutil.iter_modules(package.__path__)}
        assert not modules & set(package.__all__)
        assert all(callable(getattr(package, name)) for name in package.__all__)
