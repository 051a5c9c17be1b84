"""What each section says in words, checked. Numbers in the texts are computed, not typed.

Results that the texts only cite (running times, lower bounds, others' experiments) are not here.
"""

import itertools
import math

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

from explorer import metrics
from explorer.analysis.linear_map import mapped, square_root
from explorer.analysis.streets import streets
from explorer.analysis.taylor import printed_series
from explorer.analysis.ties import tied_plan
from explorer.app.lessons.lesson import Lesson
from explorer.app.lessons.library import BUILT_IN, slug
from explorer.app.lessons.numbers import number, scene_stretches
from explorer.data import Scenario
from explorer.metrics import Ground, color

SECTIONS = {
    (slug(path), step): section
    for path in sorted(BUILT_IN.glob("*.md"))
    for step, section in enumerate(Lesson.read(path).sections, start=1)
}
CHECKS = {}


def claims(lesson, step):
    return lambda check: CHECKS.setdefault((lesson, step), check)


@pytest.mark.parametrize("place", SECTIONS, ids="{0[0]}-{0[1]}".format)
def test_what_the_section_says(place):
    scene = SECTIONS[place].scene
    CHECKS[place](lambda name, **values: number(scene.at(**values), name).value, scene)


def drawings(count, bins=6, each=2):
    """Seeded histograms such as a student might draw, with some empty bins but never all."""
    random = np.random.default_rng(count)
    masses = random.random((count, each, bins)) * (random.random((count, each, bins)) < 0.7)
    masses[..., 0] += masses.sum(axis=-1) == 0
    return masses * random.uniform(1, 9, (count, each, 1))


def unit(masses):
    return masses / masses.sum()


def is_metric(distance, bins=6):
    """Whether no seeded triple, and no midpoint, breaks an axiom."""
    for p, q, k in drawings(40, bins, each=3):
        straight = distance(p, q)
        detours = [distance(p, via) + distance(via, q) for via in (k, (p + q) / 2)]
        if distance(p, p) > 1e-7 or straight <= 0 or straight != approx(distance(q, p)):
            return False
        if straight > min(detours) + 1e-9:
            return False
    return True


def root(distance):
    return lambda p, q: math.sqrt(distance(p, q))


def shares(scene, name):
    return metrics.find(name).shares(scene.scenario.pair)


def least_work(p, q, costs):
    """By a linear program."""
    sums = np.vstack([np.kron(np.eye(len(p)), np.ones(len(q))), np.tile(np.eye(len(q)), len(p))])
    return linprog(np.ravel(costs), A_eq=sums, b_eq=np.r_[p, q]).fun


def exact(scene):
    scenario = scene.scenario
    return least_work(scenario.pair.p, scenario.pair.q, scenario.ground.matrix())


@claims("metrics", 1)
def _(n, scene):
    assert is_metric(metrics.euclidean) and is_metric(metrics.city_block)
    assert n("p_to_q", distance="kullback_leibler") < n("q_to_p", distance="kullback_leibler")


@claims("metrics", 2)
def _(n, scene):
    for name in ("euclidean", "city_block"):
        assert n("p_to_q", distance=name) <= n("detour", distance=name)
        assert n("p_to_q", distance=name) >= n("p_to_k", distance=name) - n("k_to_q", distance=name)
    assert n("p_to_q", distance="squared_euclidean") > n("detour", distance="squared_euclidean")


@claims("metrics", 3)
def _(n, scene):
    assert np.array_equal(scene.scenario.q.masses, 2 * scene.scenario.p.masses)
    assert n("euclidean") > 0
    assert all(n("euclidean", unit_mass=True, scale_q=by) == 0 for by in np.arange(1, 17) / 4)
    assert is_metric(lambda p, q: metrics.euclidean(unit(p), unit(q)))


@claims("metrics", 4)
def _(n, scene):
    for name in ("squared_chord", "squared_chi_squared", "jeffreys"):
        assert n("detour", distance=name) < n("p_to_q", distance=name)
        assert n("p_to_k", distance=name, between=0.002) == approx(
            4 * n("p_to_k", distance=name, between=0.001), rel=0.01
        )
    assert n("p_to_q", distance="hellinger") == approx(math.sqrt(2 * n("p_to_q")))
    assert is_metric(metrics.hellinger) and is_metric(root(metrics.squared_chi_squared))


@claims("families", 1)
def _(n, scene):
    assert sorted(np.abs(scene.scenario.pair.difference)) == [1] * 7 + [6]
    limits = [n("city_block"), n("euclidean"), n("chebyshev")]
    assert [n("minkowski", order=order) for order in (1, 2, 200)] == approx(limits)
    doubled = [[2] * 7 + [6], [0] * 8]
    after = [metrics.minkowski(*doubled, order) for order in (1, 2, math.inf)]
    assert after[0] / limits[0] > after[1] / limits[1] > after[2] / limits[2] == 1


@claims("families", 2)
def _(n, scene):
    plain, logged = shares(scene, "city_block"), shares(scene, "lorentzian")
    assert plain.argmax() == 1
    assert shares(scene, "canberra")[:-1].max() < shares(scene, "canberra")[-1] == 1
    assert logged == approx(np.log1p(plain))
    assert logged.max() / logged.min() < plain.max() / plain.min()


@claims("families", 3)
def _(n, scene):
    for p, q in (map(unit, pair) for pair in drawings(20)):
        rest = 1 - np.minimum(p, q).sum()
        assert [metrics.non_intersection(p, q), metrics.czekanowski(p, q)] == approx([rest] * 2)
        assert metrics.city_block(p, q) == approx(2 * rest)
    assert (n("non_intersection", shift=-3), metrics.non_intersection([1, 0], [0, 1])) == (0, 1)


@claims("families", 4)
def _(n, scene):
    for shift in (0, 3, 9):
        p, q = (unit(each.masses) for each in scene.at(shift=shift).histograms)
        f = min(np.sqrt(p * q).sum(), 1)
        formulas = [2 - 2 * f, math.sqrt(2 - 2 * f), 2 * math.sqrt(1 - f), -math.log(f)]
        assert [n(name, shift=shift) for name in scene.setup.show] == approx(formulas, abs=1e-7)
        assert np.minimum(p, q).sum() / 2 <= f / 2 + 1e-15
    kept = [is_metric(getattr(metrics, name)) for name in scene.setup.show]
    assert kept == [False, True, True, False]


@claims("families", 5)
def _(n, scene):
    assert n("cosine_similarity", shift=0, scale_q=1) == approx(1)
    assert n("cosine") == approx(1 - n("cosine_similarity"))
    assert n("cosine", shift=0, scale_q=3) == approx(0, abs=1e-12)
    assert [n(name, shift=0, scale_q=3) for name in ("jaccard", "dice")] == approx([4 / 7, 0.4])
    p, q = (each.masses for each in scene.histograms)
    assert n("jaccard") == approx((p - q) @ (p - q) / (p @ p + q @ q - p @ q))
    assert n("dice") == approx((p - q) @ (p - q) / (p @ p + q @ q))


@claims("divergences", 1)
def _(n, scene):
    there, back = n("kullback_leibler"), n("kullback_leibler", swap=True)
    assert shares(scene, "kullback_leibler").min() < 0 < there < back
    assert n("jeffreys") == approx(there + back) == n("jeffreys", swap=True)
    assert all(metrics.kullback_leibler(p, q) > 0 for p, q in drawings(20))


@claims("divergences", 2)
def _(n, scene):
    assert np.flatnonzero(scene.scenario.given.difference).tolist() == [5]
    assert n("kullback_leibler") == math.inf
    small, smaller, smallest = (n("kullback_leibler", smoothing=s) for s in (1e-3, 1e-6, 1e-9))
    assert 3 * small < smaller < smallest / 1.5


@claims("divergences", 3)
def _(n, scene):
    for p, q in (map(unit, pair) for pair in drawings(20)):
        halves = [metrics.kullback_leibler(each, p + q) / 2 for each in (p, q)]
        assert metrics.jensen_shannon(p, q) == approx(sum(halves))
        assert metrics.jensen_shannon(p, q) <= math.log(2)
    assert metrics.jensen_shannon([3, 0, 1], [0, 2, 0], base=2) == approx(1)
    assert is_metric(root(metrics.jensen_shannon))


@claims("divergences", 4)
def _(n, scene):
    sums = printed_series(*scene.histograms, 200)
    assert n("jensen_shannon") < sums[0] == approx(n("chi_squared"))
    assert np.all(np.diff(sums) >= 0) and sums[-1] - sums[0] < sums[0] / 4
    assert sums[-1] == approx(2 * n("jensen_shannon"), rel=1e-9)


@claims("divergences", 5)
def _(n, scene):
    assert set(shares(scene, "squared_euclidean")) == {0, 16}
    assert shares(scene, "chi_squared")[[10, 13]].sum() > 0.9 * n("chi_squared")
    assert n("squared_chi_squared") == approx(2 * n("chi_squared"))
    assert is_metric(root(metrics.chi_squared))
    for distance in (metrics.pearson_chi_squared, metrics.neyman_chi_squared):
        assert distance([1, 3], [2, 2]) != approx(distance([2, 2], [1, 3]))


@claims("quantisation", 1)
def _(n, scene):
    for name, record in metrics.CATALOGUE.items():
        if record.recipe and record.family is not metrics.Family.CUMULATIVE:
            assert n(name, shift=6) == approx(n(name, shift=20), nan_ok=True), name


@claims("quantisation", 2)
def _(n, scene):
    assert [n("city_block", shift=value) for value in range(16)] == [0] * 8 + [2] * 8


@claims("quantisation", 3)
def _(n, scene):
    both = {bins: (n("p_to_q", bins=bins), n("p_to_k", bins=bins)) for bins in (2, 7, 8, 10, 64)}
    assert (both[64], both[2], both[8]) == ((2, 2), (0, 0), (0, 2))
    assert min(both[7][0], both[10][0]) > 1
    # With 7 bins an edge lies at 128 / 7, which is 2 / 7 of the way through the old bin 18.
    assert scene.at(bins=7).scenario.p.masses[1:3] == approx([5 + 5 * 2 / 7, 5 * 5 / 7])


@claims("quantisation", 4)
def _(n, scene):
    assert (n("p_to_q", distance="emd"), n("p_to_k", distance="emd")) == approx((2, 11))
    assert n("p_to_q") == n("p_to_k")
    for name in ("quadratic_form", "quadratic_chi"):
        assert n("p_to_q", distance=name) < n("p_to_k", distance=name)


@claims("quadratic-form", 1)
def _(n, scene):
    assert n("quadratic_form") < n("euclidean") == approx(n("quadratic_form", threshold=1))
    assert scene.scenario.similarity.toarray()[0, :6] == approx([1, 0.75, 0.5, 0.25, 0, 0])
    p, q, similarity = *scene.histograms, scene.scenario.similarity
    raised = metrics.quadratic_form(p.masses + 50, q.masses + 50, similarity)
    assert raised == approx(metrics.quadratic_form(p, q, similarity))


@claims("quadratic-form", 2)
def _(n, scene):
    for (p, q), threshold in zip(drawings(10, 20), range(1, 11), strict=True):
        scenario = Scenario.of(p, q, cutoff="threshold", threshold=threshold)
        form = metrics.quadratic_form(unit(p), unit(q), scenario.similarity)
        assert math.dist(*mapped(scenario)) == approx(form)
    assert square_root(scene.scenario.similarity)[5, 4:7].min() > 0.3


@claims("quadratic-form", 3)
def _(n, scene):
    assert n("p_to_q") == approx(n("p_to_k")) == n("euclidean")
    assert n("p_to_q", correlation=0.8) < n("p_to_q") < n("p_to_k", correlation=0.8)
    inverse = np.linalg.inv([[1, 0.8], [0.8, 1]])
    form = metrics.quadratic_form(*scene.histograms[:2], inverse)
    assert n("p_to_q", correlation=0.8) == approx(form)


@claims("quadratic-form", 4)
def _(n, scene):
    values = [n("quadratic_form", alpha=alpha) for alpha in (0.5, 3, 10, 60, 1000)]
    assert values == sorted(values) and values[-1] == approx(n("euclidean"))
    assert scene.scenario.similarity[0] == approx(np.exp(-3 * np.arange(16) / 15))


@claims("quadratic-form", 5)
def _(n, scene):
    assert n("least_eigenvalue") == approx(1 - math.sqrt(2))
    assert math.isnan(n("quadratic_form")) and n("quadratic_form", clamp=True) == 0
    assert not np.any(scene.scenario.pair.p * scene.scenario.pair.q)
    definite = scene.at(threshold=1.4).scenario.similarity
    assert n("least_eigenvalue", threshold=1.4) > 0
    assert is_metric(lambda p, q: metrics.quadratic_form(p, q, definite), bins=9)


@claims("quadratic-form", 6)
def _(n, scene):
    for bins, threshold in itertools.product((2, 9, 40), (1.5, 2, 7.3, 100)):
        assert metrics.is_positive_semidefinite(Ground.line(bins).threshold(threshold).similarity())
    assert (scene.scenario.p.shape, scene["threshold"], scene["alpha"]) == ((4, 4, 16), 2, 5)
    assert round(n("least_eigenvalue"), 2) == -0.85
    assert n("least_eigenvalue", recipe="exponential") > 0
    assert n("least_eigenvalue", recipe="exponential", alpha=30) == approx(1, abs=1e-4)
    assert n("density", recipe="exponential") == 100


@claims("quadratic-chi", 1)
def _(n, scene):
    assert n("quadratic_chi", m=0) == approx(n("quadratic_form"))
    p, q = (each.masses * (np.arange(12) > 5) for each in scene.histograms)
    small = metrics.quadratic_chi(p, q, scene.scenario.similarity)
    assert 0.9 < small**2 / n("quadratic_chi") ** 2 < 1


@claims("quadratic-chi", 2)
def _(n, scene):
    assert n("quadratic_chi", threshold=1) == approx(math.sqrt(2 * n("chi_squared")))
    assert n("quadratic_chi", threshold=1) == approx(n("root_chi_squared"))
    assert n("quadratic_chi", threshold=1, m=0) == approx(n("euclidean"))
    assert n("quadratic_chi", m=0) == approx(n("quadratic_form"))


@claims("quadratic-chi", 3)
def _(n, scene):
    twins = scene.scenario.similarity
    assert np.array_equal(twins[0], twins[1]) and n("least_eigenvalue") == 0
    for name in ("quadratic_chi", "quadratic_form"):
        assert [n(name, morph=share) for share in (0.3, 1)] == approx([n(name)] * 2)
        assert getattr(metrics, name)([4, 0, 2, 4], [1, 3, 2, 4], twins) == approx(0, abs=1e-7)
    assert n("chi_squared", morph=1) > 2 * n("chi_squared")


@claims("quadratic-chi", 4)
def _(n, scene):
    assert [n("quadratic_chi", padding=bins) for bins in (1, 40)] == approx(
        [n("quadratic_chi")] * 2
    )
    assert n("correlation", padding=40) < n("correlation") / 2
    p, q = (each.masses - each.masses.mean() for each in scene.histograms)
    assert n("correlation") == approx(1 - p @ q / math.sqrt((p @ p) * (q @ q)))
    padded = scene.at(padding=10).scenario
    p, q, similarity = padded.pair.p, padded.pair.q, padded.similarity.toarray()
    z = (p + q) @ similarity
    assert not np.any((p - q)[z == 0]) and np.any(z == 0)
    scaled = (p - q) / np.sqrt(np.where(z == 0, 1, z))
    assert math.sqrt(scaled @ similarity @ scaled) == approx(n("quadratic_chi"))


@claims("quadratic-chi", 5)
def _(n, scene):
    for speck, m in itertools.product((0, 1e-12, 0.02, 1), (0, 0.5, 0.99)):
        assert n("quadratic_chi", morph=speck, m=m) == approx(speck ** (1 - m))
    similarity = scene.scenario.similarity
    for p, q in drawings(20, 8):
        there, back = (metrics.quadratic_chi(*pair, similarity) for pair in ((p, q), (q, p)))
        assert 0 < there == approx(back)


def chi_by_definition(p, q, m):
    """On a line with A = 1 - D / max D, which is checked to be positive definite."""
    bins = np.arange(len(p))
    similarity = 1 - np.abs(bins[:, None] - bins) / bins[-1]
    assert np.linalg.eigvalsh(similarity).min() > 0.01
    z = (p + q) @ similarity
    scaled = (p - q) / np.where(z == 0, 1, z) ** m
    return math.sqrt(scaled @ similarity @ scaled)


@claims("quadratic-chi", 6)
def _(n, scene):
    assert n("least_eigenvalue") > 0
    for m in (0, 0.5, 0.85, 0.86, 0.9, 0.99):
        assert (n("p_to_q", m=m), n("detour", m=m)) == approx((math.sqrt(2), 2 / 1.5**m))
        assert (n("detour", m=m) < n("p_to_q", m=m)) == (m >= 0.86)
    narrow = np.array([[0, 0, 0, 4], [1, 1, 0, 2], [0, 1, 0, 3]]) / 4
    for (p, q, k), m in ((np.eye(32)[[31, 0, 16]], 0.9), (narrow, 0.5)):
        similarity, legs = Ground.line(len(p)).similarity(), ((p, q), (p, k), (k, q))
        sides = [chi_by_definition(*leg, m) for leg in legs]
        assert sides == approx([metrics.quadratic_chi(*leg, similarity, m) for leg in legs])
        assert sides[0] > 1.001 * (sides[1] + sides[2])


@claims("earth-mover", 1)
def _(n, scene):
    assert (n("emd"), exact(scene), n("emd", shift=6)) == approx((4, 4, 10))
    assert n("city_block") == n("city_block", shift=6)


@claims("earth-mover", 2)
def _(n, scene):
    short, long = (tied_plan(scene.scenario, share).flow.toarray() for share in (0, 1))
    assert short.tolist() == [[0, 1, 0], [0, 0, 1], [0, 0, 0]]
    assert long.tolist() == [[0, 0, 1], [0, 1, 0], [0, 0, 0]]
    assert [n("plan_work", plan=share) for share in (0, 0.5, 1)] == [2, 2, 2]
    squared = scene.at(norm="squared").scenario
    assert np.array_equal(tied_plan(squared, 1).flow.toarray(), short)
    assert (squared.plan.work, np.sum(long * squared.ground.matrix())) == (2, 4)


@claims("earth-mover", 3)
def _(n, scene):
    assert [n("emd_partial", morph=height) for height in (0, 0.25, 1)] == [0, 0, 0]
    assert n("q_total", morph=1) > 2 * n("p_total")


@claims("earth-mover", 4)
def _(n, scene):
    assert n("emd_hat", scale=3) == approx(3 * n("emd_hat"))
    assert n("emd_partial", scale=3) == approx(n("emd_partial"))
    p, q = (each.masses for each in scene.histograms)
    costs = np.vstack([scene.scenario.ground.matrix(), np.full(12, scene["penalty"])])
    assert n("emd_hat") == approx(least_work(np.append(p, q.sum() - p.sum()), q, costs))


@claims("earth-mover", 5)
def _(n, scene):
    assert is_metric(metrics.emd)
    assert is_metric(lambda p, q: metrics.emd_hat(p, q, penalty=2.5))
    assert (n("p_to_q", distance="emd_partial"), n("detour", distance="emd_partial")) == (4, 0)
    for penalty in (0, 1.75, 2, 3):
        assert (n("p_to_q", penalty=penalty), n("detour", penalty=penalty)) == (4, 2 * penalty)


@claims("earth-mover", 6)
def _(n, scene):
    assert np.array_equal(scene.scenario.ground.matrix(), 2 - 2 * np.eye(8))
    for p, q in drawings(10, 8):
        values = [
            metrics.emd_hat(p, q, scene.at(threshold=t).scenario.ground, 1) for t in (2, 5, 14)
        ]
        assert values[0] == approx(metrics.city_block(p, q))
        assert np.all(np.diff(values) > -1e-9)
    assert n("emd_hat", threshold=14) > n("emd_hat")


@claims("fast-emd", 1)
def _(n, scene):
    assert n("arcs", bins=16) == 4 * n("arcs") == 64
    assert n("network_work") == approx(exact(scene))


@claims("fast-emd", 2)
def _(n, scene):
    for p, q in (map(unit, pair) for pair in drawings(5, 16)):
        area = np.abs(np.cumsum(p - q)).sum()
        assert metrics.cha_srihari(p, q) == approx(area)
        assert least_work(p, q, scene.scenario.ground.matrix()) == approx(area)
    difference = scene.scenario.pair.difference
    assert difference.cumsum().min() > -1e-12
    assert n("emd") == approx(abs(difference @ np.arange(16)))
    assert metrics.emd([0, 2, 0], [1, 0, 1]) == 1


@claims("fast-emd", 3)
def _(n, scene):
    assert (n("emd"), n("emd", layout="circle")) == approx((11, 16 - 11))
    for p, q in (map(unit, pair) for pair in drawings(5, 16)):
        totals = np.cumsum(p - q)
        by_median = np.abs(totals - np.median(totals)).sum()
        assert least_work(p, q, Ground.circle(16).matrix()) == approx(by_median)


@claims("fast-emd", 4)
def _(n, scene):
    for wrap, steps in ((False, 5 + 1), (True, 1 + 1)):
        assert n("network_work", wrap=wrap) == approx(steps) == exact(scene.at(wrap=wrap))
        assert set(scene.at(wrap=wrap).solution.network.costs) == {1}
    assert n("arcs", wrap=True) == n("arcs") + 2 * 5


@claims("fast-emd", 5)
def _(n, scene):
    assert n("street_work") == approx(exact(scene)) == n("street_work", method="dense")
    assert n("street_arcs") > n("street_arcs", method="dense") == 4 * 4
    network, places = scene.streets.solution.network, scene.streets.places
    steps = np.abs(places[network.tails] - places[network.heads])
    assert np.all(steps.min(axis=1) == 0) and steps.max(axis=1) == approx(network.costs)
    assert np.count_nonzero(network.supplies) == 8
    many = np.eye(400)[np.random.default_rng(0).permutation(400)]
    gives = np.arange(400) % 2
    crowd = streets(Scenario.of(many * gives, many * (1 - gives)))
    assert crowd.solution.network.tails.size < 200 * 200 / 3


@claims("fast-emd", 6)
def _(n, scene):
    assert n("step_arcs") == 100 and n("step_arcs", step=4) < n("step_arcs", step=3) < 20
    for step in (scene.at(step=index).step for index in range(5)):
        network = step.network
        nodes = np.arange(network.roles.size)[:, None]
        leaving = (network.tails == nodes) * 1.0 - (network.heads == nodes)
        cost = linprog(network.costs, A_eq=leaving, b_eq=network.supplies).fun
        assert cost + step.paid == approx(exact(scene)) == n("emd")


@claims("fast-emd", 7)
def _(n, scene):
    jumping = []
    for threshold in (2, 8):
        moved = scene.at(threshold=threshold)
        network = moved.solution.network
        assert moved.solution.work == approx(exact(moved))
        assert set(network.costs) == {0, 1, threshold}
        jumping.append(network.flows[network.costs == threshold].sum())
    assert n("arcs") == n("arcs", threshold=8) and jumping[0] > jumping[1]


@claims("approximations", 1)
def _(n, scene):
    assert n("emd") == n("emd", shift=8) == 1
    assert (n("indyk_thaper"), n("indyk_thaper", shift=8)) == (2, 2 * (1 + 2 + 4 + 8))


@claims("approximations", 2)
def _(n, scene):
    shifted = scene_stretches(scene.at(shifts=16))
    assert n("distortion") == 31 and 1.5 < shifted.distortion < 31 / 4
    assert shifted.ratios[shifted.exact == 1].mean() > 2 * shifted.ratios[shifted.exact > 20].mean()


@claims("approximations", 3)
def _(n, scene):
    assert n("pyramid_match", shift=0) == approx(1)
    assert n("cosine_similarity", shift=10) == n("cosine_similarity", shift=20) == 0
    assert n("pyramid_match", shift=10) > n("pyramid_match", shift=20) > 0
    rows = drawings(12, 16)[:, 0]
    assert metrics.is_positive_semidefinite(
        [[metrics.pyramid_match(p, q) for p in rows] for q in rows]
    )


@claims("approximations", 4)
def _(n, scene):
    assert n("spatial_pyramid_match") == 0.5
    assert n("spatial_pyramid_match", levels=1) == 1 and n("emd") > 0


@claims("approximations", 5)
def _(n, scene):
    assert n("distortion", moments=5) < n("distortion") / 3


@claims("approximations", 6)
def _(n, scene):
    for name in ("indyk_thaper", "wavelet_emd"):
        assert n("ratio", distance=name) != approx(n("ratio", distance=name, shift=-4), rel=0.01)
    for p, q in (map(unit, pair) for pair in drawings(10)):
        assert metrics.city_block(p.cumsum(), q.cumsum()) == approx(metrics.emd(p, q))


@claims("robust-grounds", 1)
def _(n, scene):
    p, q = (unit(each.masses) for each in scene.histograms)
    assert q[30] == approx(0.1, abs=0.005) and n("emd") == approx(metrics.emd(p, q))
    farther = np.concatenate([q[:30], np.zeros(24), q[30:]])
    moved = metrics.emd(np.pad(p, (0, 24)), farther, Ground.line(56).threshold(3))
    assert n("emd", threshold=3) == approx(moved) == exact(scene.at(threshold=3))


@claims("robust-grounds", 2)
def _(n, scene):
    ground = scene.at(threshold=3).scenario.ground
    assert Ground.from_matrix(ground.matrix()).is_metric
    assert is_metric(lambda p, q: metrics.emd(p, q, ground), bins=32)
    assert n("density", threshold=3) == approx(100 * (5 * 32 - 6) / 32**2)
    assert np.diff(Ground.line(10_000).threshold(3).similarity().indptr).max() == 5


@claims("robust-grounds", 3)
def _(n, scene):
    assert (n("emd"), n("emd", shift=1), n("emd", shift=16)) == (3, 1, 4)
    bent = [n("emd", cutoff="exponential", shift=length) for length in range(17)]
    assert bent == approx(1 - np.exp(-np.arange(17) / 2))
    assert bent[3] / bent[1] == approx(2, abs=0.05) and np.all(np.diff(bent) > 0) and bent[-1] < 1
    assert Ground.from_matrix(scene.at(cutoff="exponential").scenario.ground.matrix()).is_metric


@claims("robust-grounds", 4)
def _(n, scene):
    y, x, o = np.indices((4, 4, 8)).reshape(3, -1, 1)
    steps = np.abs(o - o.T)
    formula = np.minimum(np.hypot(y - y.T, x - x.T) + np.minimum(steps, 8 - steps), 2)
    assert np.allclose(scene.scenario.ground.matrix(), formula)
    assert n("emd", turn=7) == approx(n("emd"))
    assert 0 == n("emd", turn=8) < n("emd") < max(n("emd", turn=by) for by in range(8)) <= 2


@claims("colour", 1)
def _(n, scene):
    greys = {"color_p": "#808080", "color_q": "#b6b6b6"}
    assert n("cie76", **greys) == approx(n("cie76"), rel=0.02)
    assert n("ciede2000", **greys) > 2 * n("ciede2000")


@claims("colour", 2)
def _(n, scene):
    assert (n("p_to_q"), n("p_to_k")) == approx((55.80, 101.73), abs=0.005)
    assert (n("p_to_q", white="D65"), n("p_to_k", white="D65")) == approx(
        (52.88, 103.43), abs=0.005
    )
    for name, white in itertools.product(("p_to_q", "p_to_k"), ("D50", "D65")):
        assert n(name, white=white, threshold=20) == 20


@claims("colour", 3)
def _(n, scene):
    costs = scene.scenario.ground.matrix()
    assert costs[0, 2] + costs[2, 1] < costs[0, 1] == approx(n("ciede2000"))
    assert n("cancelled") > n("emd") == approx(exact(scene))
    assert scene.scenario.plan.flow.toarray()[[0, 2], [2, 1]] == approx([0.5, 0.5])
    assert n("cancelled", color_k="#000000") == approx(n("emd", color_k="#000000"))


@claims("colour", 4)
def _(n, scene):
    p, q = scene.histograms
    cost = math.hypot(1, 2) + color.ciede2000(p.lab[3, 4], q.lab[4, 6])
    between = scene.scenario.ground.between(np.array([3 * 16 + 4]), np.array([4 * 16 + 6]))
    assert between == approx([min(cost, 20)]) and np.allclose(p.masses, 1)
    assert n("emd") < 0.8 * 20 and 0.99 * 5 < n("emd", threshold=5) <= 5


@claims("colour", 5)
def _(n, scene):
    chances = dict(zip(color.TERMS, color.names([255, 0, 255]), strict=True))
    assert len(chances) == 11 and sum(chances.values()) == approx(1)
    assert min(chances["pink"], chances["purple"]) > 0.2
    assert chances["pink"] + chances["purple"] > 0.9


@claims("colour", 6)
def _(n, scene):
    for colors in ({}, {"color_p": "#f08010", "color_q": "#784008"}):
        assert n("proportions_apart", **colors) == 0
        assert 1.8 < n("names_apart", **colors) <= 2
    terms = color.likeliest([[0xF0, 0x80, 0x10], [0x78, 0x40, 0x08]])
    assert [color.TERMS[term] for term in terms] == ["orange", "brown"]


@claims("colour", 7)
def _(n, scene):
    assert n("p_to_q") == n("p_to_k") == 4
    assert n("p_to_k", distance="quadratic_chi") > 3 * n("p_to_q", distance="quadratic_chi")
