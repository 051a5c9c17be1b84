"""An opened file, which can be read in several ways without being parsed again."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from explorer.data.histogram import Histogram
from explorer.data.tables.choices import Ambiguous, Choices, Log, Mark, asking, index_of
from explorer.data.tables.contents import Contents, paired
from explorer.data.tables.files.formats import read_sheets
from explorer.data.tables.files.nested import Grid, Sheet
from explorer.data.tables.grids import read_named
from explorer.data.tables.interpret import read_table
from explorer.data.tables.limits import MAX_FILE_BYTES
from explorer.data.tables.meaning.columns import Columns
from explorer.data.tables.sheets.blocks import Table, distinct, find_tables
from explorer.data.tables.sheets.cells import Cells
from explorer.metrics.arrays import Floats
from explorer.metrics.limits import require_at_most

#: A path, a file's bytes, or pasted text (a string with a line break or a tab in it).
Source = str | os.PathLike[str] | bytes

_KIND_WORDS = {
    "counts": "counts",
    "density": "densities",
    "cumulative": "running sums",
    "samples": "raw samples",
    "points": "raw 2-D points",
    "grid": "a grid of masses",
}


@dataclass(frozen=True, eq=False)
class Document:
    name: str
    #: By a name such as "Sheet1: value, count".
    tables: dict[str, Table | Grid]
    #: What came up while opening.
    doubts: list[Ambiguous]

    @classmethod
    def open(cls, source: Source, name: str = "", decimal: Mark | None = None) -> "Document":
        if isinstance(source, str) and any(mark in source for mark in "\n\r\t"):
            source = source.encode(errors="replace")
        if not isinstance(source, bytes):
            path = Path(source)
            require_at_most(path.stat().st_size, MAX_FILE_BYTES, "bytes")
            with path.open("rb") as file:  # A pipe has no size to check beforehand.
                source, name = file.read(MAX_FILE_BYTES + 1), name or path.name
        require_at_most(len(source), MAX_FILE_BYTES, "bytes")
        if not source or source.isspace():
            raise ValueError("The file is empty.")
        if not (tables := _tables(read_sheets(source, decimal, log := Log()))):
            raise ValueError("The file has no rows of data.")
        return cls(name, tables, log.doubts[:1])

    def read(self, choices: Choices, *, guess: bool = False, skip_bad: bool = False) -> Contents:
        """The histograms of the chosen table. See `tables.read` for the arguments."""
        with asking(Log(), guess=guess) as log:
            if choices.table is None and (both := self._both(choices)):
                log.doubts += both.doubts
                return both
            choices = replace(choices, table=(title := self.choose_table(choices.table, log)))
            if isinstance(table := self.tables[title], Table):
                with np.errstate(all="ignore"):  # Looking at huge or constant values may overflow.
                    contents = read_table(table, choices, log)
            else:
                grid = table if isinstance(table, Histogram) else Histogram.of(table, name="grid")
                contents = Contents(histograms=(grid,), choices=replace(choices, kind="grid"))
        histograms = contents.histograms
        if contents.skipped and not (skip_bad and histograms):
            raise ValueError(contents.skipped[0])
        if len(histograms) == 1 and self.name:
            histograms = (replace(histograms[0], name=Path(self.name).stem),)
        notes = _summary(contents), *log.notes
        return replace(contents, histograms=histograms, notes=notes, doubts=tuple(log.doubts))

    def _both(self, choices: Choices) -> Contents | None:
        """Just two tables, with one histogram of the same kind each, are P and Q."""
        if len(self.tables) != 2:
            return None
        try:
            p, q = (self.read(replace(choices, table=title), guess=True) for title in self.tables)
            first, second, how = paired(p, q)
        except ValueError:
            return None
        if len(p.histograms + q.histograms) > 2 or p.choices.kind != q.choices.kind:
            return None
        names = list(self.tables)
        return Contents(
            histograms=(replace(first, name=names[0]), replace(second, name=names[1])),
            choices=replace(choices, kind=p.choices.kind),
            notes=tuple(dict.fromkeys(("Each of two tables is a histogram.", *p.notes, *q.notes))),
            doubts=p.doubts or q.doubts,
            samples=p.samples + q.samples,
            binning=how,
        )

    def matrix(self, title: str, bins: Histogram | None = None) -> Floats:
        """A table as a matrix, in the order of `bins` if it has names along its top or side."""
        found = self.tables[title]
        if not isinstance(found, Table):
            return np.asarray(found)
        found.require_no_long_row()
        return read_named(Columns(found), bins)

    def choose_table(self, wanted: str | int | None, log: Log) -> str:
        """The table to read, once the doubts from opening are on `log`."""
        log.doubts += self.doubts
        titles = list(self.tables)
        if wanted is not None:
            sheets = [title.partition(": ")[0] for title in titles]
            return titles[index_of(wanted, sheets if wanted in sheets else titles, "table")]
        if len(titles) > 1:
            log.doubt(f"The file holds {len(titles)} tables.", "table", titles)
        return max(titles, key=lambda title: _size(self.tables[title]))


def _summary(contents: Contents) -> str:
    count, first, choices = len(contents.histograms), contents.histograms[0], contents.choices
    shape = " × ".join(f"{length:,}" for length in first.shape)
    circle = " round a circle" * (first.layout == "circle")
    several = f": {count:,} histograms in {choices.orientation}" * (count > 1)
    bins = "" if contents.samples else f" on {shape} bin{'s' * (shape != '1')}{circle}"
    return f"Read as {_KIND_WORDS[choices.kind or 'counts']}{several}{bins}."


def _tables(sheets: dict[str, Sheet]) -> dict[str, Table | Grid]:
    found: list[tuple[str, Table | Grid]] = []
    for name, sheet in sheets.items():
        found += [(name, t) for t in (find_tables(sheet) if isinstance(sheet, Cells) else [sheet])]
    # Notes and summaries beside a real table are not worth a question.
    found = [each for each in found if _size(each[1])] or found
    found = [each for each in found if not _is_aside(each[1])] or found
    titles = []
    for name, table in found:
        heading = ", ".join(filter(None, table.header[:3])) if isinstance(table, Table) else ""
        titles.append(": ".join(filter(None, [name, heading])) or "table")
    return dict(zip(distinct(titles), (table for _, table in found), strict=True))


def _size(table: Table | Grid) -> int:
    return int(np.count_nonzero(table.cells.is_number)) if isinstance(table, Table) else table.size


def _is_aside(table: Table | Grid) -> bool:
    """One row of statistics, or a few lines such as "Exposure,20"."""
    if not isinstance(table, Table):
        return False
    cells = table.cells
    if len(cells) == 1:
        return any(table.header) or _size(table) < 3
    if cells.width != 2 or len(cells) >= 20 or not cells.is_text[:, 0].all():
        return False
    return not Columns(table).placed and bool(not any(table.header) or cells.is_text[:, 1].any())
