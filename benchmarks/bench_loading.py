"""Loading files, against pandas.read_csv and numpy.histogram."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from benchmarks.timing import best_time, report
from explorer import data

BINS = 256


def run(options: argparse.Namespace) -> None:
    random = np.random.default_rng(0)
    levels = np.arange(1_000_000)
    rows = random.poisson(20, (10_000, BINS))
    cases = {
        "10 million samples": ({"x": random.normal(size=10**7)}, _samples),
        "10 million samples, 3 decimals": ({"x": random.normal(size=10**7).round(3)}, _samples),
        "1 million samples": ({"x": random.normal(size=10**6)}, _samples),
        "1 million bins": ({"bin": levels, "count": random.poisson(9, len(levels))}, _counts),
        "10,000 histograms in rows": ({f"bin {i}": rows[:, i] for i in range(BINS)}, _last_row),
        "256 bins": ({"bin": levels[:BINS], "count": rows[0]}, _counts),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for case, (columns, theirs) in cases.items():
            csv.write_csv(pa.table(columns), path)
            _race(case, path, theirs)


def _race(case: str, path: Path, theirs: Callable[[pd.DataFrame], np.ndarray]) -> None:
    our_time, ours = best_time(lambda: data.read(path, bins=BINS).histograms[-1].masses, 3)
    their_time, expected = best_time(lambda: theirs(pd.read_csv(path)), 3)
    # pandas' quick parser is off in the last digit, which can carry a sample over an edge.
    assert np.abs(ours - expected).sum() <= 1e-5 * expected.sum()
    report(case, our_time, their_time, target=2)


def _samples(frame: pd.DataFrame) -> np.ndarray:
    return np.histogram(frame["x"].to_numpy(), BINS)[0]


def _counts(frame: pd.DataFrame) -> np.ndarray:
    return frame["count"].to_numpy()


def _last_row(frame: pd.DataFrame) -> np.ndarray:
    return frame.to_numpy()[-1]
