"""The table of distances, and the notes beside its values."""

import math

import numpy as np
import pytest

from explorer import metrics
from explorer.analysis import compare, measure
from explorer.analysis.readings import exact_distances
from explorer.data import Histogram, Scenario
from explorer.metrics import Ground

P, Q = [3, 1, 1, 2], [1, 2, 4, 7]


def test_each_row_is_what_its_function_returns():
    ground, covariance = Ground.line(4).threshold(2), np.eye(4) + 1
    needs = {"ground": ground, "similarity": ground.similarity(2), "covariance": covariance}
    chosen = {"m": 0.25, "order": 4, "base": 2, "penalty": 9}
    table = compare(P, Q, threshold=2, alpha=2, covariance=covariance, **chosen)
    assert list(table.index) == exact_distances() and "sinkhorn" not in table.index
    for name, value in table["value"].items():
        record = metrics.find(name)
        arguments = {e.name: chosen[e.name] for e in record.parameters if e.name in chosen}
        arguments |= {record.needs: needs[record.needs]} if record.needs else {}
        assert value == pytest.approx(record.function(P, Q, **arguments)), name


@pytest.mark.parametrize("layout", ["line", "circle", "categories"])
@pytest.mark.parametrize("unit_mass", [False, True])
def test_compare_and_measure_agree(layout, unit_mass):
    p, q = Histogram.of([3, 1, 0, 2], layout), Histogram.of([0, 2, 4, 7], layout)
    table = compare(p, q, distances=metrics.CATALOGUE, unit_mass=unit_mass)
    readings = measure(Scenario.of(p, q, unit_mass=unit_mass), metrics.CATALOGUE)
    assert list(table["note"]) == [reading.note for reading in readings]
    np.testing.assert_allclose(table["value"], [reading.value for reading in readings])
    assert ("one order" in table.loc["kolmogorov_smirnov", "note"]) == (layout != "line")


@pytest.mark.parametrize(
    ("name", "p", "q", "note"),
    [
        ("kullback_leibler", [1, 1], [2, 0], "P has mass where Q has none: bin 1."),
        ("neyman", [[1, 0], [1, 1]], np.ones((2, 2)), "Q has mass where P has none: bin (0, 1)."),
        (
            "jeffreys",
            [1, 1, 0],
            [0, 1, 1],
            "P has mass where Q has none: bin 0. Q has mass where P has none: bin 2.",
        ),
        (
            "pearson",
            [1] * 8,
            [1] + [0] * 7,
            "P has mass where Q has none: bins 1, 2, 3, 4, 5 and 2 more.",
        ),
        ("bhattacharyya", [1, 0], [0, 1], "No bin has mass in both P and Q."),
        ("kulczynski_d", [1, 0], [0, 1], "No bin has mass in both P and Q."),
        ("kulczynski_s", [1, 2], [1, 2], "P and Q are the same."),
        ("inner_product", [1e200], [1e200], "The value is past the largest floating-point number."),
    ],
)
def test_why_a_value_is_infinite(name, p, q, note):
    (row,) = compare(p, q, distances=[name]).itertuples()
    assert (row.value, row.note) == (math.inf, note)


def test_scaling_is_noted_only_where_it_changes_the_comparison():
    notes = compare(P, Q)["note"]
    assert notes["hellinger"] == "Scaled to unit mass from totals 7 and 14."
    assert notes["city_block"] == ""
    assert compare(P, Q, unit_mass=True).loc["hellinger", "note"] == ""
    p, q = np.random.default_rng(0).dirichlet(np.ones(100_000), 2)
    assert compare(p, q, distances=["hellinger"]).loc["hellinger", "note"] == ""


def test_units_follow_the_base():
    units = [compare(P, Q, base=base).loc["jeffreys", "units"] for base in (math.e, 2, 3)]
    assert units == ["nats", "bits", "base 3"]


@pytest.mark.parametrize(
    ("p", "q", "ground", "defined", "undefined", "cause"),
    [
        ([0, 0], [1, 2], None, "city_block", "hellinger", "P is all zeros"),
        ([0], [0], None, "emd_hat", "emd", "P is all zeros"),
        (P, Q, None, "emd", "mahalanobis", "needs a covariance"),
        (P, [1, 2], np.ones((4, 2)), "emd", "quadratic_chi", "same bins"),
        (np.ones((2, 3)), np.ones((3, 2)), np.ones((6, 6)), "emd", "city_block", "same bins"),
        (np.ones(9000), np.arange(9000), None, "cha_srihari", "quadratic_form", "past the limit"),
    ],
)
def test_one_undefined_row_does_not_cost_the_others(p, q, ground, defined, undefined, cause):
    table = compare(p, q, ground)
    assert math.isfinite(table.loc[defined, "value"]) and math.isnan(table.loc[undefined, "value"])
    assert cause in table.loc[undefined, "note"]
    assert (table.loc[~np.isfinite(table["value"]), "note"] != "").all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"q": [1, -1, 0, 0]}, "q has -1 in bin 1"),
        ({"q": [1, 2]}, "same bins"),
        ({"ground": Ground.line(3)}, "the ground is for shape"),
        ({"distances": ["earth"]}, "no distance called 'earth'"),
        ({"colour": 1}, "no parameter called 'colour'"),
        ({"m": 1}, "m must be"),
        ({"threshold": 0}, "threshold must be"),
    ],
)
def test_bad_input_is_refused_whole(arguments, message):
    with pytest.raises(ValueError, match=message):
        compare(**{"p": P, "q": Q, **arguments})
