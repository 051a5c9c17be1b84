import itertools
import math

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from skimage.color import deltaE_ciede2000

from explorer import metrics
from explorer.metrics import Ground, color
from explorer.metrics.ground import colors
from explorer.metrics.ground.space import Space


def random_lab(seed, *shape, low=0, high=256):
    return color.to_lab(np.random.default_rng(seed).integers(low, high, (*shape, 3)))


def differences(first, second):
    return deltaE_ciede2000(*np.broadcast_arrays(first.reshape(-1, 1, 3), second.reshape(-1, 3)))


def image_costs(first, second):
    cells = [list(np.ndindex(lab.shape[:2])) for lab in (first, second)]
    return differences(first, second) + [[math.dist(a, b) for b in cells[1]] for a in cells[0]]


def assert_ground_is(ground, costs):
    assert ground.largest == pytest.approx(costs.max(), rel=1e-12)
    assert np.allclose(ground.matrix(), costs, rtol=0, atol=1e-10)
    sources, targets, cheaper = ground.below_threshold()
    rebuilt = np.full(costs.shape, ground.largest)
    rebuilt[sources, targets] = cheaper
    assert np.allclose(rebuilt, costs, rtol=0, atol=1e-10)
    assert len(set(zip(sources, targets, strict=True))) == len(sources)


@pytest.mark.parametrize("shape", [(4, 4, 8), (2, 3, 5), (1, 1, 1)])
@pytest.mark.parametrize("threshold", [1.5, 2, math.inf])
def test_sift_is_the_tutorials_formula(shape, threshold):
    def cost(a, b):
        turns = abs(a[2] - b[2])
        return min(math.dist(a[:2], b[:2]) + min(turns, shape[2] - turns), threshold)

    bins, ground = list(np.ndindex(shape)), Ground.sift(shape).threshold(threshold)
    assert_ground_is(ground, np.array([[cost(a, b) for b in bins] for a in bins]))
    assert ground.is_metric


def test_sift_similarity_is_not_positive_semidefinite():
    similarity = Ground.sift((4, 4, 16)).threshold(2).similarity()
    assert metrics.least_eigenvalue(similarity) == pytest.approx(-0.85, abs=0.005)


@pytest.mark.parametrize("tabulated", [0, 100])
@pytest.mark.parametrize("threshold", [20, 500])
def test_colours_are_ciede2000_apart(monkeypatch, tabulated, threshold):
    monkeypatch.setattr(colors, "MAX_TABULATED_COLORS", tabulated)
    lab = random_lab(0, 70)
    ground = Ground.colors(lab).threshold(threshold)
    assert_ground_is(ground, np.minimum(differences(lab, lab), threshold))
    assert ground.is_symmetric
    assert not ground.is_metric


def test_shared_mass_is_not_cancelled_between_colours():
    greys = np.array([[0.0, 0, 0], [50, 0, 0], [100, 0, 0]])
    costs = differences(greys, greys)
    assert costs[0, 1] + costs[1, 2] < costs[0, 2]
    work = metrics.transport([1, 1, 0], [0, 1, 1], Ground.colors(greys)).work
    assert work == pytest.approx(costs[0, 1] + costs[1, 2])


@pytest.mark.parametrize("threshold", [0.5, 4, 20, 1e6, math.inf])
@pytest.mark.parametrize(("low", "high"), [(0, 256), (120, 128)])
def test_colour_images_agree_with_scikit_image(threshold, low, high):
    first, second = (
        random_lab(1, 9, 14, low=low, high=high),
        random_lab(2, 12, 7, low=low, high=high),
    )
    ground, costs = Ground.color_image(first, second), image_costs(first, second)
    assert_ground_is(ground.threshold(threshold), np.minimum(costs, threshold))
    softened = -np.expm1(-np.minimum(costs, threshold) / 30)
    assert_ground_is(ground.threshold(threshold).saturate(30), softened)


def test_greys_equal_hues_and_opposite_hues():
    plane = [(50, a, b) for a, b in itertools.product([-20.0, 0.0, 20.0], repeat=2)]
    for first, second in itertools.product(plane, repeat=2):
        cost = Ground.color_image([[first]], [[second]]).largest
        # At exactly opposite hues the formula jumps, and rounding picks scikit-image's side.
        turned = [np.add(second, [0, *nudge]) for nudge in ([0, 0], [1e-9, 2e-9], [-1e-9, -2e-9])]
        assert np.abs(differences(np.array(first), np.array(turned)) - cost).min() < 1e-6


def test_emd_of_colour_images_is_the_best_assignment():
    first, second = random_lab(3, 8, 8, high=90), random_lab(4, 8, 8, high=90)
    costs, ones = np.minimum(image_costs(first, second), 20), np.ones((8, 8))
    ground = Ground.color_image(first, second).threshold(20)
    assert metrics.emd(ones, ones, ground) == pytest.approx(
        costs[linear_sum_assignment(costs)].mean()
    )
    assert not ground.is_symmetric
    assert metrics.emd(ones, ones, Ground.color_image(first, first).threshold(20)) == 0


def test_a_thresholded_colour_image_never_visits_every_pair(monkeypatch):
    monkeypatch.delattr(Space, "blocks")
    ground = Ground.color_image(random_lab(5, 40, 40), random_lab(6, 40, 40)).threshold(20)
    assert (ground.largest, ground.is_thresholded, ground.is_metric) == (20, True, False)
    assert 0 < ground.below_threshold()[2].max() < 20


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Ground.sift((4, 4)), "orientations"),
        (lambda: Ground.colors(np.zeros((9000, 3))).largest, "colour differences"),
        (
            lambda: Ground.color_image(*np.zeros((2, 256, 256, 3))).threshold(99).similarity(),
            "limit",
        ),
        (lambda: Ground.colors([1, 2]), "last axis"),
        (lambda: Ground.colors(np.zeros((0, 3))), "whole number from 1"),
        (lambda: Ground.color_image(np.zeros((4, 3)), np.zeros((2, 2, 3))), "lab_p"),
        (lambda: Ground.color_image(np.zeros((2, 2, 3)), np.zeros((300, 300, 3))), "limit"),
    ],
)
def test_bad_input(build, message):
    with pytest.raises(ValueError, match=message):
        build()
