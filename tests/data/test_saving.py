import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.analysis import measure
from explorer.data import Scenario, saving
from explorer.data.presets import PRESETS
from explorer.metrics import TooLarge

FIXTURES = Path(__file__).parent / "fixtures"
SAVED = (FIXTURES / "scenario_v1.json").read_text("utf-8")


@pytest.mark.parametrize(
    "scenario",
    [saving.from_json(SAVED), saving.from_token((FIXTURES / "link_v1.txt").read_text().strip())],
    ids=["file", "link"],
)
def test_format_1_opens_whole(scenario):
    """These two fixtures are what users have saved: never regenerate them."""
    assert scenario.p.masses.tolist() == [3, 1, 0, 0.1]
    assert scenario.q.masses.tolist() == [0, 0, 1, 3]
    assert (scenario.p.name, scenario.p.layout) == ("größe <b>", "line")
    axis = scenario.q.axes[0]
    assert (axis.name, axis.labels) == ("mm", ("a", "b", "c", "=d"))
    assert (axis.positions.tolist(), axis.edges.tolist()) == ([1, 3, 6, 12], [0, 2, 4, 8, 16])
    chosen = scenario.settings
    assert set(chosen.distances) == {"emd_hat", "quadratic_chi", "minkowski", "jeffreys"}
    assert (chosen.unit_mass, chosen.norm, chosen.recipe) == (False, "l1", "exponential")
    assert (scenario.ground.cap, scenario.alpha) == (4, 2.5)
    assert chosen.parameters == {
        "threshold": 4, "sigma": 7, "alpha": 2.5, "m": 0.9, "penalty": 1.5,
        "order": 4, "base": 2, "smoothing": 0.01, "clamp": True,
    }  # fmt: skip
    assert chosen.covariance.tolist() == np.eye(4).tolist()


@pytest.mark.parametrize("name", PRESETS)
def test_a_link_restores_everything(name):
    scenario = PRESETS[name].scenario
    reopened = saving.from_token(saving.to_token(scenario))
    assert json.loads(saving.to_json(reopened)) == json.loads(saving.to_json(scenario))


def test_masses_keep_every_digit():
    p = np.random.default_rng(1).random((3, 4)) * 10.0 ** np.arange(-300, 300, 50).reshape(3, 4)
    reopened = saving.from_json(saving.to_json(Scenario.of(p, p, cyclic=(1,))))
    assert (reopened.p.masses.tolist(), reopened.settings.cyclic) == (p.tolist(), (1,))


def test_a_byte_order_mark_is_no_obstacle():
    assert saving.from_json(SAVED.encode("utf-8-sig")).p.size == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("value,count", "malformed"),
        ("[1, 2]", "Expected `object`"),
        (SAVED.replace('"version":1', '"version":2'), "format version 2"),
        (SAVED.replace("[3.0,1.0", "[-3.0,1.0"), "-3 in bin 0"),
        (SAVED.replace('"m":0.9', '"m":1.9'), "m must be"),
        (SAVED.replace('"minkowski"', '"unheard"'), "no distance called 'unheard'"),
    ],
)
def test_a_bad_file_says_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        saving.from_json(text)


def test_a_cut_link_says_so():
    with pytest.raises(ValueError, match="cut short"):
        saving.from_token(saving.to_token(PRESETS["outlier"].scenario)[:-5])


def test_links_have_limits():
    noise = np.random.default_rng(0).random(10_000)
    with pytest.raises(TooLarge, match="Save the scenario as a file"):
        saving.to_token(Scenario.of(noise, noise))
    swelling = base64.urlsafe_b64encode(zlib.compress(b" " * 30_000_000)).decode()
    with pytest.raises(TooLarge, match="unpacked bytes"):
        saving.from_token(swelling)


def places(value, path=()):
    children = value.items() if isinstance(value, dict) else ()
    children = enumerate(value) if isinstance(value, list) else children
    return [path] * bool(path) + [p for key, child in children for p in places(child, (*path, key))]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5)
    | st.sampled_from(["grid", "circle", "sift", "colors", "categories", "squared", 0, 1e308]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)  # fmt: skip


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.sampled_from(places(json.loads(SAVED))), JSON)
def test_any_change_to_a_file_gives_a_table_or_a_clear_error(path, value):
    document = parent = json.loads(SAVED)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    try:
        scenario = saving.from_json(json.dumps(document))
    except ValueError as error:
        assert "not a scenario that can be opened" in str(error)
    else:
        assert len(measure(scenario)) == len(scenario.settings.distances)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text() | st.binary().map(lambda b: base64.urlsafe_b64encode(zlib.compress(b)).decode()))
def test_any_text_is_refused_as_a_link(token):
    with pytest.raises(ValueError, match=r"link|scenario"):
        saving.from_token(token)
