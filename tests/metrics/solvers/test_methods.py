"""Every method against a linear program, with its plan, its proof and its network."""

import numpy as np
import pytest
from scipy import ndimage, optimize, sparse

from explorer.metrics import Ground, Pair
from explorer.metrics.solvers import chain, methods_for, neighbours, pricing, solve, transit

NORMS = ("l1", "l2", "linf", "squared")


def linear_program(p, q, costs):
    rows = sparse.kron(sparse.eye(p.size), np.ones((1, q.size)), "csr")
    columns = sparse.kron(np.ones((1, p.size)), sparse.eye(q.size), "csr")
    (light, moved), (heavy, held) = sorted([(rows, p), (columns, q)], key=lambda s: s[1].sum())
    return optimize.linprog(costs.ravel(), heavy, held + 1e-13, light, moved).fun


def random_ground(kind, rng):
    norm, bins, spacing = str(rng.choice(NORMS)), int(rng.integers(1, 14)), rng.choice([1, 0.3])
    shape = tuple(rng.integers(1, 5, rng.integers(2, 4)).tolist())
    cyclic = [axis for axis in range(len(shape)) if rng.random() < 0.3]
    ground = {
        "line": lambda: Ground.line(bins, norm, spacing=spacing),
        "positions": lambda: Ground.line(rng.random(bins) * 8, norm),
        "repeats": lambda: Ground.line(rng.integers(0, 6, bins), norm),
        "circle": lambda: Ground.circle(bins, norm, spacing=spacing),
        "grid": lambda: Ground.grid(shape, norm, cyclic, spacing=spacing),
        "uneven grid": lambda: Ground.grid(shape, norm, cyclic, spacing=rng.random(len(shape)) + 1),
        "points": lambda: Ground.points(rng.random((bins, len(shape))) * 4, norm),
        "tied points": lambda: Ground.points(rng.integers(0, 4, (bins, len(shape))), "l1"),
        "categories": lambda: Ground.categories(bins),
        "rectangle": lambda: Ground.from_matrix(rng.integers(0, 6, (bins, rng.integers(1, 9)))),
        "asymmetric": lambda: Ground.from_matrix(rng.random((bins, bins)) * 4 * (1 - np.eye(bins))),
    }[kind]()
    if rng.random() < 0.15:
        ground = ground.saturate(2.0)
    return ground.threshold(rng.choice([0.5, 1, 2, 2.5, 4])) if rng.random() < 0.5 else ground


def random_pair(ground, rng):
    whole, filled = rng.random() < 0.5, rng.choice([0.3, 0.8, 1])
    p, q = (
        (rng.integers(0, 4, size) if whole else rng.random(size)) * (rng.random(size) < filled)
        for size in ground.space.sizes
    )
    pair = Pair.of(p, q)
    return pair.scaled if p.any() and q.any() and rng.random() < 0.5 else pair


def check(solution, pair, costs, expected):
    close = {"rel": 1e-9, "abs": 1e-9}
    plan, p, q = solution.plan, pair.p, pair.q
    flow, (u, v) = plan.flow.toarray(), plan.potentials
    assert plan.work == pytest.approx(expected, **close)
    assert flow.min() >= 0
    assert np.all(flow.sum(axis=1) <= p + 1e-11)
    assert np.all(flow.sum(axis=0) <= q + 1e-11)
    assert flow.sum() == pytest.approx(min(p.sum(), q.sum()), **close)
    assert np.sum(flow * costs) == pytest.approx(expected, **close)
    assert np.all(u[:, None] + v <= costs + 1e-9)
    assert u @ p + v @ q == pytest.approx(expected, **close)
    assert not pair.surplus or (u if pair.surplus > 0 else v).max() <= 1e-12

    network = solution.network
    count = network.roles.size
    sent = np.bincount(network.tails, network.flows, count)
    received = np.bincount(network.heads, network.flows, count)
    assert sent - received == pytest.approx(network.supplies, **close)
    assert network.flows @ network.costs == pytest.approx(expected, **close)


@pytest.mark.parametrize(
    "kind",
    [
        *("line", "positions", "repeats", "circle", "grid", "uneven grid"),
        *("points", "tied points", "categories", "rectangle", "asymmetric"),
    ],
)
def test_every_method_agrees_with_a_linear_program(kind):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        ground = random_ground(kind, rng)
        pair, costs = random_pair(ground, rng), ground.matrix()
        expected = linear_program(pair.p, pair.q, costs)
        for method in methods_for(pair, ground):
            check(solve(pair, ground, method.name), pair, costs, expected)


def smooth_pair(shape):
    rng = np.random.default_rng(1)
    p, q = (ndimage.uniform_filter(rng.random(shape) ** 6, 3) for _ in "pq")
    p[rng.random(shape) < 0.1] = 0
    same = rng.random(shape) < 0.1
    q[same] = p[same]
    return Pair.of(p, q)


SCATTER = np.random.default_rng(0).random((320, 2)) * 20
LARGER = {
    "line": Ground.line(300),
    "line, threshold": Ground.line(300).threshold(2),
    "line, squared": Ground.line(300, "squared"),
    "circle": Ground.circle(300),
    "circle, threshold": Ground.circle(300, spacing=0.3).threshold(9.1),
    "circle, squared": Ground.circle(300, "squared"),
    "grid": Ground.grid((17, 19)),
    "grid, l1": Ground.grid((17, 19), "l1", spacing=(1, 0.7)),
    "grid, linf": Ground.grid((17, 19), "linf", cyclic=(0,)),
    "grid, squared": Ground.grid((17, 19), "squared", cyclic=(1,)),
    "grid, saturated": Ground.grid((17, 19)).saturate(3),
    "grid, l1, threshold": Ground.grid((4, 9, 8), "l1", cyclic=(2,)).threshold(4),
    "points": Ground.points(SCATTER, "l1"),
    "sift": Ground.sift((6, 6, 8)).threshold(3),
    "matrix": Ground.from_matrix(Ground.points(SCATTER).matrix()[:200] ** 1.5),
}


@pytest.mark.parametrize("equal_totals", [True, False])
@pytest.mark.parametrize("name", LARGER)
def test_every_method_proves_its_plan_on_hundreds_of_bins(name, equal_totals, monkeypatch):
    # With unequal totals, the loops also run compiled, as they do on large inputs.
    if not equal_totals:
        monkeypatch.setattr(chain, "COMPILE_FROM_BINS", 0)
        monkeypatch.setattr(transit, "COMPILE_FROM_NODES", 0)
        monkeypatch.setattr(pricing, "COMPILE_FROM_PAIRS", 0)
    monkeypatch.setattr(neighbours, "SMALL_BINS", 20)
    ground = LARGER[name]
    p, q = (smooth_pair(shape) for shape in ground.space.shapes)
    pair = Pair.of(p.p, q.q).scaled if equal_totals else Pair.of(p.p, q.q)
    costs, expected = ground.matrix(), solve(pair, ground, "dense").work
    for method in methods_for(pair, ground):
        check(solve(pair, ground, method.name), pair, costs, expected)
