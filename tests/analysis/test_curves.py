import numpy as np
import pytest
from scipy.stats import wasserstein_distance

from explorer import metrics
from explorer.analysis import measure, rebin, slide, sweep, sweep_two
from explorer.analysis.sweeps import SWEEPABLE
from explorer.data import Axis, Histogram, Scenario
from explorer.data.presets import PRESETS, spikes
from tests.scenarios import SCENARIOS

PEAKS = PRESETS["shifted_peak"].scenario
NAMES = ["emd", "emd_hat", "quadratic_form", "quadratic_chi", "city_block", "chi_squared"]


def assert_passes_through_the_table(curves, scenario, names):
    (at,) = np.flatnonzero(curves.x == curves.present)
    for reading in measure(scenario, names):
        assert curves[reading.distance.name][at] == pytest.approx(reading.value, nan_ok=True)


def test_the_threshold_caps_one_move():
    curves = sweep(Scenario.of(spikes({2: 1}), spikes({12: 1})), "threshold")
    np.testing.assert_allclose(curves["emd"], np.minimum(curves.x, 10))
    assert "city_block" not in curves.by_name


def test_sigma_order_and_penalty_follow_their_formulas():
    scenario = Scenario.of([2, 0, 0], [0, 0, 5])
    curves = sweep(scenario, "sigma", ["emd"])
    np.testing.assert_allclose(curves["emd"], 1 - np.exp(-2 / curves.x))
    curves = sweep(scenario, "order")
    np.testing.assert_allclose(curves["minkowski"], 2 ** (1 / curves.x))
    curves = sweep(scenario, "penalty")
    np.testing.assert_allclose(curves["emd_hat"], 4 + 3 * curves.x)
    assert curves.present is None
    assert "switched off" in curves.note


@pytest.mark.parametrize(
    ("parameter", "settings"),
    [
        ("threshold", {}),
        ("threshold", {"cutoff": "threshold", "threshold": 2.345}),
        ("threshold", {"cutoff": "threshold", "threshold": 100}),
        ("sigma", {"cutoff": "exponential"}),
        ("alpha", {"recipe": "exponential"}),
        ("m", {"m": 0.123}),
        ("penalty", {"unit_mass": False}),
        ("smoothing", {}),
    ],
)
def test_a_sweep_passes_through_the_present_value(parameter, settings):
    scenario = PRESETS["unequal_mass"].scenario.changed(**{"unit_mass": True} | settings)
    curves = sweep(scenario, parameter, steps=5)
    assert_passes_through_the_table(curves, scenario, list(curves.by_name))


@pytest.mark.parametrize("parameter", SWEEPABLE)
def test_every_parameter_has_a_range_and_a_distance(parameter):
    curves = sweep(PEAKS, parameter, steps=3)
    assert len(curves.x) >= 3
    assert all(np.isfinite(curve.values).all() for curve in curves.by_name.values())


def test_the_map_has_a_row_for_each_m():
    surface = sweep_two(PEAKS, steps=4)
    similarity = metrics.Ground.line(32).threshold(surface.x[1]).similarity()
    expected = metrics.quadratic_chi(PEAKS.pair.p, PEAKS.pair.q, similarity, surface.y[2])
    assert surface.values[2, 1] == pytest.approx(expected)


def test_bad_sweeps_are_refused():
    with pytest.raises(ValueError, match="cannot be swept"):
        sweep(PEAKS, "base")
    with pytest.raises(ValueError, match="m must be"):
        sweep(PEAKS, "m", values=[2])
    with pytest.raises(ValueError, match="independently"):
        sweep_two(PEAKS, "threshold", "sigma")


def test_sliding_saturates_bin_to_bin_but_not_emd():
    curves = slide(Scenario.of(spikes({1: 1}, 9), spikes({4: 1}, 9)), ["emd", "city_block"])
    apart = np.abs(curves.x + 3)
    np.testing.assert_allclose(curves["emd"], apart)
    np.testing.assert_allclose(curves["emd_thresholded"], np.minimum(apart, 5))
    np.testing.assert_allclose(curves["city_block"], 2 * (apart > 0))


def test_sliding_goes_round_a_circle_and_along_either_axis_of_a_grid():
    ring = Histogram.of([1, 0, 0, 0, 0, 0], "circle")
    assert slide(Scenario.of(ring, ring), ["emd"])["emd"].tolist() == [3, 2, 1, 0, 1, 2, 3]
    scenario = Scenario.of([[1, 0], [0, 0]], [[0, 1], [0, 0]])
    down, across = (slide(scenario, ["emd"], axis=axis) for axis in (0, 1))
    np.testing.assert_allclose(down["emd"], np.hypot(down.x, 1))
    np.testing.assert_allclose(across["emd"], np.abs(across.x + 1))


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"cutoff": "threshold"},
        {"cutoff": "exponential", "sigma": 20},
        {"recipe": "exponential"},
    ],
)
def test_added_bins_change_no_distance_at_shift_zero(settings):
    scenario = PRESETS["unequal_mass"].scenario.changed(**settings)
    assert_passes_through_the_table(slide(scenario, NAMES, steps=2), scenario, NAMES)


def test_rebinning_keeps_the_units_of_the_positions():
    curves = rebin(PEAKS, NAMES)
    assert_passes_through_the_table(curves, PEAKS, NAMES)
    p, q = (h.masses.reshape(8, 4).sum(axis=1) for h in (PEAKS.p, PEAKS.q))
    centres = 4 * np.arange(8)
    assert curves["emd"][curves.x == 8] == pytest.approx(
        wasserstein_distance(centres, centres, p, q)
    )


def test_fine_bins_make_a_nudge_count_in_full():
    curve = rebin(Scenario.of(spikes({4: 1}), spikes({20: 1})), ["city_block"]).by_name
    assert curve["city_block"].reference[[0, -1]].tolist() == [0, 2]


def test_what_does_not_apply_says_why():
    for experiment in (slide, rebin):
        with pytest.raises(ValueError, match="These bins are not"):
            experiment(SCENARIOS["categories"])
        with pytest.raises(ValueError, match="own matrix"):
            experiment(SCENARIOS["own_costs"])
    uneven = Histogram(np.ones(3), "line", (Axis(np.array([0.0, 1, 5])),))
    with pytest.raises(ValueError, match="uneven"):
        slide(Scenario(uneven, uneven))


@pytest.mark.parametrize("run", [slide, rebin, sweep_two, lambda s, **k: sweep(s, "m", **k)])
def test_progress_only_rises_and_ends_complete(run):
    shares = []
    run(PEAKS, steps=3, progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
