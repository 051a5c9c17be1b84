"""A ground, similarity or covariance matrix, put in the order of the bins that it names."""

import numpy as np

from explorer.data.alignment import has_plain_bins
from explorer.data.histogram import Histogram
from explorer.data.tables.bins.labels import interval
from explorer.data.tables.choices import listed
from explorer.data.tables.grids import numbers_of
from explorer.data.tables.meaning.columns import Columns
from explorer.metrics.arrays import Floats


def read_named(columns: Columns, bins: Histogram | None) -> Floats:
    """Names along only the top or only the side serve for both."""
    table, used = columns.table, columns.inner
    matrix = numbers_of(columns, used)
    top = [table.header[column] for column in used] if any(table.header) else []
    side = table.cells[:, used[0] - 1].texts() if used[0] else []
    if matrix.shape[0] != matrix.shape[1] or not (top or side):
        return matrix
    top, side = top or side, side or top
    if sorted(top) == sorted(side):
        matrix, side = matrix[np.argsort(side)[np.argsort(np.argsort(top))]], top
    if bins is None or len(bins.axes) > 1:
        return matrix
    return matrix[np.ix_(_order(side, bins), _order(top, bins))]


def _order(names: list[str], bins: Histogram) -> list[int]:
    """Where each bin is among `names`."""
    wanted = [bins.bin_name(index) for index in range(bins.size)]
    for key in (str, str.casefold, lambda name: interval(name) or name):
        places = {key(name): place for place, name in enumerate(names)}
        if len(places) == len(names) and all(key(name) in places for name in wanted):
            return [places[key(name)] for name in wanted]
    # Names such as 0, 1, 2 or V1, V2, V3 only count the rows.
    counted = [interval(name) for name in names]
    if has_plain_bins(bins) or any(
        counted == [(n, n) for n in range(first, first + len(names))] for first in (0, 1)
    ):
        return list(range(len(names)))
    raise ValueError(
        f"The matrix names {listed(names)}, but the bins are {listed(wanted)}. "
        "Use the bins' names, or none to go by their order."
    )
