import numpy as np
import pytest

from explorer.data import Axis, Histogram, Scenario, on_common_bins, read
from explorer.data.alignment import beside
from explorer.data.samples import axis_between


def at(positions, masses):
    return Histogram(np.array(masses), "line", (Axis(np.array(positions), "x"),))


def within(edges, masses):
    return Histogram(np.array(masses), "line", (axis_between(np.array(edges), "x"),))


def table(text):
    return read(text).histograms[0]


@pytest.mark.parametrize(
    ("p", "q", "positions", "p_masses", "q_masses"),
    [
        (at([0, 1], [1, 2]), at([3, 4], [3, 4]), range(5), [1, 2, 0, 0, 0], [0, 0, 0, 3, 4]),
        (
            at([0.1, 0.2, 0.3], [1, 2, 3]),
            at([0.1 * 3, 0.4], [4, 5]),
            [0.1, 0.2, 0.3, 0.4],
            [1, 2, 3, 0],
            [0, 0, 4, 5],
        ),
        (at([0, 1.1], [1, 2]), at([0.37], [3]), [0, 0.37, 1.1], [1, 0, 2], [0, 3, 0]),
        (
            within([0, 1, 2], [1, 2]),
            within([3, 4], [5]),
            [0.5, 1.5, 2.5, 3.5],
            [1, 2, 0, 0],
            [0, 0, 0, 5],
        ),
        (
            within([0, 2, 4], [1, 2]),
            within([1, 2, 3, 4, 5], [1, 1, 1, 1]),
            [1, 3, 5],
            [1, 2, 0],
            [1, 2, 1],
        ),
        (within([0, 2, 4], [1, 2]), within([1, 3], [4]), [1, 3], [1, 2], [2, 2]),
        (within([0, 1, 4], [1, 2]), within([0, 1.5, 2.5], [3, 1]), [0.5, 2.5], [1, 2], [2, 2]),
    ],
)
def test_common_bins(p, q, positions, p_masses, q_masses):
    p, q, how = on_common_bins(p, q)
    assert Scenario(p, q).p.axes[0].positions == pytest.approx(list(positions))
    assert (p.masses, q.masses) == (pytest.approx(p_masses), pytest.approx(q_masses))
    assert f"{len(positions)} common bins" in how


@pytest.mark.parametrize("shift", [0, 5, 0.3, 1000])
def test_a_shifted_copy_is_its_shift_away(shift):
    positions, masses = np.arange(64.0), np.random.default_rng(0).random(64)
    p, q, how = on_common_bins(at(positions, masses), at(positions + shift, masses))
    assert Scenario(p, q).plan.work == pytest.approx(shift)
    assert bool(how) == bool(shift)


@pytest.mark.parametrize("seed", range(30))
def test_any_two_binnings_keep_their_totals(seed):
    random = np.random.default_rng(seed)

    def some():
        edges = np.cumsum(random.choice([0.5, 1, 1.3], random.integers(2, 9))) + random.integers(5)
        masses = random.random(len(edges) - 1)
        return within(edges, masses) if random.random() < 0.5 else at(edges[1:], masses)

    given = some(), some()
    scenario = Scenario(*on_common_bins(*given)[:2])
    for before, after in zip(given, (scenario.p, scenario.q), strict=True):
        assert after.masses.sum() == pytest.approx(before.masses.sum())


def test_categories_are_matched_by_name():
    p, q, _ = on_common_bins(table("c,n\nRed,1\nBlue,2"), table("c,n\nteal,3\nred,4"))
    assert p.axes[0].labels == ("teal", "Red", "Blue")
    assert (p.masses.tolist(), q.masses.tolist()) == ([0, 1, 2], [3, 4, 0])


def test_a_finer_compass_is_shared_out_across_north():
    _, q, _ = on_common_bins(table("d,n\nN,1\nE,1\nS,1"), table("d,n\nNW,4\nN,1\nS,2"))
    assert q.masses.tolist() == [3, 0, 2, 2]


def test_bare_grids_cover_the_same_area():
    p, q, how = on_common_bins(Histogram.of(np.eye(4)), Histogram.of(np.ones((2, 2))))
    assert (p.masses.tolist(), q.shape) == ([[2, 0], [0, 2]], (2, 2))
    assert "same area" in how


def test_a_line_and_a_grid_share_no_bins():
    with pytest.raises(ValueError, match="a line of 2 bins but Q is a grid of 2 × 2"):
        on_common_bins(Histogram.of([1, 2]), Histogram.of(np.eye(2)))


def test_a_drawing_is_stretched_but_a_measurement_keeps_its_place():
    loaded = at([100, 101, 102, 103], [1, 1, 1, 1])
    _, drawing, _ = beside(loaded, Histogram.of([2, 6]))
    assert (drawing.masses.tolist(), drawing.axes) == ([1, 1, 3, 3], loaded.axes)
    _, measured, _ = beside(loaded, at([0, 1], [2, 6]))
    assert (measured.size, measured.masses[:2].tolist()) == (104, [2, 6])
