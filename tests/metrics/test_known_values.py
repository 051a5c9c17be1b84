"""Published values, and small inputs that other libraries have got wrong."""

import math

import numpy as np
import pytest

from explorer import metrics
from explorer.metrics import Ground, UndefinedDistance

# From the documentation of philentropy (Drost), for 1..10 against 20..29 at unit mass, in bits.
# Its `cosine` is the similarity.
PHILENTROPY = {
    "manhattan": 0.35250464,
    "gower": 0.03525046,
    "tanimoto": 0.29968454,
    "wavehedges": 3.16657887,
    "motyka": 0.58812616,
    "kulczynski_s": 2.33684211,
    "harmonic_mean": 0.94948528,
    "cosine_similarity": 0.93427641,
    "hassebrook": 0.86613103,
    "hellinger": 0.32787819,
    "pearson": 0.16814418,
    "prob_symm": 0.20205886,
    "clark": 0.86557468,
    "k_divergence": 0.04216273,
    "taneja": 0.04147518,
    "kumar_johnson": 0.62779644,
    "avg": 0.20797774,
}


@pytest.mark.parametrize("name", PHILENTROPY)
def test_philentropy(name):
    record = metrics.find(name)
    bits = {"base": 2} if record.units == "nats" else {}
    value = record.function(np.arange(1, 11) / 55, np.arange(20, 30) / 245, **bits)
    assert value == pytest.approx(PHILENTROPY[name], abs=5e-9)


@pytest.mark.parametrize(
    ("m", "expected"),
    [(0, 1.2165525060596438), (0.5, 0.3574624025735053), (0.9, 0.1471527244337925)],
)
def test_the_demo_of_quadratic_chi(m, expected):
    """The input of Ofir Pele and Michael Werman's demo, and the output of their code."""
    similarity = np.eye(5)
    similarity[[0, 0, 3], [1, 2, 4]] = similarity[[1, 2, 4], [0, 0, 3]] = [0.2, 0.1, 0.2]
    value = metrics.quadratic_chi([9, 0, 3, 0, 0], [10, 0, 2.2, 0, 0], similarity, m)
    assert value == pytest.approx(expected, rel=1e-12)


def test_nearly_equal_input_does_not_cancel():
    divergence = metrics.jensen_shannon([0.4, 0.6], [0.400000001, 0.599999999])
    assert math.sqrt(divergence) == pytest.approx(7.2169e-10, rel=1e-4, abs=0)
    assert metrics.hellinger([1 / 20] * 20, [1 / 20] * 20) == 0


@pytest.mark.parametrize("name", ["hellinger", "jensen_shannon", "cosine", "cha_srihari"])
def test_proportional_counts_are_exactly_the_same(name):
    counts = np.random.default_rng(0).integers(0, 1000, 50)
    assert getattr(metrics, name)(counts, 7 * counts) == 0


def test_logarithm_base_and_root():
    assert metrics.jensen_shannon([3, 1, 0], [0, 1, 3]) == pytest.approx(0.519860, abs=5e-7)
    assert metrics.jensen_shannon([3, 1, 0], [0, 1, 3], base=2) == pytest.approx(0.75)


def test_no_hidden_epsilon():
    p, q = [0.5, 0.25, 0.25], [0.5, 0.5, 0]
    assert metrics.kullback_leibler(p, q) == math.inf
    assert metrics.kullback_leibler(q, p) == pytest.approx(0.346574, abs=5e-7)


def test_input_that_does_not_sum_to_one():
    value = metrics.kullback_leibler([1, 0.5, 0.25], [1, 1, 0.5])
    assert value == pytest.approx(0.0596119, abs=5e-8)


def test_the_two_chi_squares():
    p, q = [0.5, 0.5, 0], [0.25, 0.25, 0.5]
    assert metrics.squared_chi_squared(p, q) == pytest.approx(2 / 3)
    assert metrics.chi_squared(p, q) == pytest.approx(1 / 3)


def test_unsigned_integers_do_not_wrap():
    assert metrics.city_block(np.uint8([10, 200, 30]), np.uint8([20, 100, 30])) == 110


def test_powers_do_not_overflow():
    assert metrics.minkowski([900, 100], [100, 900], 200) == pytest.approx(802.7774, abs=5e-5)
    assert metrics.minkowski([900, 100], [100, 800], math.inf) == 800


def test_a_negative_form_is_not_clamped_unless_asked():
    p, q = [1, 0, 1, 0, 4, 0, 1, 0, 1], [0, 2, 0, 2, 0, 2, 0, 2, 0]
    similarity = Ground.grid((3, 3), "l1").threshold(2).similarity()
    with pytest.raises(UndefinedDistance, match=r"negative \(-12\)"):
        metrics.quadratic_form(p, q, similarity)
    with pytest.raises(UndefinedDistance, match="negative"):
        metrics.quadratic_chi(p, q, similarity)
    assert metrics.quadratic_form(p, q, similarity, clamp=np.True_) == 0


def test_a_form_that_is_zero_but_for_rounding_has_a_value():
    for p in np.random.default_rng(0).random((50, 6)):
        assert metrics.quadratic_form(p, p[::-1], np.full((6, 6), 0.3)) < 1e-7
