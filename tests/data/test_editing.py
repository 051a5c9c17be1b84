from fractions import Fraction

import numpy as np
import pytest

from explorer.data import Axis, Histogram, Scenario, editing, typed


@pytest.mark.parametrize(("old", "new"), [(7, 3), (3, 7), (12, 4), (1, 5), (5, 1), (32, 33)])
def test_rebinning_shares_each_bin_by_overlap(old, new):
    masses = np.random.default_rng(old).integers(0, 9, old)
    expected = [
        sum(
            int(mass) * old * max(0, min(Fraction(i + 1, old), Fraction(j + 1, new))
                                  - max(Fraction(i, old), Fraction(j, new)))
            for i, mass in enumerate(masses)
        )
        for j in range(new)
    ]  # fmt: skip
    result = editing.rebinned(Histogram.of(masses), (new,))
    np.testing.assert_allclose(result.masses, np.array(expected, dtype=float), rtol=1e-12)
    assert result.axes[0].is_numbered


def test_rebinning_keeps_the_users_range_and_each_axis_apart():
    axes = (Axis(np.array([10.0, 20.0]), "mm"), Axis.numbered(4))
    result = editing.rebinned(Histogram(np.arange(8.0).reshape(2, 4), "grid", axes), (4, 2))
    assert result.axes[0].bounds.tolist() == [5, 10, 15, 20, 25]
    assert result.masses.tolist() == [[0.5, 2.5], [0.5, 2.5], [4.5, 6.5], [4.5, 6.5]]


def test_a_line_survives_a_trip_through_a_grid():
    line = Histogram.of([0, 3, 1, 0, 5])
    grid = editing.relaid(line, "grid")
    assert grid.shape == (5, 5)
    np.testing.assert_allclose(editing.relaid(grid, "line").masses, line.masses)


def test_a_shift_wraps_on_a_circle_and_keeps_the_mass_on_a_line():
    assert editing.shifted(Histogram.of([1, 2, 3], "circle"), 1).masses.tolist() == [3, 1, 2]
    assert editing.shifted(Histogram.of([1, 2, 3]), -1).masses.tolist() == [3, 3, 0]
    assert editing.shifted(Histogram.of([[1, 2], [3, 4]]), 1, 0).masses.tolist() == [[0, 0], [4, 6]]


def test_a_new_threshold_suits_the_units_of_the_bins():
    tiny = Histogram(np.ones(11), "line", (Axis(np.arange(11) * 4e-11),))
    scenario = Scenario(tiny, tiny)
    assert scenario.changed(**editing.cutoff_settings(scenario, "threshold")).ground.is_thresholded


@pytest.mark.parametrize(
    "text", ["1 2.5 0", "1,2.5,0", "1, 2.5, 0,", "1\n2.5\n0\n", "1\t2.5\t0", "[1; 2.5; 0]"]
)
def test_typed_values(text):
    assert typed.from_text(text, "P").tolist() == [1, 2.5, 0]


@pytest.mark.parametrize("text", ["1 2\n3 4", "[[1, 2], [3, 4]]", "1\t2\r\n3\t4\r\n"])
def test_typed_grids(text):
    assert typed.from_text(text, "P").tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no bins"),
        ("1 x", "not a number"),
        ("1 -2", "-2 in bin 1"),
        ("1 nan", "nan in bin 1"),
        ("1,,2", "empty cell"),
        ("1 2\n3", "different lengths"),
        ("0,5 1,5", "decimals with a point"),
        ("0,5\n1,5\n0,25", "decimals with a point"),
        ("1,200\t3,400", "decimals with a point"),
    ],
)
def test_bad_typed_values_name_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        typed.from_text(text, "P")


def test_typed_text_is_exact_and_keeps_the_bins():
    masses = np.random.default_rng(0).random(5) * 1e-7
    histogram = Histogram(masses, "line", (Axis(np.array([1.0, 2, 4, 8, 16])),))
    result = typed.with_typed(Scenario(histogram, histogram), typed.as_text(histogram), "1 1 1 1 1")
    assert result.p.masses.tolist() == masses.tolist()
    assert result.q.axes == histogram.axes
