"""Write the matrix of distances between all the histograms in a table, files or folders."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.commands.flags import READING, add_reading_flags, naming
from explorer.commands.settings import add_setting_flags, adjusted

if TYPE_CHECKING:
    from explorer.data.collection import Collection
    from explorer.metrics import Distance

CONNECTION_SECONDS = 10


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", metavar="FILES_OR_FOLDER", type=Path, nargs="+", help="tables or pictures")
    add("--distance", metavar="NAME", default="emd", help="any in the catalogue (default: emd)")
    add_setting_flags(parser)
    add("--output", "-o", type=Path, metavar="FILE", help=".csv or .npy (default: CSV on screen)")
    add("--force", action="store_true", help="replace the output file if it exists")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
    add_reading_flags(parser, twice=False)
    add("--bins", type=int, metavar="N", help="how many bins, for samples and pictures")
    add("--picture", metavar="KIND", default="grey", help="grey, hue, lab, grid, sift or names")


def run(options: argparse.Namespace) -> None:
    import numpy as np

    from explorer.analysis.all_pairs import distance_matrix
    from explorer.data.csv_export import for_excel
    from explorer.metrics import find

    distance, output = find(options.distance), options.output
    if output and output.exists() and not options.force:
        raise ValueError(f"{output} exists. Add --force to replace it.")
    if output and output.suffix not in (".csv", ".npy"):
        raise ValueError(f"The matrix is written as .csv or .npy, so not as {output.name}.")
    _require_effect(distance, options)
    if output and (output.is_dir() or not output.parent.is_dir()):
        raise ValueError(f"{output} is not a file in a folder that exists.")
    collection = _read(options)
    collection = adjusted(collection, collection.bins, options)
    _tell(*collection.notes, *(f"Left out: {line}" for line in collection.skipped))
    with _cluster(options.scheduler), _bar(distance.title) as progress:
        matrix = distance_matrix(collection, distance.name, progress)
    _tell(*matrix.notes)
    if output and output.suffix == ".npy":
        np.save(output, matrix.values)
    elif output:
        output.write_bytes(for_excel(matrix.csv()))
    else:
        sys.stdout.buffer.write(matrix.csv().encode())


def _require_effect(distance: "Distance", options: argparse.Namespace) -> None:
    """Refuse a setting that this distance would ignore."""
    from explorer.data.settings import ADJUSTABLE

    shared = {"ground": ["threshold", "sigma"], "similarity": ["threshold", "sigma", "alpha"]}
    used = [*shared.get(distance.needs or "", []), *(each.name for each in distance.parameters)]
    for flag in ("threshold", "ground"):
        if getattr(options, flag) is not None and distance.needs not in shared:
            raise ValueError(f"{distance.name} uses no ground distance, so --{flag} has no effect.")
    for name in (setting.partition("=")[0] for setting in options.set):
        if name in ADJUSTABLE and name not in used:
            takes = ", ".join(used) or "no settings"
            raise ValueError(f"--set {name} has no effect on {distance.name}, which takes {takes}.")


def _read(options: argparse.Namespace) -> "Collection":
    from explorer.data.collection_files import read_collection

    choices = {c: value for c in (*READING, "bins") if (value := getattr(options, c)) is not None}
    with naming(), _bar("Reading") as progress:
        return read_collection(
            options.sources, picture=options.picture, progress=progress, **choices
        )


@contextmanager
def _cluster(address: str | None) -> Iterator[None]:
    if address is None:
        yield
        return
    import joblib

    try:
        from distributed import Client
    except ImportError:
        raise ValueError("--scheduler needs Dask: install histogram-explorer[dask].") from None
    with Client(address, timeout=CONNECTION_SECONDS), joblib.parallel_config(backend="dask"):
        yield


@contextmanager
def _bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """A progress bar, shown only on a terminal and once the run has taken a moment."""
    from tqdm import tqdm

    look = "{l_bar}{bar}| {remaining} left"
    with tqdm(desc=title, total=1.0, bar_format=look, delay=0.3, leave=False, disable=None) as bar:
        yield lambda done, total: bar.update(done / total - bar.n)


def _tell(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)
