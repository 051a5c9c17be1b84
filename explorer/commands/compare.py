"""Print every distance between two histograms, from two files or from one that holds both."""

import argparse
import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.commands.flags import add_reading_flags
from explorer.commands.settings import add_setting_flags, adjusted

if TYPE_CHECKING:
    from explorer.analysis import Reading


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", type=Path, help="a table, array or picture")
    parser.add_argument("b", metavar="B", type=Path, nargs="?", help="another, unless A holds both")
    add_setting_flags(parser)
    parser.add_argument("--format", choices=["table", "csv", "json"], default="table")
    parser.add_argument(
        "--pick", metavar="NAME", action="append", help="a row, a group or another histogram"
    )
    add_reading_flags(parser, twice=True)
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
    from explorer.commands.pair import read_pair

    scenario, account = read_pair(options)
    readings = measure(adjusted(scenario, scenario.p, options), exact_distances())
    if options.format == "table":
        _print("\n".join([*account, "", *_table(readings)]) + "\n")
    else:
        print("\n".join(account), file=sys.stderr)
        _print(table_csv(readings) if options.format == "csv" else _json(readings))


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
