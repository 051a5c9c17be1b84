import subprocess
import sys

import numpy as np
import plotly.graph_objects as go
import pytest

from explorer.analysis import measure
from explorer.data import Scenario
from explorer.plots.bars import histograms
from explorer.plots.flow import moving_earth, plan_flow, plan_matrix
from explorer.plots.per_bin import cumulative, shares
from explorer.plots.similarity import chi_parts, matrices, rows_on_grid
from tests.scenarios import SCENARIOS


def figures(scenario):
    yield from (
        draw(scenario) for draw in (plan_flow, plan_matrix, moving_earth, matrices, chi_parts)
    )
    yield histograms(scenario.p, scenario.q)
    yield shares(scenario, "pearson_chi_squared")
    if len(scenario.p.shape) > 1:
        yield rows_on_grid(scenario, 0)
    elif scenario.p.layout != "categories" and scenario.p.masses.any():
        yield cumulative(scenario)


@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)
def test_figures_are_valid_and_keep_text_as_text(scenario):
    for figure in figures(scenario):
        text = go.Figure(figure.to_dict()).to_json().replace("\\u003c", "<")
        assert "<b>x" not in text
        assert "$a$" not in text


def test_ribbons_are_as_wide_as_their_mass():
    traces = plan_flow(Scenario.of([4, 0, 0], [0, 1, 3])).data[2:]
    ribbons = [trace for trace in traces if trace.fill and len(trace.x) > 2]
    narrow, wide = (trace.x[-2] - trace.x[0] for trace in ribbons)
    assert wide == pytest.approx(3 * narrow)
    assert ribbons[0].fillcolor != ribbons[1].fillcolor


def test_a_grids_squares_have_the_area_of_the_excess_and_lie_in_their_cells():
    more = plan_flow(Scenario.of([[4, 0], [0, 2]], [[0, 5], [0, 1]])).data[0]
    x, y = (np.reshape(values, (2, 5))[:, :4] for values in (more.x, more.y))
    np.testing.assert_allclose(np.ptp(x, axis=1) * np.ptp(y, axis=1), [4 / 5, 1 / 5])
    np.testing.assert_allclose([x.mean(axis=1), y.mean(axis=1)], [[0, 1], [0, 1]], atol=1e-12)


def test_a_figure_waits_for_pandas_if_another_thread_is_loading_it():
    script = """
import sys, threading, time
from explorer.plots import style
style.figure([{"type": "bar"}])
assert "pandas" not in sys.modules
threading.Thread(target=__import__, args=["pandas"]).start()
while "pandas" not in sys.modules:
    time.sleep(0.001)
print(style.figure([{"type": "bar"}]).data[0].type)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "bar"


def test_each_kind_of_mass_is_in_the_legend():
    scenario = Scenario.of([3, 0, 0, 0, 0], [1, 1, 0, 0, 5], cutoff="threshold", unit_mass=False)
    for draw in (plan_flow, plan_matrix):
        assert {"stays", "pays the threshold", "surplus"} <= {t.name for t in draw(scenario).data}


def test_the_animation_ends_as_q():
    scenario = SCENARIOS["outlier"]
    figure = moving_earth(scenario)
    ends = np.rint(figure.frames[-1].data[0].x).astype(int)
    np.testing.assert_allclose(np.bincount(ends, figure.data[-1].y, 32), scenario.pair.q)


@pytest.mark.parametrize("name", ["shifted_peak", "wrap_around"])
def test_the_area_between_the_cumulative_curves_is_emd(name):
    p, q = cumulative(SCENARIOS[name]).data
    area = np.abs(p.y - q.y)[:-1] @ np.diff(p.x)
    assert area == pytest.approx(measure(SCENARIOS[name], ["emd"])[0].value)


@pytest.mark.parametrize("draw", [plan_flow, plan_matrix, chi_parts])
def test_large_grids_are_aggregated_and_say_so(draw):
    assert "blocks of 2 × 2 bins" in str(draw(SCENARIOS["torus"]).layout.annotations)


def test_large_matrices_say_which_bins_they_show():
    cut = SCENARIOS["torus"]
    assert "13 × 13 bins in the middle" in str(matrices(cut).layout.annotations)
    assert matrices(cut).data[0].z[0, :3].tolist() == [0, 1, 2]
    assert "blocks of 2 × 2 bins" in str(matrices(cut.changed(cutoff="none")).layout.annotations)


def test_the_plan_matrix_marks_each_move_in_ps_row_and_qs_column():
    traces = plan_matrix(Scenario.of([4, 0, 0], [0, 1, 3])).data[2:]
    near, far = (trace for trace in traces if trace.fill and len(trace.x) > 2)
    centres = [(np.nanmean(mark.x), np.nanmean(mark.y)) for mark in (near, far)]
    np.testing.assert_allclose(centres, [(1, 0), (2, 0)], atol=1e-12)
    assert np.ptp(far.x[:4]) > np.ptp(near.x[:4])
