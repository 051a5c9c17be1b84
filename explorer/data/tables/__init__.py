"""Histograms from CSV, text, workbooks, JSON, NumPy files and pasted cells.

A file takes this path. A step with two fair answers takes the likelier, and logs a doubt.

1. `files` tells the format by its content, and makes sheets of `Cells`.
2. `sheets` finds each `Table` on them, with its header and without titles or totals.
   A `Document` holds these, so that they can be read in other ways without being parsed again.
3. `meaning` decides whether the series are rows or columns, what each column is for, and whether
   the values are counts or samples. It gives an `Arrangement`, with a series in each row.
4. `bins` makes an axis of the numbers or words that describe the bins.
5. `histograms` puts the series on that axis, and gives the `Contents`.

`interpret` runs steps 3 to 5, or hands a table that is one 2-D array to `grids`.
"""

from typing import Any

from explorer.data.histogram import Histogram
from explorer.data.tables.choices import Ambiguous, Choices, Log, asking
from explorer.data.tables.contents import Contents, paired
from explorer.data.tables.document import Document, Source
from explorer.metrics.arrays import Floats

__all__ = ["Ambiguous", "Choices", "Contents", "Document", "paired", "read", "read_matrix"]


def read(
    source: Source, name: str = "", *, guess: bool = False, skip_bad: bool = False, **choices: Any
) -> Contents:
    r"""Every histogram in a file: a path, its bytes, or text with a line break or a tab in it.

    `choices` are the fields of `Choices`: kind, orientation, table, columns, positions, label,
    decimal, layout, bins, range and background. A file with two fair readings raises `Ambiguous`,
    unless `guess` takes the likelier and lists the question in `.doubts`. A bad row or column
    raises a ValueError, unless `skip_bad` leaves it out and names it in `.skipped`.

    >>> contents = read("size,before,after\n10-20,3,0\n20-30,1,4")
    >>> contents.names, contents["after"].masses, contents["after"].axes[0].positions
    (['before', 'after'], array([0., 4.]), array([15., 25.]))
    """
    chosen = Choices(**choices)
    return Document.open(source, name, chosen.decimal).read(chosen, guess=guess, skip_bad=skip_bad)


def read_matrix(source: Source, bins: Histogram | None = None, **choices: Any) -> Floats:
    r"""A ground, similarity or covariance matrix, with or without names along its top and side.

    Given a histogram as `bins`, names are matched to its bins.

    >>> read_matrix(",a,b\na,0,2\nb,2,0").tolist()
    [[0.0, 2.0], [2.0, 0.0]]
    """
    chosen = Choices(**choices)
    document = Document.open(source, decimal=chosen.decimal)
    with asking(Log(), guess=False) as log:
        return document.matrix(document.choose_table(chosen.table, log), bins)
