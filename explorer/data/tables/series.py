"""From a table to named series of cells, whichever way round it has them."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from explorer.data.samples import rises
from explorer.data.tables import bins, vocabulary, worded
from explorer.data.tables.bins import Bins
from explorer.data.tables.cells import Cells, Flags
from explorer.data.tables.choices import Choices, Log, Order, listed, quoted
from explorer.data.tables.columns import Columns
from explorer.data.tables.limits import MAX_HISTOGRAMS
from explorer.data.tables.orientation import Rows
from explorer.data.tables.roles import find_bins, group_column, value_columns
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
    #: Which of the table's bins each cell belongs to.
    entries: Indices | slice = field(default_factory=lambda: slice(None))
    #: Why it can be no histogram, if that is known already.
    flaw: str = ""

    @property
    def numbers(self) -> Floats:
        known = self.cells.is_number
        return self.cells.numbers if known.all() else self.cells.numbers[known]


@dataclass(frozen=True, eq=False)
class Arrangement:
    series: list[Series]
    #: Where each entry is, for a message: "row" or "column", and its number or name.
    along: str
    places: NDArray[np.integer] | list[str]
    #: One or two columns of cells that describe the bins, or labels from the header.
    bin_cells: Cells | list[str] | None = None
    bin_name: str = "bin"
    #: The columns used for values and for bins.
    values: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    grouped: bool = False

    @property
    def has_gaps(self) -> bool:
        lines = self.places
        return self.along == "row" and int(lines[-1]) - int(lines[0]) >= len(lines)

    def sampled(self) -> tuple[list[str], list[Floats]]:
        """The headings and numbers of enough series to tell what they all are."""
        some = self.series[:SERIES_SAMPLED]
        return [each.heading for each in some], [each.numbers for each in some]

    def fault(self, series: Series, bad: Flags, what: str) -> str:
        """A message about the first bad cell."""
        index = int(bad.argmax())
        place = self.places[int(np.arange(len(self.places))[series.entries][index])]
        where = f"{self.along} {quoted(place) if isinstance(place, str) else place}"
        text = series.cells[index : index + 1].texts()[0]
        return (
            f"{quoted(series.name)} has {quoted(text) if text else 'nothing'} in {where}, {what}."
        )

    def bins(self, log: Log, layout: Order | None, *, fill: bool) -> Bins:
        """The bins, with a slot for each entry."""
        cells, name = self.bin_cells, self.bin_name
        if cells is None:
            return bins.numbered(len(self.places))
        if isinstance(cells, list):
            return worded.labelled(cells, name, log, layout)
        if not self.grouped:
            return self._bins_of(cells, log, layout, fill)
        keys = np.column_stack([np.nan_to_num(cells.numbers), cells.codes * cells.is_text])
        _, first, again = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        order = np.argsort(first)
        part = replace(self, places=np.asarray(self.places)[first[order]])
        found = part._bins_of(cells[first[order]], log, layout, fill)
        return replace(found, slots=found.slots[np.argsort(order)][again.ravel()])

    def _bins_of(self, cells: Cells, log: Log, layout: Order | None, fill: bool) -> Bins:
        name, first = self.bin_name, cells[:, 0]
        if cells.codes.shape[1] == 1 and first.is_text.any() and first.is_filled.all():
            low, high = worded.label_ends(labels := first.texts())[0].T
            typos = first.is_text & ~first.matching(vocabulary.UNPLACED) & np.isnan(low)
            if (
                layout
                or 2 * first.is_number.sum() < len(first)
                or np.any(low < high)
                or not typos.any()
            ):
                return worded.labelled(labels, name, log, layout)
        if not cells.is_number.all():
            column = cells[:, int(cells.is_number.all(axis=0).argmin())]
            bad = ~column.is_filled if 2 * column.is_text.sum() > len(column) else ~column.is_number
            raise ValueError(self.fault(Series(name, "", column), bad, "which places no bin"))
        if cells.codes.shape[1] == 2:
            return bins.between(first.numbers, cells.numbers[:, 1], name, log)
        one_more = not self.grouped and not any(each.cells.is_filled[-1] for each in self.series)
        if one_more and len(first) > 1 and rises(first.numbers):
            log.notes.append(f"{quoted(name)} has one value more, so it holds the bins' edges.")
            return bins.between(first.numbers[:-1], first.numbers[1:], name, log)
        densities = [] if fill or self.grouped else [each.cells.numbers for each in self.series]
        return bins.at_values(first.numbers, name, log, fill=fill, densities=densities)


def by_columns(columns: Columns, choices: Choices, log: Log) -> Arrangement:
    table, names = columns.table, columns.names
    samples = choices.kind in ("samples", "points")
    positions = [] if samples and not choices.positions else find_bins(columns, choices, log)
    if positions:
        log.notes.append(f"The bins are in {listed([names[column] for column in positions])}.")
    values = value_columns(columns, positions, choices, log)
    require_at_most(len(values), MAX_HISTOGRAMS, "histograms")
    group = group_column(columns, positions, choices)
    if group is not None and not positions and not samples and len(columns.text) == 2:
        counted = all(vocabulary.COUNTS.fullmatch(table.header[c]) for c in values)
        positions = [c for c in columns.text if c != group and counted]
    if group is None or (
        len(values) > 1 and not (positions or choices.label or choices.kind == "points")
    ):
        series = [Series(names[c], table.header[c], table.cells[:, c]) for c in values]
    else:
        groups = _groups(table.cells[:, group])
        require_at_most(len(groups) * len(values), MAX_HISTOGRAMS, "histograms")
        log.notes.append(f"Rows are grouped by {quoted(names[group])}.")
        spellings = {name.casefold().rstrip("."): name for name in groups}
        if twins := sorted(groups.keys() - spellings.values()):
            log.notes.append(f"{quoted(twins[0])} is kept apart from a group spelled nearly alike.")
        series = [
            Series(
                f"{name}: {names[c]}" if len(values) > 1 else name,
                table.header[c],
                table.cells[rows, c],
                rows,
            )
            for name, rows in groups.items()
            for c in values
        ]
    grouped = any(not isinstance(each.entries, slice) for each in series)
    cells = table.cells.columns(positions) if positions else None
    name = (table.header[positions[0]] or "position") if positions else "bin"
    if len(positions) == 2:
        name = _shared_start(name, table.header[positions[1]]) or "position"
    return Arrangement(series, "row", table.lines, cells, name, values, positions, grouped)


def by_rows(columns: Columns, rows: Rows) -> Arrangement:
    cells = columns.table.cells.columns(rows.values)
    series = [Series(name, name, cells[row]) for row, name in enumerate(rows.names)]
    places = [columns.names[c] for c in rows.values] if rows.bin_labels else np.add(rows.values, 1)
    return Arrangement(series, "column", places, rows.bin_labels or None, values=rows.values)


def _groups(column: Cells) -> dict[str, Indices]:
    """The rows of each distinct value, in order of first appearance."""
    keys = column.numbers if column.is_number.all() else column.codes
    order = np.argsort(keys, kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
    groups: dict[str, Indices] = {}
    for rows in sorted(parts, key=lambda rows: rows[0]):
        name = column[rows[:1]].texts()[0] or "(blank)"
        groups[name] = np.union1d(groups[name], rows) if name in groups else rows
    return groups


def _shared_start(a: str, b: str) -> str:
    """What "mass low" and "mass high" are both about."""
    length = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), 0)
    return a[:length].strip(" _-.")
