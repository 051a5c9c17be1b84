"""What a table says about its histograms beside their masses, and which of that is the label."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.data.tables import vocabulary
from explorer.data.tables.bins.labels import intervals, lead
from explorer.data.tables.choices import Choices, Log, listed, quoted
from explorer.data.tables.sheets.blocks import Table
from explorer.data.tables.sheets.numerals import is_number

#: By the name of a column or a row: an entry for each histogram.
Details = dict[str, tuple[str, ...]]

#: This many of the first rows are looked at.
ROWS_SAMPLED = 20


def likely_label(details: Details) -> str | None:
    """One headed as classes, or else words that repeat, or else the only few whole numbers."""
    headed = [name for name in details if vocabulary.LABEL.fullmatch(name)]
    words, codes = [], []
    for name, entries in details.items():
        values = set(entries) - {""}
        if not 1 < len(values) <= (len(entries) + 1) / 2:
            continue
        if not all(map(is_number, values)):
            words.append(name)
        elif len(values) <= math.sqrt(len(entries)) and all(map(str.isdecimal, values)):
            codes.append(name)
    return next(iter(headed + words + codes * (len(codes) == 1)), None)


def kept(histograms: list[str], names: list[str], details: Details) -> Details:
    """Of an entry for each of `names`, those for the `histograms` that were made."""
    if not details or histograms == names:
        return details
    index = {name: place for place, name in enumerate(names)}
    places = [index[name] for name in histograms if name in index]
    return {title: tuple(entries[place] for place in places) for title, entries in details.items()}


def note_roles(label: str | None, details: Details, what: str, log: Log) -> None:
    if label:
        log.notes.append(f"The labels are in {quoted(label)}.")
        note_twins(details[label], log)
    if left := [name for name in details if name != label]:
        log.notes.append(f"{what} left out: {listed(left)}.")


def note_twins(groups: Sequence[str], log: Log) -> None:
    """Point out groups such as "Cat" and "cat.", which are likely one."""
    spellings = {name.casefold().rstrip("."): name for name in dict.fromkeys(groups)}
    if twins := sorted(set(groups) - set(spellings.values())):
        log.notes.append(f"{quoted(twins[0])} is kept apart from a group spelled nearly alike.")


def has_bins_down_the_side(table: Table) -> bool:
    """Whether the first column ends up as "bin 0", "bin 1" and so on."""
    side = table.cells[:ROWS_SAMPLED, 0].texts()[-2:]
    return len(side) > 1 and lead(side[0]) == "bin" and bool(np.isfinite(intervals(side)).all())


def split_off_rows(table: Table, choices: Choices) -> tuple[Table, Details]:
    """Rows such as "group,A,B" over a histogram in each column, and the table without them."""
    if choices.orientation == "rows" or not any(table.header):
        return table, {}
    side = table.cells[:ROWS_SAMPLED, 0].texts()
    wanted = "" if choices.label in table.header else str(choices.label or "").casefold()
    start = 0
    if table.cells[0, :1].is_text.any():
        placed = (~np.isnan(intervals(side)[:, 0])).tolist()
        first = placed.index(True) if any(placed) and all(placed[placed.index(True) :]) else 0
        if has_bins_down_the_side(table) or any(map(vocabulary.LABEL.fullmatch, side[:first])):
            start = first
    if wanted and wanted in (folded := [name.casefold() for name in side[:-1]]):
        start = max(start, folded.index(wanted) + 1)
    rows = [*table.subheadings, *(tuple(table.cells[row].texts()) for row in range(start))]
    return (
        replace(table.rows(slice(start, None)), subheadings=()) if start else table,
        {row[0]: row for row in rows if row[0] and not vocabulary.UNIT.fullmatch(row[0])},
    )
