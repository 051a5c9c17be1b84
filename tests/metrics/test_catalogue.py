"""Each record against what it declares: axioms, range, scaling and shares."""

import inspect
import itertools
import math
import subprocess
import sys

import numpy as np
import pytest

from explorer import metrics
from explorer.metrics import CATALOGUE, Axiom, Family, Ground, Pair, UndefinedDistance
from explorer.metrics.views import Direction

BINS = 5
SHAPES = [Ground.line(BINS), Ground.circle(BINS).threshold(1.5), Ground.line(BINS, "squared")]
CHOICES = {
    "ground": SHAPES,
    "similarity": [np.ones((BINS, BINS)), *(ground.similarity() for ground in SHAPES)],
    "covariance": [np.eye(BINS) + 0.5],
    "order": [0.5, 1, 3],
    "m": [0, 0.5],
    "penalty": [None, 0, 0.1],
}
RECORDS = pytest.mark.parametrize("record", CATALOGUE.values(), ids=CATALOGUE)


def histograms(count):
    """Some that are known to break triangles, then random ones; no two of the same shape."""
    rng = np.random.default_rng(1)
    random = rng.random((count, BINS)) ** 3 * (rng.random((count, BINS)) < 0.8) + 0.0
    random[:, 2] += 0.01
    corners = [[1, 0, 0, 0, 0], [0.5, 0.5, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 0, 0]]
    return np.vstack([corners, random * 10 ** rng.uniform(-1, 1, (count, 1))])


def settings_of(record):
    names = [n for n in (record.needs, *(each.name for each in record.parameters)) if n in CHOICES]
    for values in itertools.product(*(CHOICES[name] for name in names)):
        yield dict(zip(names, values, strict=True))
    # Any other parameter, such as a new one, is tried alone at both ends of its control.
    needed = {record.needs: CHOICES[record.needs][0]} if record.needs else {}
    for each in record.parameters:
        if each.name not in CHOICES:
            yield from ({**needed, each.name: v} for v in each.choices.values() or each.span[:2])


def value_or_nan(record, p, q, arguments):
    try:
        value = record.function(p, q, **arguments)
    except UndefinedDistance:
        return math.nan
    assert type(value) is float and not math.isnan(value)
    return value


def observed_axioms(table):
    slack = 1e-12 * np.abs(table[np.isfinite(table)]).max(initial=0)
    detours = table[:, :, None] + table[None, :, :]
    holds = {
        Axiom.NON_NEGATIVITY: not np.any(table < 0),
        Axiom.IDENTITY: np.array_equal(table == 0, np.eye(len(table), dtype=bool)),
        Axiom.SYMMETRY: np.allclose(table, table.T, rtol=1e-12, atol=slack, equal_nan=True),
        Axiom.TRIANGLE: not np.any(detours < table[:, None, :] - slack),
    }
    return Axiom(sum(axiom.value for axiom, kept in holds.items() if kept))


@RECORDS
def test_axioms_and_range(record):
    rows = histograms(12 if record.recipe else 3)
    for arguments in settings_of(record):
        table = np.array([[value_or_nan(record, p, q, arguments) for q in rows] for p in rows])
        if np.isnan(table).all():  # the ground does not suit it
            assert record.family is Family.APPROXIMATION
            continue
        unit = math.log(arguments.get("base", math.e))  # ranges are in nats
        assert not np.any((table < record.range[0]) | (table > record.range[1] / unit))
        assert record.proved_axioms(**arguments) in observed_axioms(table), arguments


@pytest.mark.parametrize("name", ["squared_chord", "squared_chi_squared", "jeffreys", "cosine"])
def test_the_check_finds_a_broken_triangle(name):
    rows = histograms(0) + 0.01
    table = np.array([[getattr(metrics, name)(p, q) for q in rows] for p in rows])
    assert Axiom.TRIANGLE not in observed_axioms(table)


@RECORDS
def test_rounding_stays_in_range(record):
    rng, arguments = np.random.default_rng(2), next(settings_of(record))
    for p in rng.random((40 if record.recipe else 3, BINS)):
        mask = np.arange(BINS) < 2
        for pair in [(p, p), (p, 3 * p), (p * mask, p * ~mask), (p, 1 - p)]:
            assert record.range[0] <= record.function(*pair, **arguments) <= record.range[1]


@RECORDS
def test_direction_and_scaling(record):
    p, near, far = np.array([[9, 4, 2, 1, 1], [8, 4, 2, 2, 1], [1, 1, 2, 4, 9]])
    arguments = list(settings_of(record))[record.needs == "similarity"]
    close, distant = (record.function(p, q, **arguments) for q in (near, far))
    assert (close > distant) == record.is_similarity
    unmoved = math.isclose(record.function(7 * p, far / 3, **arguments), distant, rel_tol=1e-9)
    by_angle = bool(record.recipe) and isinstance(record.recipe().view, Direction)
    assert unmoved == (record.scales_input or by_angle)


@RECORDS
def test_empty_and_one_bin_input_gives_a_number_or_a_cause(record):
    for p, q in [([0, 0], [0, 0]), ([0, 0], [1, 2]), ([1, 2], [0, 0]), ([3], [3]), ([3], [1])]:
        matrix = {record.needs: np.eye(len(p))} if record.needs not in (None, "ground") else {}
        value = value_or_nan(record, p, q, matrix)
        assert math.isnan(value) or record.range[0] <= value <= record.range[1]
        assert math.isnan(value) or not record.scales_input or (any(p) and any(q))


@pytest.mark.parametrize("name", [name for name, record in CATALOGUE.items() if record.recipe])
@pytest.mark.parametrize("scale", [1, 1e100])
def test_shares_give_the_distance(name, scale):
    record, (p, q) = CATALOGUE[name], np.random.default_rng(3).random((2, 1, 6)) * scale
    recipe, shares = record.recipe(), record.shares(Pair.of(p, q))
    assert shares.shape == (1, 6)
    whole = np.linalg.norm(shares[0], recipe.order) if recipe.order > 1 else shares.sum()
    whole += recipe.plus_largest * shares.max()
    expected = record.function(p, q)
    assert (recipe.finish or float)(whole) == pytest.approx(expected, rel=1e-12)
    assert recipe.is_additive == math.isclose(shares.sum(), expected, rel_tol=1e-12)


def test_shares_of_kullback_leibler_are_the_printed_terms():
    shares = CATALOGUE["kullback_leibler"].shares(Pair.of([2, 1, 1], [1, 2, 1]), base=2)
    assert shares == pytest.approx([0.5, -0.25, 0])
    with pytest.raises(ValueError, match="across bins"):
        CATALOGUE["emd"].shares(Pair.of([1], [1]))


@RECORDS
def test_the_record_matches_the_function(record):
    signature = inspect.signature(record.function).parameters
    declared = {each.name: each.default for each in record.parameters}
    assert list(signature)[:2] == ["p", "q"]
    assert {n: signature[n].default for n in list(signature)[2:] if n != record.needs} == declared
    assert record.summary.endswith(".") and record.formula.count("{") == record.formula.count("}")
    for name in (record.name, *record.aliases):
        assert metrics.find(name) is record and getattr(metrics, name) is record.function
    for parameter in record.parameters:
        assert metrics.PARAMETERS[parameter.name] is parameter
        if not parameter.choices:
            assert [parameter.check(end) for end in parameter.span[:2]] == list(parameter.span[:2])


def test_unknown_names():
    with pytest.raises(ValueError, match="no distance called 'earth'"):
        metrics.find("earth")
    with pytest.raises(AttributeError, match="earth"):
        metrics.earth([1], [1])


def test_only_a_distance_that_is_called_often_is_compiled():
    code = (
        "import sys, numpy as np; from explorer.metrics import city_block;"
        "p, q = np.eye(2, 10**6)\n"
        "for calls in (20, 200):"
        " print({city_block(p, q) for _ in range(calls)}, 'numba' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.splitlines() == ["{2.0} False", "{2.0} True"]


def test_the_import_is_light():
    heavy = {"ot", "numba", "pandas", "pywt", "streamlit", "scipy.linalg", "scipy.spatial"}
    code = f"import sys, explorer.metrics; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
