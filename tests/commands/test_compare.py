import csv
import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from explorer.analysis.readings import exact_distances
from explorer.cli import main

FILES = {
    "p.csv": "3\n1\n0\n0",
    "q.csv": "0\n0\n1\n3",
    "both.csv": "Q,P\n0,2\n1,0\n3,0",
    "three.csv": "bin,a,b,c\n0,1,0,0\n10,0,1,0\n20,0,0,1",
    "rows.csv": "name,0-2,2-4,4-6\nann,1,0,0\nbob,0,1,0\ncy,0,0,1",
    "low.csv": "0\n1\n2\n3",
    "high.csv": "10\n11\n12\n13",
    "paired.csv": "a,b\n1,2\n2,3\n3,4\n4,5",
    "placed.csv": "value,count\n5,1\n6,1\n7,1\n8,1",
    "signed.csv": "-1.5\n-2\n3",
    "costs.csv": "0,7,7\n7,0,7\n7,7,0",
    "words.csv": "answer,P,Q\nlow,1,0\nfair,0,0\ngood,0,0\ntop,0,1",
    "named.csv": ",top,good,low,fair\ntop,0,1,5,1\ngood,1,0,1,1\nlow,5,1,0,1\nfair,1,1,1,0",
    "sums.csv": "size,cumulative A,cumulative B\n1,10,5\n2,60,20\n3,100,100",
    "zeros.csv": "0\n0\n0\n0",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    return lambda line: (main(["compare", *shlex.split(line)]), *capsys.readouterr())


def distances(run, line):
    status, out, err = run(f"{line} --format json")
    assert status == 0, err
    return json.loads(out)["distances"]


@pytest.mark.parametrize(
    ("line", "name", "expected"),
    [
        ("p.csv q.csv", "emd", 2.5),
        ("words.csv --layout line", "emd", 3),
        ("words.csv --layout circle", "emd", 1),
        ("words.csv --ground named.csv", "emd", 5),
        ("sums.csv", "emd", 0.45),
        ("p.csv q.csv --threshold 2", "emd", 1.75),
        ("p.csv q.csv", "city_block", 2),
        ("p.csv q.csv --raw", "city_block", 8),
        ("both.csv --raw", "emd_partial", 1.5),
        ("both.csv --ground costs.csv", "emd", 7),
        ("three.csv --column a --column c", "emd", 20),
        ("three.csv three.csv --column a --column b", "emd", 10),
        ("three.csv three.csv --column b", "emd", 0),
        ("rows.csv --pick ann --pick 3", "emd", 4),
        ("low.csv high.csv --as samples", "emd", 10),
        ("low.csv placed.csv --as samples --as counts", "emd", 5),
        ("paired.csv --as samples --bins 4 --raw", "emd_hat", 3),  # as in pyemd's tests
        ("paired.csv --as samples --bins 10 --range 0 10", "emd", 1),
    ],
)
def test_values(run, line, name, expected):
    assert distances(run, line)[name] == pytest.approx(expected)


def test_json_has_every_distance_and_says_why_one_has_no_number(run):
    result = json.loads(run("both.csv --format json")[1])
    assert list(result) == ["distances", "notes"]
    assert list(result["distances"]) == exact_distances()
    assert (result["distances"]["kullback_leibler"], result["distances"]["mahalanobis"]) == (
        "inf",
        None,
    )
    assert result["notes"]["kullback_leibler"] == "P has mass where Q has none: bin 0."
    assert distances(run, "p.csv zeros.csv")["emd"] is None


def test_table_and_csv(run):
    out = run("p.csv q.csv")[1]
    assert "P: p. Read as counts on 4 bins." in out
    assert ["emd", "2.50000"] in [line.split()[:2] for line in out.splitlines()]
    rows = csv.DictReader(run("p.csv q.csv --format csv")[1].splitlines())
    assert {row["name"]: row["value"] for row in rows}["emd"] == "2.5"


def test_grids_and_pictures(run):
    for name, level in (("a", 0), ("b", 3)):
        np.savetxt(f"{name}.txt", np.outer(np.eye(5)[level], np.eye(5)[level and 4]))
        Image.new("L", (4, 4), level * 10).save(f"{name}.png")
    assert distances(run, "a.txt b.txt")["emd"] == pytest.approx(5)
    assert distances(run, "a.png b.png --bins 256")["emd"] == pytest.approx(30)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("low.csv high.csv", "--as counts or --as samples"),
        ("p.csv signed.csv", "--as counts or --as samples"),
        ("three.csv", 'Choose two with --column: "a", "b", "c"'),
        ("rows.csv p.csv", "Choose one with --pick"),
        ("three.csv --column z", 'no column "z"'),
        ("p.csv", "Give a second file"),
        ("p.csv q.csv --bins 2", "--as samples"),
        ("p.csv q.csv --threshold -1", "threshold"),
        ("p.csv q.csv --ground costs.csv", "costs.csv"),
        ("p.csv missing.csv", "missing.csv"),
        ("p.csv a.png", "another picture"),
    ],
)
def test_bad_input_gives_status_2_and_one_message(run, line, message):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_set_changes_a_parameter(run):
    found = distances(run, "p.csv q.csv --raw --set order=1 --set threshold=1")
    assert (found["minkowski"], found["emd"]) == (8, 1)
