import numpy as np
import pytest

from explorer import metrics
from explorer.data import Scenario, bin_samples


def binned(p, q, **options):
    return Scenario(*bin_samples({"P": p, "Q": q}, **options).histograms)


# The sample cases in the tests of pyemd (Will Mayner, MIT licence).
@pytest.mark.parametrize(
    ("p", "q", "options", "expected"),
    [
        ([1, 2, 3, 4], [2, 3, 4, 5], {"bins": 4}, 0.75),
        ([1, 2, 3, 4], [2, 3, 4, 5], {"bins": 2}, 0.5),
        ([1, 2, 3, 4], [2, 3, 4, 5], {"bins": 10, "range": (0, 10)}, 1.0),
        ([1], [2], {"bins": 2}, 0.5),
        ([1, 1, 1, 2, 3], [1, 2, 2, 2, 3], {"bins": 5}, 0.32),
        ([1, 2, 3, 4, 5], [99, 98, 97, 96, 95], {"bins": 5}, 78.4),
        ([1], [1, 2, 3, 4, 5], {"bins": 4}, 1.8),
    ],
)
def test_published_values(p, q, options, expected):
    scenario = binned(p, q, **options)
    assert metrics.emd(scenario.p, scenario.q, scenario.ground) == pytest.approx(expected)


def test_whole_numbers_get_unit_bins_on_shared_edges():
    scenario = binned([0, 1, 2, 3], [10, 11, 12, 13])
    assert scenario.p.axes[0].positions.tolist() == list(range(14))
    assert scenario.plan.work == pytest.approx(10)


@pytest.mark.parametrize("scale", [1e-11, 1, 1e200])
def test_automatic_bins_keep_the_distance_to_within_a_bin(scale):
    p, q = np.random.default_rng(0).normal([[0], [2]], size=(2, 500)) * scale
    scenario = binned(p, q)
    exact = np.abs(np.sort(p) - np.sort(q)).mean()
    assert scenario.p.masses.sum() == scenario.q.masses.sum() == 500
    assert abs(scenario.plan.work - exact) < scenario.p.axes[0].spacing


def test_what_is_left_out_is_said():
    result = bin_samples({"P": [0, 0, 1, 2, 9]}, range=(None, 3), background=0)
    assert result.histograms[0].masses.tolist() == [1, 1, 0]
    assert "The value 0 is left out" in result.how
    assert "outside that range (1)" in result.how


def test_equal_samples_fill_one_bin():
    assert bin_samples({"P": [2.5, 2.5]}).histograms[0].masses.tolist() == [2]


@pytest.mark.parametrize(
    ("samples", "options", "message"),
    [
        ([], {}, "no samples"),
        ([0], {"background": 0}, "but the background"),
        ([1, np.nan], {}, "nan in sample 1"),
        ([1], {"bins": 0}, "whole number from 1"),
        ([1], {"bins": 10**9}, "past the limit"),
        ([1], {"range": (2, 1)}, "to a larger one"),
        ([-1e308, 1e308], {}, "too far apart"),
        ([1, 1 + 1e-15], {"bins": 99}, "too narrow"),
    ],
)
def test_refusals(samples, options, message):
    with pytest.raises(ValueError, match=message):
        bin_samples({"P": samples}, **options)


@pytest.mark.parametrize("bins", [1, 7, 10, 256, 1000])
@pytest.mark.parametrize("span", [None, (-1.0, 0.7)])
@pytest.mark.parametrize("scale", [1, 1e-300, 1e300])
def test_samples_on_edges_fall_as_numpy_has_them(bins, span, scale):
    values = np.random.default_rng(bins).normal(size=40_000).round(2) * scale
    (histogram,) = bin_samples(
        {"P": values}, bins, span and np.multiply(span, scale).tolist()
    ).histograms
    assert histogram.masses.tolist() == np.histogram(values, histogram.axes[0].edges)[0].tolist()
