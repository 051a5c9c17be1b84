"""From a table to named series of cells, whichever way round it has them."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.data.tables import vocabulary
from explorer.data.tables.choices import Choices, Log, listed, quoted
from explorer.data.tables.limits import MAX_HISTOGRAMS
from explorer.data.tables.meaning.columns import Columns
from explorer.data.tables.meaning.details import Details, likely_label, note_roles, note_twins
from explorer.data.tables.meaning.orientation import bin_columns
from explorer.data.tables.meaning.roles import find_bins, group_column, value_columns
from explorer.data.tables.sheets.blocks import distinct
from explorer.data.tables.sheets.cells import Cells, Flags
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.limits import require_at_most

SERIES_SAMPLED = 20


@dataclass(frozen=True, eq=False)
class Series:
    """The cells of one histogram or one set of samples."""

    name: str
    #: The file's own heading, which may say what the values are.
    heading: str
    cells: Cells
    #: For a message: the number or name of the "row" or "column" that each cell is in.
    along: str
    places: NDArray[Any]

    @property
    def numbers(self) -> Floats:
        known = self.cells.is_number
        return self.cells.numbers if known.all() else self.cells.numbers[known]

    def forbid(self, bad: Flags, why: str) -> None:
        """Name the first bad cell, if there is one."""
        if bad.any():
            place, text = self.places[index := bad.argmax()], self.cells[index, None].texts()[0]
            where = f"{self.along} {quoted(place) if isinstance(place, str) else place}"
            what = quoted(text) if text else "nothing"
            raise ValueError(f"{quoted(self.name)} has {what} in {where}, {why}.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Arrangement:
    """A table's values, turned so that each row is a series, or one in each group of entries."""

    cells: Cells
    #: One for each row of cells.
    headings: list[str]
    #: One for each series, group by group.
    names: list[str]
    along: str
    places: NDArray[Any]
    groups: list[Indices] = field(default_factory=list)
    #: One or two columns of cells that describe the bins, or labels from the header.
    bin_cells: Cells | list[str] | None = None
    bin_name: str = "bin"
    #: The names of the table's columns of values, and the places of those that describe the bins.
    used: tuple[str, ...]
    positions: list[int] = field(default_factory=list)
    #: For series in rows: the other columns, and the one that holds each row's class.
    details: Details = field(default_factory=dict)
    label: str | None = None
    #: Why some series can be no histogram, by their indices.
    flaws: dict[int, str] = field(default_factory=dict)

    @property
    def entries(self) -> list[Indices | slice]:
        return [*self.groups] or [slice(None)]

    def series(self, index: int) -> Series:
        group, row = divmod(index, len(self.cells))
        entries = self.groups[group] if self.groups else slice(None)
        cells, places = self.cells[row, entries], self.places[entries]
        return Series(self.names[index], self.headings[row], cells, self.along, places)

    def sampled(self) -> tuple[list[str], list[Floats]]:
        """The headings and numbers of enough series to tell what they all are."""
        some = [self.series(index) for index in range(len(self.names))[:SERIES_SAMPLED]]
        return [each.heading for each in some], [each.numbers for each in some]


def by_columns(columns: Columns, choices: Choices, log: Log) -> Arrangement:
    """A series in each column of values, or in each group of its rows."""
    table, header = columns.table, columns.table.header
    samples = choices.kind in ("samples", "points")
    positions = [] if samples and not choices.positions else find_bins(columns, choices, log)
    if positions:
        log.notes.append(f"The bins are in {listed([columns.names[c] for c in positions])}.")
    values = value_columns(columns, positions, choices, log)
    group = group_column(columns, positions, choices)
    if group is not None and not positions and not samples and len(columns.text) == 2:
        counted = all(vocabulary.COUNTS.fullmatch(header[c]) for c in values)
        positions = [c for c in columns.text if c != group and counted]
    names, groups = [columns.names[c] for c in values], {}
    if group is not None and (
        len(values) < 2 or positions or choices.label or choices.kind == "points"
    ):
        log.notes.append(f"Rows are grouped by {quoted(columns.names[group])}.")
        groups = _groups(table.cells[:, group], log)
    require_at_most(max(len(groups), 1) * len(values), MAX_HISTOGRAMS, "histograms")
    return Arrangement(
        cells=table.cells.columns(values).transposed(),
        headings=[header[c] for c in values],
        names=[f"{g}: {n}" if len(names) > 1 else g for g in groups for n in names] or names,
        along=table.along,
        places=table.lines,
        groups=list(groups.values()),
        bin_cells=table.cells.columns(positions) if positions else None,
        bin_name=_shared_start([header[c] for c in positions]) or "position",
        used=tuple(names),
        positions=positions,
    )


def by_rows(columns: Columns, choices: Choices, log: Log) -> Arrangement:
    """A series in each row. The columns that are no bins give names and labels."""
    table, names = columns.table, columns.names
    require_at_most(len(table.cells), MAX_HISTOGRAMS, "histograms")
    chosen = columns.one(choices.label)
    values = columns.chosen(choices.columns) or bin_columns(columns, log)
    values = [column for column in values if column not in chosen]
    others = sorted(set(range(len(names))) - set(values))
    details = {names[column]: tuple(table.cells[:, column].texts()) for column in others}
    label = names[chosen[0]] if chosen else likely_label(details) if not choices.label else None
    unique = (names[c] for c in columns.text + columns.index if c in others)
    own = next((n for n in unique if len(set(details[n]) - {""}) == len(table.cells)), "")
    note_roles(
        label, {n: each for n, each in details.items() if n != own or n == label}, "Columns", log
    )
    rows = distinct(list(details.get(own) or (f"row {line}" for line in table.lines.tolist())))
    headed = any(table.header)
    return Arrangement(
        cells=table.cells.columns(values),
        headings=rows,
        names=rows,
        along="column",
        places=np.array([names[c] if headed else c + 1 for c in values], object),
        bin_cells=[table.header[column] for column in values] if headed else None,
        used=tuple(names[column] for column in values),
        details=details,
        label=label,
    )


def _groups(column: Cells, log: Log) -> dict[str, Indices]:
    """The rows of each distinct value, in order of first appearance."""
    order = np.argsort(keys := column.identities(), kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
    parts.sort(key=lambda rows: rows[0])
    names = distinct([name or "(blank)" for name in column[[rows[0] for rows in parts]].texts()])
    note_twins(names, log)
    return dict(zip(names, parts, strict=True))


def _shared_start(names: list[str]) -> str:
    """What "mass low" and "mass high" are both about."""
    if len(names) < 2:
        return "".join(names)
    length = next((i for i, (a, b) in enumerate(zip(*names, strict=False)) if a != b), 0)
    return names[0][:length].strip(" _-.")
