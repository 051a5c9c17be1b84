"""Inputs that other libraries get wrong, for every method that takes them."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from explorer import metrics
from explorer.metrics import Ground, Pair, TooLarge
from explorer.metrics.solvers import methods_for, solve


def works(p, q, ground, scaled=False):
    pair = Pair.of(p, q).scaled if scaled else Pair.of(p, q)
    return [solve(pair, ground, method.name).work for method in methods_for(pair, ground)]


def all_near(values, expected, rel=1e-12):
    return values == pytest.approx([expected] * len(values), rel=rel, abs=0)


def test_counts_are_not_taken_for_samples():
    assert metrics.emd([3, 1, 0, 0], [0, 0, 1, 3]) == 2.5


def test_unequal_totals():
    p, q = [2, 0, 0], [0, 1, 3]
    assert all_near(works(p, q, Ground.line(3)), 3)
    assert metrics.emd_partial(p, q) == 1.5
    assert metrics.emd_hat(p, q, penalty=7) == 3 + 2 * 7
    assert metrics.emd(p, q) == 1.75


def test_totals_equal_but_for_rounding():
    p, q = np.array([1, 2, 4]) / 7 * 1e9, np.array([5, 3, 3]) / 11 * 1e9
    assert all_near(works(p, q, Ground.line(3)), 47 / 77 * 1e9)
    assert metrics.transport(p, q).solver == "line"


def test_shared_mass_moves_under_a_cost_that_is_no_metric():
    squared = Ground.line(3, "squared")
    for ground in (squared, Ground.from_matrix(squared.matrix())):
        assert all_near(works([1, 1, 0], [0, 1, 1], ground), 2)


def test_shared_mass_stays_where_plans_tie():
    for ground in (Ground.line(3), Ground.from_matrix(Ground.line(3).matrix())):
        for method in methods_for(Pair.of([1, 1, 0], [0, 1, 1]), ground):
            plan = metrics.transport([1, 1, 0], [0, 1, 1], ground, method=method.name)
            assert plan.flow.toarray().tolist() == [[0, 0, 1], [0, 1, 0], [0, 0, 0]]


def test_mass_keeps_its_order_on_a_line():
    flow = metrics.transport([1, 1, 0, 0], [0, 0, 1, 1]).flow
    assert flow.toarray()[:2, 2:].tolist() == [[1, 0], [0, 1]]


def test_tiny_squared_costs():
    p, ground = np.arange(1, 21) / 210, Ground.line(20, "squared", spacing=1e-9)
    for each in (ground, Ground.from_matrix(ground.matrix())):
        assert all_near(works(p, p[::-1], each), 43.5905e-18, rel=1e-6)


@pytest.mark.parametrize("turn", range(8))
def test_a_circle_has_no_first_bin(turn):
    p, q = np.roll([[2, 1, 0, 0, 0, 0, 0, 1], [0, 0, 1, 0, 0, 1, 2, 0]], turn, axis=1)
    assert all_near(works(p, q, Ground.circle(8), scaled=True), 1.75)


def grounds(size):
    return [
        Ground.line(12, spacing=size),
        Ground.circle(12, spacing=size).threshold(2.5 * size),
        Ground.grid((3, 4), spacing=size),
        Ground.grid((3, 4), "l1", spacing=size).threshold(3 * size),
        Ground.points(np.indices((3, 4)).reshape(2, -1).T ** 2 * size, "l1"),
        Ground.from_matrix(Ground.line(12, "squared").matrix() * size),
    ]


@pytest.mark.parametrize(
    ("mass", "size"), [(1e-300, 1), (1e300, 1), (1, 1e-300), (1, 1e300), (1e308, 1e-300)]
)
def test_any_scale(mass, size):
    p, q = np.random.default_rng(0).random((2, 12))
    for plain, scaled in zip(grounds(1), grounds(size), strict=True):
        expected = metrics.transport(p, q, plain).work
        assert all_near(works(p * mass, q * mass, scaled), expected * (mass * size))
        flow = metrics.transport(p * mass, q * mass, scaled).flow
        assert np.sum(flow.data / mass) == pytest.approx(min(p.sum(), q.sum()))


def test_partial_emd_survives_a_work_outside_the_range_of_floats():
    for scale in (1e-300, 1e300):
        p, q, ground = np.array([2, 0, 0]), np.array([0, 1, 3]), Ground.line(3, spacing=scale)
        assert all_near([metrics.emd_partial(p * scale, q * scale, ground)], 1.5 * scale)
    assert metrics.emd_partial([2e-300, 0, 0], [0, 0, 1e300]) == pytest.approx(2)


def test_nearly_equal_inputs():
    rng = np.random.default_rng(0)
    base, change = rng.integers(1, 9, 12), rng.integers(-3, 4, 12)
    nearly = base + change * 2.0**-45
    totals = sum(map(Fraction, nearly)), int(base.sum())
    exact = [
        Fraction(a) / totals[0] - Fraction(int(b), totals[1])
        for a, b in zip(nearly, base, strict=True)
    ]
    for ground in grounds(1):
        # With ample shared mass, the work depends on the difference alone.
        large = np.array([float(each * 2**45) for each in exact])
        expected = metrics.transport(8 + large, np.full(12, 8.0), ground).work * 2.0**-45
        assert all_near(works(nearly, base, ground, scaled=True), expected, rel=1e-10)


@pytest.mark.parametrize("forbidden", [1e3, 1e12, 1e300])
def test_a_forbidden_cost_does_not_drown_out_tiny_ones(forbidden):
    rng = np.random.default_rng(0)
    first, second = rng.random((2, 5, 5)) * 1e-12
    costs = np.block([[first, np.full((5, 5), forbidden)], [np.full((5, 5), forbidden), second]])
    p = rng.integers(1, 9, 10)
    q = np.append(p[4::-1], np.roll(p[5:], 2))
    apart = (
        metrics.transport(p[:5], q[:5], first).work + metrics.transport(p[5:], q[5:], second).work
    )
    assert all_near(works(p, q, Ground.from_matrix(costs)), apart)
    # Scaling rounds the masses, so that the two halves no longer balance exactly.
    assert all_near(works(p, q, Ground.from_matrix(costs), scaled=True), apart / p.sum())
    q[0] += 1
    q[9] -= 1
    assert all_near(works(p, q, Ground.from_matrix(costs)), forbidden)


def test_nothing_to_move():
    for ground in grounds(1):
        assert not any(works(np.zeros(12), np.zeros(12), ground))
        assert not any(works(np.zeros(12), np.ones(12), ground))
        assert metrics.transport(np.ones(12), np.ones(12), ground).flow.trace() == 12
    assert metrics.transport([2], [3]).flow.toarray().tolist() == [[2]]


def test_a_method_that_does_not_apply_is_refused():
    with pytest.raises(ValueError, match="Choose from coarse-to-fine, dense"):
        metrics.transport(np.eye(3), np.ones((3, 3)), method="line")


def test_what_is_too_large_is_refused():
    p, q = np.random.default_rng(0).random((2, 600, 600))
    for ground in (None, Ground.grid(p.shape, "l1"), Ground.grid(p.shape).threshold(50)):
        with pytest.raises(TooLarge):
            metrics.emd(p, q, ground)


def test_few_filled_bins_of_a_large_grid_need_no_large_network():
    p, q = np.zeros((2, 1000, 1000))
    p[0, 0] = q[300, 400] = 1
    assert metrics.transport(p, q).work == 500


def test_lines_need_neither_pot_nor_numba():
    script = (
        "import sys; from explorer.metrics import Ground, transport;"
        "transport([1, 2, 0], [0, 1, 5], Ground.line(3).threshold(1.5));"
        "transport([1, 2, 0], [0, 1, 2], Ground.circle(3));"
        "assert not {'ot', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("bins", [1, 2, 3, 4, 7, 8, 33])
def test_sift_distance_is_emd_hat_cell_by_cell(bins):
    rng, ground = np.random.default_rng(bins), Ground.circle(bins).threshold(2)
    p, q = rng.integers(0, 5, (2, 20, bins))
    p[:5, ::2] += 5  # rings in which every bin could trade with both its neighbours
    q[:5, 1::2] += 5
    cells = (metrics.emd_hat(a, b, ground.matrix(), penalty=2) for a, b in zip(p, q, strict=True))
    assert metrics.sift_distance(p, q) == pytest.approx(sum(cells), rel=1e-12)


def test_published_circular_values():
    """From Pele and Werman's demo of EMD_MOD."""
    for p, q, expected in (
        ([0, 0, 3, 0, 0, 3, 0, 0], [0, 3, 0, 0, 0, 1, 2, 0], 5),
        ([0, 0, 4, 0, 0, 3, 0, 0, 0], [1, 3, 0, 0, 0, 1, 2, 0, 0], 7),
        ([0, 1, 0, 0, 0, 1, 0, 0, 1], [2, 0, 0, 1, 0, 0, 0, 0, 0], 4),
    ):
        assert all_near(works(p, q, Ground.circle(len(p))), expected)
