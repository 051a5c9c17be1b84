"""The bins of an arrangement, from whichever cells describe them."""

from dataclasses import replace

import numpy as np

from explorer.data.samples import rises
from explorer.data.tables import vocabulary
from explorer.data.tables.bins import numeric, worded
from explorer.data.tables.bins.labels import lead
from explorer.data.tables.bins.numeric import Bins
from explorer.data.tables.choices import Log, Order, quoted
from explorer.data.tables.meaning.series import Arrangement, Series
from explorer.data.tables.sheets.cells import Cells


def bins_of(arrangement: Arrangement, layout: Order | None, log: Log, *, dense: bool) -> Bins:
    """The bins, with a slot for each entry. Between densities, no empty bins are filled in."""
    cells = arrangement.bin_cells
    if cells is None:
        found = numeric.numbered(len(arrangement.places))
    elif isinstance(cells, list):
        found = worded.labelled(cells, arrangement.bin_name, log, layout)
    elif arrangement.groups:  # Each group names the bins again.
        keys = cells.identities()
        _, first, again = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        once = np.sort(first)
        part = replace(arrangement, places=arrangement.places[once])
        found = _from_cells(part, cells[once], layout, log, dense)
        found = replace(found, slots=found.slots[np.searchsorted(once, first)][again.ravel()])
    else:
        found = _from_cells(arrangement, cells, layout, log, dense)
    return worded.laid_out(found, layout)


def _from_cells(
    arrangement: Arrangement, cells: Cells, layout: Order | None, log: Log, dense: bool
) -> Bins:
    name, first = arrangement.bin_name, cells[:, 0]
    values = None if arrangement.groups else arrangement.cells
    one_more = values and not values.is_filled[:, -1].any()
    if cells.width == 1 and first.is_text.any() and first.is_filled.all():
        endless = first.matching(vocabulary.INFINITY)
        topped = endless[-1] or (endless.any() and name.casefold() == "le")
        if topped and first.is_text.sum() == 1 < len(first) and not one_more:
            return numeric.up_to(np.where(endless, np.inf, first.numbers), name, log)
        if layout or not _is_mistyped(first):
            return worded.labelled(first.texts(), name, log, layout)
    if not cells.is_number.all():
        column = cells[:, int(cells.is_number.all(axis=0).argmin())]
        bad = ~column.is_filled if 2 * column.is_text.sum() > len(column) else ~column.is_number
        series = Series(name, "", column, arrangement.along, arrangement.places)
        series.forbid(bad if bad.any() else ~column.is_number, "which places no bin")
    if cells.width == 2:
        return numeric.between(first.numbers, cells.numbers[:, 1], name, log)
    if one_more and len(first) > 1 and rises(first.numbers):
        log.notes.append(f"{quoted(name)} has one value more, so it holds the bins' edges.")
        return numeric.between(first.numbers[:-1], first.numbers[1:], name, log)
    densities = list(values.numbers) if values and dense else []
    return numeric.at_values(first.numbers, name, log, fill=not dense, densities=densities)


def _is_mistyped(cells: Cells) -> bool:
    """Whether these are numbers with a few words that place no bin, such as "about 5"."""
    if 2 * cells.is_number.sum() < len(cells):
        return False
    low, high = worded.label_ends(labels := cells.texts())[0].T
    strays = np.flatnonzero(cells.is_text & ~cells.matching(vocabulary.UNPLACED))
    return not np.any(low < high) and any(np.isnan(low[i]) or lead(labels[i]) for i in strays)
