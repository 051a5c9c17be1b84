"""Whatever the bytes, reading gives histograms or one of our own messages."""

import io
import json
import traceback
from dataclasses import asdict

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from explorer.data import read, read_matrix
from explorer.data.tables.choices import KINDS, ORIENTATIONS

QUICK = settings(max_examples=200, deadline=None, derandomize=True, database=None)

WORDS = st.sampled_from(
    ["", "", "x", "y", "count", "density", "low", "high", "label", "Total", "More", "n/a", "-", "N",
     "E", "S", "a", "b", "0-5", "5-10", "10+", "<0", '"(0, 1]"', "1,5", "1.200", "1e308", "-1e308",
     "1e-320", "inf", '"', "# c", "bin 1", "bin 2", "bin 3", "P", "id", "std"]
)  # fmt: skip
NUMBERS = st.integers(-1, 6).map(str) | st.floats(0, 9).map(str)
CHOICES = st.fixed_dictionaries(
    {"guess": st.booleans(), "skip_bad": st.booleans()},
    optional={
        "kind": st.sampled_from(KINDS),
        "orientation": st.sampled_from(ORIENTATIONS),
        "columns": st.lists(st.integers(1, 3), max_size=2),
        "positions": st.sampled_from([None, "none", 1, 2]),
        "label": st.sampled_from([None, None, 1, 2]),
        "bins": st.integers(1, 3),
    },
)


@st.composite
def tables(draw):
    width, kinds = (
        draw(st.integers(1, 5)),
        st.sampled_from([NUMBERS, NUMBERS, WORDS, WORDS | NUMBERS]),
    )
    row = st.tuples(*(draw(kinds) for _ in range(width)))
    header = st.lists(st.tuples(*[WORDS] * width), max_size=1)
    rows = draw(header) + draw(st.lists(row, max_size=7))
    rows.insert(draw(st.integers(0, 8)), draw(st.lists(WORDS | NUMBERS, max_size=3)))
    return "\n".join(map(draw(st.sampled_from(",;\t ")).join, rows)).encode()


def outcome(call):
    """The result, or None after a ValueError that the package raised on purpose."""
    try:
        return call()
    except ValueError as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        if not (frame.line.startswith("raise") and "site-packages" not in frame.filename):
            raise
    return None


def check(data, choices):
    outcome(lambda: read_matrix(data))
    if contents := outcome(lambda: read(data, **choices)):
        assert contents.histograms
        assert contents.how
        assert len({histogram.shape for histogram in contents.histograms}) == 1


@QUICK
@given(tables(), CHOICES)
def test_any_table(data, choices):
    check(data, choices)


@QUICK
@given(tables())
def test_the_settled_choices_read_the_same_again(data):
    if first := outcome(lambda: read(data, guess=True)):
        again = read(data, guess=True, **asdict(first.choices))
        assert [h.masses.tolist() for h in again.histograms] == [
            h.masses.tolist() for h in first.histograms
        ]


@QUICK
@given(st.sampled_from([b"", b"PK\x03\x04", b"\x93NUMPY", b"[", b"\xff\xfe"]), st.binary())
def test_any_bytes(start, rest):
    check(start + rest, {})


@QUICK
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
        lambda inner: (
            st.lists(inner, max_size=4)
            | st.dictionaries(WORDS | st.sampled_from(["columns", "data"]), inner, max_size=3)
        ),
        max_leaves=12,
    )
)
def test_any_json(value):
    check(json.dumps(value).encode(), {"guess": True})


@QUICK
@given(arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)))
def test_any_array(array):
    np.save(file := io.BytesIO(), array)
    check(file.getvalue(), {"guess": True})


@QUICK
@given(
    st.dictionaries(st.integers(-40, 40), st.floats(0, 1e300), min_size=1),
    st.sampled_from([",", ";", "\t", " "]),
)
def test_written_counts_come_back_exactly(counts, separator):
    lines = [f"{position}{separator}{mass:.17e}" for position, mass in counts.items()]
    (histogram,) = read("\n".join([f"value{separator}count", *lines])).histograms
    found = dict(zip(histogram.axes[0].positions, histogram.masses, strict=True))
    assert found == dict.fromkeys(found, 0) | counts
