"""P and Q from the one or two files that `compare` is given."""

import argparse
from pathlib import Path
from typing import Any

from explorer.commands.flags import READING, flag, naming
from explorer.data import Contents, Scenario, paired, pictures, read
from explorer.data.alignment import has_plain_bins
from explorer.data.tables.choices import listed


def read_pair(options: argparse.Namespace) -> tuple[Scenario, list[str]]:
    """The two histograms, and lines on how they were read."""
    paths = [path for path in (options.a, options.b) if path]
    drawn = [path for path in paths if options.picture or path.suffix.lower() in pictures.SUFFIXES]
    if not drawn:
        return _from_tables(options)
    if len(drawn) != 2:
        raise ValueError("A picture is compared with another picture, so give two.")
    if (kind := pictures.KINDS.get(options.picture or "grey")) is None:
        raise ValueError(f"--picture must be one of {', '.join(pictures.KINDS)}.")
    p, q = map(pictures.read_picture, paths)
    account = [f"P: {options.a.name}", f"Q: {options.b.name}", kind.summary]
    return kind.scenario(p, q, options.bins), account


def _from_tables(options: argparse.Namespace) -> tuple[Scenario, list[str]]:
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


def _one_of(path: Path, options: argparse.Namespace, side: int) -> Contents:
    """File A's or B's histogram. Of a choice given twice, it takes its own."""
    given = {choice: getattr(options, choice) or [] for choice in (*READING, "pick")}
    given = {c: each[side : side + 1] if len(each) == 2 else each for c, each in given.items()}
    if options.kind == ["points"] or options.orientation == ["rows"]:
        given["columns"] = options.columns or []
    with naming(path):
        contents = _read(path, options, given)
        if not given["pick"] and len(contents.histograms) > 1:
            raise _too_many(contents, "one")
        return contents.only(given["pick"][0] if given["pick"] else 1)


def _both_of(path: Path, options: argparse.Namespace) -> tuple[Contents, Contents]:
    with naming(path):
        contents = _read(path, options, {c: getattr(options, c) or [] for c in READING})
        if len(contents.histograms) == 1:
            raise ValueError(
                f"It holds one histogram. {contents.how} Give a second file, or if there are two "
                "columns of values, add --positions none or --as samples."
            )
        if len(options.pick or contents.histograms) != 2:
            raise _too_many(contents, "two")
        p, q = options.pick or (contents.names if options.columns else contents.first_two())
        return contents.only(p), contents.only(q)


def _read(path: Path, options: argparse.Namespace, given: dict[str, list[str]]) -> Contents:
    single = {c: each for c, each in given.items() if each and c not in ("columns", "pick")}
    for choice, each in single.items():
        if len(set(each)) > 1:
            raise ValueError(f"{flag(choice)} can have only one value for a file.")
    first: dict[str, Any] = {choice: each[0] for choice, each in single.items()}
    return read(
        path,
        columns=given["columns"],
        bins=options.bins,
        range=options.range and tuple(options.range),
        background=options.background,
        **first,
    )


def _too_many(contents: Contents, wanted: str) -> ValueError:
    flag = "--column" if set(contents.names) <= set(contents.choices.columns) else "--pick"
    count, names = len(contents.histograms), listed(contents.names)
    return ValueError(f"It holds {count:,} histograms. Choose {wanted} with {flag}: {names}.")
