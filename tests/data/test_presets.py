"""Each preset makes the point that its caption claims."""

import math

import pytest

from explorer import metrics
from explorer.analysis import measure
from explorer.data import Scenario, editing
from explorer.data.presets import PRESETS


def value(scenario, name):
    return measure(scenario, [name])[0].value


def test_shifted_peak():
    near = PRESETS["shifted_peak"].scenario
    far, farther = (near.with_masses(q=editing.shifted(near.q, steps)) for steps in (7, 10))
    assert value(farther, "emd") > value(far, "emd") + 2 > value(near, "emd") + 7
    assert value(farther, "city_block") == pytest.approx(value(far, "city_block"), rel=0.03)


def test_outlier():
    scenario = PRESETS["outlier"].scenario
    assert value(scenario.changed(threshold=30), "emd") > 3 * value(scenario, "emd")


def test_large_bins():
    pair = PRESETS["large_bins"].scenario.pair
    l2, chi = (metrics.find(name).shares(pair) for name in ("euclidean", "chi_squared"))
    assert l2[2] == pytest.approx(l2[10])
    assert chi[10] > 10 * chi[2]


def test_empty_bins():
    scenario = PRESETS["empty_bins"].scenario
    assert (value(scenario, "kullback_leibler"), value(scenario, "emd")) == (math.inf, 1)


def test_unequal_mass():
    scenario = PRESETS["unequal_mass"].scenario
    assert value(scenario, "emd_partial") == pytest.approx(2)
    assert value(scenario, "emd_hat") > 5 * scenario.plan.work


def test_wrap_around():
    circle = PRESETS["wrap_around"].scenario
    line = Scenario(editing.relaid(circle.p, "line"), editing.relaid(circle.q, "line"))
    assert value(line, "emd") > 2 * value(circle, "emd")
