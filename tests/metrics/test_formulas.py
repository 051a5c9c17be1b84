"""Every bin-to-bin and quadratic distance against its printed formula, in 150-digit arithmetic."""

import itertools
import math
import pickle

import mpmath
import numpy as np
import pytest

from explorer import metrics
from explorer.metrics import CATALOGUE, Axiom, Family, Pair, repeated
from explorer.metrics import pair as pair_module

exact = np.vectorize(mpmath.mpf, otypes=[object])
root = np.vectorize(mpmath.sqrt, otypes=[object])
ln = np.vectorize(mpmath.log, otypes=[object])
over = np.vectorize(lambda a, b: a / b if b else mpmath.inf if a else a, otypes=[object])
weighted = np.vectorize(lambda weight, value: weight * value if weight else weight, otypes=[object])
low, high = np.minimum, np.maximum


def kl(p, q):
    return sum(weighted(p, ln(over(p, q))))


def angle(p, q):
    return p @ q / root((p @ p) * (q @ q))


BINS = 7
# Asymmetric, so that a transposed index shows.
SIMILARITY = 0.5 ** np.abs(np.subtract.outer(range(BINS), range(BINS))) + 0.125 * np.eye(BINS, k=1)
COVARIANCE = np.eye(BINS) + np.outer(range(BINS), range(BINS))
NEEDS = {"similarity": SIMILARITY, "covariance": COVARIANCE, "ground": metrics.Ground.line(BINS)}


def form(vector, matrix):
    return root(vector @ matrix @ vector)


def quadratic_chi(p, q, m=0.5):
    return form(over(p - q, ((p + q) @ SIMILARITY) ** mpmath.mpf(m)), SIMILARITY)


def inverse(matrix):
    return np.array((mpmath.matrix(matrix.tolist()) ** -1).tolist())


AS_GIVEN = {
    "city_block": lambda p, q: sum(abs(p - q)),
    "euclidean": lambda p, q: root(sum((p - q) ** 2)),
    "squared_euclidean": lambda p, q: sum((p - q) ** 2),
    "chebyshev": lambda p, q: max(abs(p - q)),
    "minkowski": lambda p, q, order=3: sum(abs(p - q) ** order) ** (1 / mpmath.mpf(order)),
    "canberra": lambda p, q: sum(over(abs(p - q), p + q)),
    "lorentzian": lambda p, q: sum(map(mpmath.log1p, abs(p - q))),
    "gower": lambda p, q: sum(abs(p - q)) / len(p),
    "wave_hedges": lambda p, q: sum(over(abs(p - q), high(p, q))),
    "average_l1_linf": lambda p, q: (sum(abs(p - q)) + max(abs(p - q))) / 2,
    "chi_squared": lambda p, q: sum(over((p - q) ** 2, p + q)) / 2,
    "squared_chi_squared": lambda p, q: sum(over((p - q) ** 2, p + q)),
    "probabilistic_symmetric_chi_squared": lambda p, q: 2 * sum(over((p - q) ** 2, p + q)),
    "pearson_chi_squared": lambda p, q: sum(over((p - q) ** 2, q)),
    "neyman_chi_squared": lambda p, q: sum(over((p - q) ** 2, p)),
    "additive_symmetric_chi_squared": lambda p, q: sum(over((p - q) ** 2 * (p + q), p * q)),
    "clark": lambda p, q: root(sum(over(p - q, p + q) ** 2)),
    "divergence": lambda p, q: 2 * sum(over((p - q) ** 2, (p + q) ** 2)),
    "kumar_johnson": lambda p, q: sum(over((p**2 - q**2) ** 2, 2 * (p * q) ** 1.5)),
    "squared_chord": lambda p, q: sum((root(p) - root(q)) ** 2),
    "matusita": lambda p, q: root(sum((root(p) - root(q)) ** 2)),
    "czekanowski": lambda p, q: sum(abs(p - q)) / sum(p + q),
    "motyka": lambda p, q: sum(high(p, q)) / sum(p + q),
    "soergel": lambda p, q: sum(abs(p - q)) / sum(high(p, q)),
    "ruzicka": lambda p, q: sum(low(p, q)) / sum(high(p, q)),
    "kulczynski_d": lambda p, q: over(sum(abs(p - q)), sum(low(p, q))),
    "kulczynski_s": lambda p, q: over(sum(low(p, q)), sum(abs(p - q))),
    "cosine": lambda p, q: 1 - angle(p, q),
    "cosine_similarity": angle,
    "correlation": lambda p, q: 1 - angle(p - sum(p) / len(p), q - sum(q) / len(q)),
    "jaccard": lambda p, q: sum((p - q) ** 2) / sum(p**2 + q**2 - p * q),
    "dice": lambda p, q: sum((p - q) ** 2) / sum(p**2 + q**2),
    "kumar_hassebrook": lambda p, q: p @ q / sum(p**2 + q**2 - p * q),
    "inner_product": lambda p, q: p @ q,
    "harmonic_mean": lambda p, q: 2 * sum(over(p * q, p + q)),
    "quadratic_form": lambda p, q: form(p - q, SIMILARITY),
    "quadratic_chi": quadratic_chi,
    "mahalanobis": lambda p, q: form(p - q, inverse(COVARIANCE)),
}
ON_UNIT_MASS = {
    "non_intersection": lambda p, q: 1 - sum(low(p, q)),
    "intersection": lambda p, q: sum(low(p, q)),
    "fidelity": lambda p, q: sum(root(p * q)),
    "hellinger": lambda p, q: 2 * root(1 - sum(root(p * q))),
    "bhattacharyya": lambda p, q: -ln(sum(root(p * q))),
    "kullback_leibler": kl,
    "jeffreys": lambda p, q: sum(weighted(p - q, ln(over(p, q)))),
    "jensen_shannon": lambda p, q: (kl(p, (p + q) / 2) + kl(q, (p + q) / 2)) / 2,
    "topsoe": lambda p, q: kl(p, (p + q) / 2) + kl(q, (p + q) / 2),
    "k_divergence": lambda p, q: sum(weighted(p, ln(over(2 * p, p + q)))),
    "taneja": lambda p, q: sum(weighted((p + q) / 2, ln(over(p + q, 2 * root(p * q))))),
    "cha_srihari": lambda p, q: sum(abs(np.cumsum(p - q))),
    "kolmogorov_smirnov": lambda p, q: max(abs(np.cumsum(p - q))),
}
NAMES = [*AS_GIVEN, *ON_UNIT_MASS]
INFORMATION = [name for name in NAMES if metrics.PARAMETERS["base"] in CATALOGUE[name].parameters]
# One of each kind of recipe, as compiling all of them would take long.
COMPILED = ["city_block", "chebyshev", "minkowski", "czekanowski", "average_l1_linf", "dice"]
COMPILED += ["cosine", "correlation", "kullback_leibler", "bhattacharyya"]


def cases():
    rng = np.random.default_rng(0)
    (p, q), noise = rng.random((2, BINS)), rng.standard_normal(BINS)
    some, others = np.array([[1, 0, 1, 1, 0, 0, 1], [1, 0, 0, 1, 1, 0, 1]])
    yield "ordinary", p, 3 * q
    yield "empty bins", p * some, q * others
    yield "one inside the other", p * some, q
    yield "disjoint", p * some, q * (1 - some)
    yield "nearly disjoint", p * some + 1e-30, q * (1 - some) + 1e-30
    yield "long tails", p**150, q**150
    yield "a subnormal bin", np.append(1e-310, p[1:]), np.append(1e-3, q[1:])
    yield "nearly flat", 1e9 + p, 1e9 + q
    yield "large counts one apart", np.floor(p * 1e12), np.floor(p * 1e12) + some
    yield "a multiple plus a floor", p, 3.7 * p + 0.4
    yield "a multiple on a high floor", 0.3 * p + 1e3, p
    yield "scales far apart", p * 1e-100, q * 1e100
    for gap in [0.2, 0.1, 3e-2, 1e-2, 1e-3, 1e-5, 1e-9, 1e-13]:
        near = p * (1 + gap * noise)
        yield f"equal within {gap}", p, near
        yield f"proportional within {gap}", p * some, 3.7 * near * some
        yield f"linear within {gap}", p, 3.7 * near + 0.4
    for scale in [1e-300, 1e-160, 1e-20, 1e20, 1e160, 1e300, 1.7e308]:
        yield f"times {scale}", p * scale, q * scale
        yield f"nearly equal, times {scale}", p * scale, p * (1 + 1e-9 * noise) * scale


def printed(name, p, q, smoothing=0, **parameters):
    with mpmath.workdps(150):
        p, q = exact(p), exact(q)
        if name in AS_GIVEN:
            return float(AS_GIVEN[name](p, q, **parameters))
        p, q = (h / sum(h) + smoothing for h in (p, q))
        return float(ON_UNIT_MASS[name](p / sum(p), q / sum(q)))


def ours(name, p, q, **parameters):
    record = CATALOGUE[name]
    return record.function(p, q, *([NEEDS[record.needs]] if record.needs else []), **parameters)


def mismatches(name, pairs, unit=1, **parameters):
    known = {key: value for key, value in parameters.items() if key != "base"}
    with np.errstate(all="ignore"):  # mpmath's infinities set the processor's flags
        expected = [printed(name, p, q, **known) / unit for _, p, q in pairs]
    found = [ours(name, p, q, **parameters) for _, p, q in pairs]
    return [
        (case, value, right)
        for (case, _, _), value, right in zip(pairs, found, expected, strict=True)
        if not math.isclose(value, right, rel_tol=1e-12, abs_tol=1e-320)
    ]


def test_every_distance_has_a_formula_here_or_tests_of_its_own():
    elsewhere = (Family.EARTH_MOVER, Family.APPROXIMATION)
    wanted = {name for name, d in CATALOGUE.items() if d.family not in elsewhere}
    assert wanted <= set(NAMES), "Write its formula into AS_GIVEN or ON_UNIT_MASS."
    assert set(ON_UNIT_MASS) == {name for name in NAMES if CATALOGUE[name].scales_input}


@pytest.mark.parametrize("name", NAMES)
def test_relative_accuracy(name):
    assert mismatches(name, list(cases())) == []


@pytest.mark.parametrize("name", NAMES)
def test_bins_taken_a_block_at_a_time(name, monkeypatch):
    monkeypatch.setattr(pair_module, "BLOCK_BINS", 2)
    assert mismatches(name, list(cases())[::3]) == []


@pytest.mark.parametrize("unit_mass", [False, True])
def test_correlation_of_a_linear_function(unit_mass):
    def value(p, q):
        pair = Pair.of(p, q)
        return CATALOGUE["correlation"].on_pair(pair.scaled if unit_mass else pair)

    rng = np.random.default_rng(1)
    for a, b in 10 ** rng.uniform(-3, 3, (20, 2)):
        p, counts = rng.random(50), rng.integers(0, 10**9, 50)
        right = printed("correlation", p, a * p + b)  # all that is left is the rounding in Q
        assert value(p, a * p + b) == pytest.approx(right, rel=1e-12, abs=0)
        assert value(counts, math.ceil(a) * counts + math.ceil(b)) == 0
    p, q = [0, 1, 2], [1e-40, 1, 2]
    assert value(p, q) == pytest.approx(printed("correlation", p, q), rel=1e-12, abs=0)


def compiled(name, monkeypatch, **parameters):
    """The distance as it is once it has been called often."""
    monkeypatch.setattr(repeated, "WORTH_COMPILING", 0)
    often = repeated.Repeated(CATALOGUE[name].recipe(**parameters))
    often.distance([1, 2], [2, 1])
    assert often._loop
    return often.distance


@pytest.mark.parametrize("name", COMPILED)
def test_the_compiled_loop_is_as_accurate(name, monkeypatch):
    distance = compiled(name, monkeypatch)
    for case, p, q in cases():
        assert distance(p, q) == pytest.approx(ours(name, p, q), rel=1e-12, abs=0), case
        if Axiom.SYMMETRY in CATALOGUE[name].axioms and case == "ordinary":
            assert distance(p, q) == distance(q, p)
    # Rounding adds up the most where all terms are alike.
    p, q = np.tile([[0.1, 0.7, 0.2], [0.3, 0.1, 0.9]], 100_001)
    times = {"city_block": 100_001, "chebyshev": 1, "czekanowski": 1, "kullback_leibler": 1}
    if name in times:
        right = times[name] * printed(name, p[:3], q[:3])
        assert distance(p, q) == pytest.approx(right, rel=4e-15, abs=0)


@pytest.mark.parametrize("name", ["city_block", "chebyshev", "cosine", "kullback_leibler"])
def test_the_compiled_loop_keeps_every_check(name, monkeypatch):
    distance, good = compiled(name, monkeypatch), np.linspace(1, 2, 2050)
    for bad, place in itertools.product([-1, -5e-324, math.nan, math.inf], [0, 1500, 2049]):
        spoiled = np.where(np.arange(good.size) == place, bad, good[::-1])
        with pytest.raises(ValueError, match=f"^p has .* in bin {place};"):
            distance(spoiled, good)
        with pytest.raises(ValueError, match=f"^q has .* in bin {place};"):
            distance(good, spoiled)
    for p, q in [(good, good[1:]), (good.reshape(2, -1), good.reshape(-1, 2))]:
        with pytest.raises(ValueError, match="same bins"):
            distance(p, q)
    for nothing in (good[:0], np.array(1.0)):
        with pytest.raises(ValueError, match="no bins"):
            distance(nothing, nothing)
    with pytest.raises(ValueError, match="masked"):
        distance(np.ma.masked_less(good, 1.5), good)
    p, q = np.array([[[3.0, 0], [1, 2]], [[1, 1], [5, 4]]])
    kinds = [np.uint8, np.asfortranarray, np.ndarray.tolist, lambda h: h.astype(">f8")]
    for kind in [*kinds, lambda h: np.where(h, h, -0.0), lambda h: pickle.loads(pickle.dumps(h))]:
        assert distance(kind(p), kind(q)) == pytest.approx(ours(name, p, q), rel=1e-14)


@pytest.mark.parametrize("order", [0.02, 0.5, 1, 2, 2.5, 200])
def test_minkowski_orders(order):
    assert mismatches("minkowski", list(cases()), order=order) == []


@pytest.mark.parametrize("m", [0, 0.25, 0.9])
def test_quadratic_chi_exponents(m):
    assert mismatches("quadratic_chi", list(cases()), m=m) == []


@pytest.mark.parametrize("name", INFORMATION)
def test_base_and_smoothing(name):
    assert mismatches(name, list(cases())[::2], math.log(2), base=2, smoothing=0.01) == []


def test_surplus_keeps_its_digits():
    for _, p, q in cases():
        with mpmath.workdps(150):
            expected = float(sum(exact(p) - exact(q)))
        assert Pair.of(p, q).surplus == pytest.approx(expected, rel=1e-12, abs=0)
