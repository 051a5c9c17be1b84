"""The flags that say how to read a file, which both commands share."""

import argparse
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

#: For each choice: its flags, its help, and its values if it does not take a name.
READING = {
    "kind": (
        "--as",
        "what the values are; points are 2-D samples",
        "counts samples density cumulative points grid",
    ),
    "columns": ("--column", "a column of values, or a run of them as FIRST..LAST", ""),
    "orientation": ("--in", "where the histograms are", "columns rows"),
    "table": ("--table", "a table, sheet or array, by name or number", ""),
    "positions": ("--positions", 'the column that describes the bins, or "none"', ""),
    "label": ("--group --label", 'the column or row of groups or classes, or "none"', ""),
    "decimal": ("--decimal", "the decimal mark", ". ,"),
    "layout": ("--layout", "how the bins lie; words keep their order", "line circle categories"),
}


def add_reading_flags(parser: argparse.ArgumentParser, *, twice: bool) -> None:
    """With `twice`, each choice collects a list, as `columns` always does."""
    advice = "Each is worked out if it can be." + " Give one twice to tell P from Q." * twice
    group = parser.add_argument_group("reading", advice)
    for choice, (flags, help, values) in READING.items():
        group.add_argument(
            *flags.split(),
            dest=choice,
            action="append" if twice or choice == "columns" else "store",
            choices=values.split() or None,
            metavar=values.replace(" ", "|") or "NAME",
            help=help,
        )


def flag(choice: str) -> str:
    return READING[choice][0].split()[0]


@contextmanager
def naming(path: Path | None = None) -> Iterator[None]:
    """Name the file in an error, and for an ambiguous one the flag that settles it."""
    from explorer.data import Ambiguous

    where = f"{path}: " if path else ""
    try:
        yield
    except Ambiguous as doubt:
        flags = (f"{flag(doubt.option)} {shlex.quote(value)}" for value in doubt.values[:8])
        raise ValueError(f"{where}{doubt.why} Say which with {' or '.join(flags)}.") from None
    except ValueError as error:
        raise ValueError(f"{where}{error}") from None
