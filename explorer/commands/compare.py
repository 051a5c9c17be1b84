"""Print every distance between two histograms, from two files or from one that holds both."""

import argparse
import json
import math
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from explorer.analysis import Reading
    from explorer.data import Ambiguous, Contents, Scenario

#: The flag for each choice that can be given once for both files, or twice, for A and then B.
FLAGS = {
    "kind": "--as",
    "orientation": "--in",
    "table": "--table",
    "positions": "--positions",
    "label": "--group",
    "decimal": "--decimal",
    "layout": "--layout",
    "columns": "--column",
    "pick": "--pick",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", type=Path, help="a table, array or picture")
    parser.add_argument("b", metavar="B", type=Path, nargs="?", help="another, unless A holds both")
    parser.add_argument("--threshold", type=float, metavar="T", help="cap the ground distance at T")
    parser.add_argument("--ground", type=Path, metavar="FILE", help="your own ground matrix")
    parser.add_argument("--raw", action="store_true", help="do not scale to unit mass")
    parser.add_argument("--format", choices=["table", "csv", "json"], default="table")
    reading = parser.add_argument_group(
        "reading", "Each is worked out if it can be. Give one twice to tell P from Q."
    )

    def add(choice: str, help: str, **details: Any) -> None:
        reading.add_argument(FLAGS[choice], dest=choice, action="append", help=help, **details)

    kinds = ["counts", "samples", "density", "cumulative", "points", "grid"]
    add("kind", "what the values are; points are 2-D samples", choices=kinds)
    add("columns", "a column of values, or a run of them as FIRST..LAST", metavar="NAME")
    add("orientation", "where the histograms are", choices=["columns", "rows"])
    add("pick", "a row, a group or another of a file's histograms", metavar="NAME")
    add("table", "a table, sheet or array, by name or number", metavar="NAME")
    add("positions", 'the column that describes the bins, or "none"', metavar="NAME")
    add("label", 'the column that puts rows into groups, or "none"', metavar="NAME")
    add("decimal", "the decimal mark", choices=[".", ","], metavar=".|,")
    layouts = ["line", "circle", "categories"]
    add("layout", "how the bins lie; words keep the file's order", choices=layouts)
    binning = parser.add_argument_group("samples and pictures")
    binning.add_argument("--bins", type=int, metavar="N", help="how many bins")
    binning.add_argument("--range", type=float, nargs=2, metavar=("LOW", "HIGH"))
    binning.add_argument("--background", type=float, metavar="VALUE", help="a value to leave out")
    binning.add_argument(
        "--picture",
        metavar="KIND",
        help="what a picture becomes: grey (default), hue, lab, grid, sift, color_image or names",
    )


def run(options: argparse.Namespace) -> None:
    from explorer.analysis import measure
    from explorer.analysis.downloads import table_csv
    from explorer.analysis.readings import exact_distances
    from explorer.data import read_matrix

    scenario, account = _from_pictures(options) or _from_tables(options)
    scenario = scenario.changed(unit_mass=not options.raw)
    if options.ground:
        with _reading(options.ground):
            scenario = scenario.changed(costs=read_matrix(options.ground, scenario.p))
    if options.threshold is not None:
        scenario = scenario.changed(cutoff="threshold", threshold=options.threshold)
    readings = measure(scenario, exact_distances())
    if options.format == "table":
        _print("\n".join([*account, "", *_table(readings)]) + "\n")
    else:
        print("\n".join(account), file=sys.stderr)
        _print(table_csv(readings) if options.format == "csv" else _json(readings))


def _from_pictures(options: argparse.Namespace) -> "tuple[Scenario, list[str]] | None":
    from explorer.data.pictures import KINDS, SUFFIXES, read_picture

    paths = [path for path in (options.a, options.b) if path]
    pictures = [path for path in paths if path.suffix.lower() in SUFFIXES]
    if not pictures and not options.picture:
        return None
    if len(paths if options.picture else pictures) != 2:
        raise ValueError("A picture is compared with another picture, so give two.")
    if (kind := KINDS.get(options.picture or "grey")) is None:
        raise ValueError(f"--picture must be one of {', '.join(KINDS)}.")
    scenario = kind.scenario(read_picture(options.a), read_picture(options.b), options.bins)
    return scenario, [f"P: {options.a.name}", f"Q: {options.b.name}", kind.summary]


def _from_tables(options: argparse.Namespace) -> "tuple[Scenario, list[str]]":
    from explorer.data import Scenario, paired
    from explorer.data.alignment import has_plain_bins

    if options.b or len(options.table or []) == 2:
        p, q = (
            _one_of(path, options, side)
            for side, path in enumerate([options.a, options.b or options.a])
        )
    else:
        p, q = _both_of(options.a, options)
    binned = p.samples or q.samples
    bare = any(not each.samples and has_plain_bins(each.histograms[0]) for each in (p, q))
    if binned and bare and not options.kind:
        raise ValueError(
            "One file looks like raw samples and the other like counts. "
            "Say which with --as counts or --as samples."
        )
    if not binned and any(o is not None for o in (options.bins, options.range, options.background)):
        raise ValueError(
            "--bins, --range and --background are for raw samples, but these are binned already. "
            "If they are samples, add --as samples."
        )
    first, second, how = paired(p, q)
    if options.layout and first.layout != options.layout[0]:
        raise ValueError("--layout is for counts on one row of bins, not for samples or grids.")
    account = [f"{s}: {c.names[0]}. {' '.join(c.notes)}" for s, c in (("P", p), ("Q", q))]
    return Scenario(first, second), [*account, *filter(None, [how])]


def _one_of(path: Path, options: argparse.Namespace, side: int) -> "Contents":
    """File A's or B's histogram. Of a choice given twice, it takes its own."""
    given = {choice: getattr(options, choice) or [] for choice in FLAGS}
    given = {c: each[side : side + 1] if len(each) == 2 else each for c, each in given.items()}
    if options.kind == ["points"] or options.orientation == ["rows"]:
        given["columns"] = options.columns or []
    with _reading(path):
        contents = _read(path, options, given)
        if not given["pick"] and len(contents.histograms) > 1:
            raise _too_many(contents, "one")
        return contents.only(given["pick"][0] if given["pick"] else 1)


def _both_of(path: Path, options: argparse.Namespace) -> "tuple[Contents, Contents]":
    with _reading(path):
        contents = _read(path, options, {c: getattr(options, c) or [] for c in FLAGS})
        if len(contents.histograms) == 1:
            raise ValueError(
                f"It holds one histogram. {contents.how} Give a second file, or if there are two "
                "columns of values, add --positions none or --as samples."
            )
        if len(options.pick or contents.histograms) != 2:
            raise _too_many(contents, "two")
        p, q = options.pick or (contents.names if options.columns else contents.first_two())
        return contents.only(p), contents.only(q)


def _read(path: Path, options: argparse.Namespace, given: dict[str, list[str]]) -> "Contents":
    from explorer.data import read

    single = {c: each for c, each in given.items() if each and c not in ("columns", "pick")}
    for choice, each in single.items():
        if len(set(each)) > 1:
            raise ValueError(f"{FLAGS[choice]} can have only one value for a file.")
    first: dict[str, Any] = {choice: each[0] for choice, each in single.items()}
    return read(
        path,
        columns=given["columns"],
        bins=options.bins,
        range=options.range and tuple(options.range),
        background=options.background,
        **first,
    )


def _too_many(contents: "Contents", wanted: str) -> ValueError:
    from explorer.data.tables.choices import listed

    flag = "--column" if set(contents.names) <= set(contents.choices.columns) else "--pick"
    count, names = len(contents.histograms), listed(contents.names)
    return ValueError(f"It holds {count:,} histograms. Choose {wanted} with {flag}: {names}.")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Name the file in an error, and for an ambiguous one the flag that settles it."""
    from explorer.data import Ambiguous

    try:
        yield
    except Ambiguous as doubt:
        raise ValueError(f"{path}: {doubt.why} Say which with {_flags(doubt)}.") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _flags(doubt: "Ambiguous") -> str:
    return " or ".join(f"{FLAGS[doubt.option]} {shlex.quote(value)}" for value in doubt.values[:8])


def _table(readings: "list[Reading]") -> Iterator[str]:
    from explorer.data.numbers import readable

    width, family = max(len(reading.distance.name) for reading in readings), None
    for reading in readings:
        if reading.distance.family is not family:
            family = reading.distance.family
            yield family.value
        value, remark = readable(reading.value, 6), f"{reading.units}  {reading.note}".strip()
        yield f"  {reading.distance.name:<{width}}  {value:>12}  {remark}".rstrip()


def _json(readings: "list[Reading]") -> str:
    def value(number: float) -> float | str | None:
        return number if math.isfinite(number) else None if math.isnan(number) else str(number)

    distances = {each.distance.name: value(float(each.value)) for each in readings}
    notes = {each.distance.name: each.note for each in readings if each.note}
    return json.dumps({"distances": distances, "notes": notes}, indent=2) + "\n"


def _print(text: str) -> None:
    """Print, even to a console that lacks some of the characters."""
    encoding = sys.stdout.encoding or "utf-8"
    sys.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))
