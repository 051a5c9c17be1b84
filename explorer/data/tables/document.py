"""An opened file, which can be read in several ways without being parsed again."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from explorer.data.histogram import Histogram
from explorer.data.tables.choices import Choices, Log, Mark, index_of
from explorer.data.tables.contents import Contents, paired
from explorer.data.tables.files.formats import read_sheets
from explorer.data.tables.files.nested import Grid, Sheet
from explorer.data.tables.interpret import read_table
from explorer.data.tables.limits import MAX_FILE_BYTES
from explorer.data.tables.matrices import read_named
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
    log: Log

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
        log = Log(guess=True)
        if not (tables := _tables(read_sheets(source, decimal, log))):
            raise ValueError("The file has no rows of data.")
        return cls(name, tables, log)

    def read(self, choices: Choices, *, guess: bool = False, skip_bad: bool = False) -> Contents:
        if choices.table is None and (both := self._both(choices)):
            if both.doubts and not guess:
                raise both.doubts[0]
            return both
        log = Log(guess)
        title = self.choose_table(choices.table, log)
        table = self.tables[title]
        if isinstance(table, Table):
            log.notes += table.notes
            with np.errstate(all="ignore"):  # Looking at huge or constant values may overflow.
                contents = read_table(table, choices, log)
        else:
            grid = table if isinstance(table, Histogram) else Histogram.of(table, name="grid")
            contents = Contents(histograms=(grid,), choices=replace(choices, kind="grid"))
        if contents.skipped and not (skip_bad and contents.histograms):
            raise ValueError(contents.skipped[0])
        histograms, settled = contents.histograms, replace(contents.choices, table=title)
        if len(histograms) == 1 and self.name:
            histograms = (replace(histograms[0], name=Path(self.name).stem),)
        summary = f"Read as {_KIND_WORDS[settled.kind or 'counts']}"
        if len(histograms) > 1:
            summary += f": {len(histograms):,} histograms in {settled.orientation}"
        if not contents.samples:
            shape = " × ".join(f"{length:,}" for length in histograms[0].shape)
            summary += f" on {shape} bin{'s' * (shape != '1')}" + " round a circle" * (
                histograms[0].layout == "circle"
            )
        return replace(
            contents,
            histograms=histograms,
            choices=settled,
            notes=(f"{summary}.", *log.notes),
            doubts=tuple(log.doubts),
        )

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
        named = (
            replace(h, name=title) for h, title in zip((first, second), self.tables, strict=True)
        )
        return Contents(
            histograms=tuple(named),
            choices=replace(choices, kind=p.choices.kind),
            notes=tuple(dict.fromkeys(("Each of two tables is a histogram.", *p.notes, *q.notes))),
            doubts=p.doubts or q.doubts,
            samples=p.samples + q.samples,
            binning=how,
        )

    def matrix(
        self, table: str | int | None = None, bins: Histogram | None = None, *, guess: bool = False
    ) -> Floats:
        """A table as a matrix, in the order of `bins` if it has names along its top or side."""
        found = self.tables[self.choose_table(table, Log(guess))]
        if not isinstance(found, Table):
            return np.asarray(found)
        found.require_no_long_row()
        return read_named(Columns(found), bins)

    def choose_table(self, wanted: str | int | None, log: Log) -> str:
        """The table to read, once the doubts from opening are on `log`."""
        for doubt in self.log.doubts[:1]:
            log.doubt(doubt.why, doubt.option, doubt.values)
        titles = list(self.tables)
        if wanted is not None:
            sheets = [title.partition(": ")[0] for title in titles]
            return titles[index_of(wanted, sheets if wanted in sheets else titles, "table")]
        if len(titles) > 1:
            log.doubt(f"The file holds {len(titles)} tables.", "table", titles)
        return max(titles, key=lambda title: _size(self.tables[title]))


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
    details = cells.width == 2 and len(cells) < 20 and cells.is_text[:, 0].all()
    return bool(
        details
        and not Columns(table).placed
        and (not any(table.header) or cells.is_text[:, 1].any())
    )
