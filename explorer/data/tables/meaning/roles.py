"""What each column of a table is for: an index, the bins, values, groups, or remarks."""

import numpy as np

from explorer.data.samples import is_whole, rises
from explorer.data.tables import vocabulary
from explorer.data.tables.choices import NO_COLUMN, Choices, Log, listed, quoted
from explorer.data.tables.meaning.columns import Columns
from explorer.data.tables.sheets.blocks import too_many_cells
from explorer.metrics.arrays import Floats


def find_bins(columns: Columns, choices: Choices, log: Log) -> list[int]:
    """The column that describes the bins, or the two with their low and high ends, or none."""
    if choices.positions is not None:
        return columns.one(choices.positions)
    header, wanted = columns.table.header, set(columns.chosen(choices.columns))
    free = [c for c in columns.numeric if c not in wanted]
    if len(columns.numeric) > 2 and (ends := _low_and_high(columns, free)):
        return ends
    # After a column named as the bins, "<1%" among numbers is a bad value and no interval.
    after = next((c for c in free if columns.named(c, vocabulary.POSITION)), len(header))
    placed = [c for c in columns.placed if c <= after or c not in columns.numeric]
    if placed := [c for c in placed if c not in wanted and set(columns.numeric) - {c}]:
        return placed[:1]
    names = [c for c in columns.text if c not in wanted and _all_differ(columns, c)]
    numeric = _positions(columns, free, names, log) if len(columns.numeric) > 1 else []
    return numeric or (names[:1] if columns.numeric else [])


def _positions(columns: Columns, free: list[int], names: list[int], log: Log) -> list[int]:
    """A column of numbers that places the bins: by its name, by the others', or by its steps."""
    header, counts = columns.table.header, (vocabulary.COUNTS, vocabulary.DENSITY)
    values = *counts, vocabulary.PAIR, vocabulary.SAMPLES, vocabulary.CUMULATIVE
    free = [c for c in free if not columns.named(c, *values)]
    named = [c for c in free if columns.named(c, vocabulary.POSITION)]
    named.sort(key=lambda c: not columns.named(c, vocabulary.CENTRE))
    if named and (header[named[0]].casefold() != "x" or _all_differ(columns, named[0])):
        return named[:1]
    free = [c for c in sorted({*free} & {*columns.measured}) if not _is_share(columns, c)]
    if any(map(vocabulary.PAIR.fullmatch, header)) and free[:1] == columns.numeric[:1]:
        return free[:1]
    if free and (counted := [c for c in columns.numeric if columns.named(c, *counts)]):
        return _beside_counts(columns, free, counted[0], log)
    return [] if names and names[0] < columns.numeric[0] else _stepping(columns, free, log)


def _low_and_high(columns: Columns, free: list[int]) -> list[int]:
    numbers = columns.table.cells.numbers
    lows = [c for c in free if columns.named(c, vocabulary.LOW)]
    highs = [c for c in free if columns.named(c, vocabulary.HIGH) and c not in lows[:1]]
    if lows and highs:
        low, high = numbers[:, lows[0]], numbers[:, highs[0]]
        if 2 * np.count_nonzero(low < high) > len(low):
            return [lows[0], highs[0]]
    if len(free) > 1 and len(numbers) > 2:
        low, high = numbers[:, free[0]], numbers[:, free[1]]
        if np.all(low < high) and np.array_equal(low[1:], high[:-1]):
            return free[:2]
    return []


def _beside_counts(columns: Columns, free: list[int], counts: int, log: Log) -> list[int]:
    """Next to a column of counts, bins may come in any order."""
    if steady := [column for column in free if _is_steady(columns.numbers(column))]:
        return steady[:1]
    first = free[0]
    if first > counts and not rises(columns.numbers(first)):
        if names := [column for column in columns.text if _all_differ(columns, column)]:
            return names[:1]
        _doubt_positions(columns, first, log)
    return [first]


def _stepping(columns: Columns, free: list[int], log: Log) -> list[int]:
    """The first or last column, if it goes up or down as positions do."""
    first, last = columns.numeric[0], columns.numeric[-1]
    shortest = min(len(columns.numbers(column)) for column in columns.numeric)
    for column in sorted({first, last} & set(free)):
        values = columns.numbers(column)
        edges = len(values) == shortest + 1 > 2 and rises(values)
        if edges or (len(values) > (2 if column == first else 4) and _is_steady(values)):
            return [column]
    if shortest < 2 or first not in free or not rises(values := columns.numbers(first)):
        return []
    if len(values) < 8 or not is_whole(columns.numbers(columns.numeric[1])):
        _doubt_positions(columns, first, log)
    return [first]


def _doubt_positions(columns: Columns, column: int, log: Log) -> None:
    name = columns.names[column]
    why = f"{quoted(name)} may hold the bins' positions, or values of its own."
    log.doubt(why, "positions", [name, NO_COLUMN])


def value_columns(columns: Columns, bins: list[int], choices: Choices, log: Log) -> list[int]:
    """The columns that are histograms or sets of samples."""
    if choices.columns:
        return columns.chosen(choices.columns)
    header, numbers = columns.table.header, columns.table.cells.numbers
    label = columns.one(choices.label)
    values = [c for c in columns.measured if c not in bins + label]
    values = values or [c for c in columns.numeric if columns.named(c, vocabulary.CUMULATIVE)]
    if any(header) and not any(header[columns.numeric[-1] :]):
        line = columns.table.lines[columns.table.cells.is_number[:, columns.numeric[-1]].argmax()]
        raise too_many_cells(line)
    if len(bins) == 2:
        low, high = numbers[:, bins[0]], numbers[:, bins[1]]
        # A column that stays inside the bins is their centres, if anything else can be the masses.
        values = [
            c
            for c in values
            if np.any((numbers[:, c] <= low) | (numbers[:, c] >= high))
            or columns.named(c, vocabulary.COUNTS, vocabulary.PAIR)
        ] or [c for c in values if not columns.named(c, vocabulary.POSITION)]
    if bins:
        values = [c for c in values if not columns.named(c, vocabulary.POSITION)] or values
    values = [c for c in values if not _is_share(columns, c)] or values
    if left := [columns.names[c] for c in sorted({*columns.numeric} - {*values, *bins, *label})]:
        log.notes.append(f"Columns left out: {listed(left)}.")
    return values


def group_column(columns: Columns, bins: list[int], choices: Choices) -> int | None:
    """In a long table, the column that says which histogram each row belongs to."""
    if choices.label is not None:
        return next(iter(columns.one(choices.label)), None)
    cells = columns.table.cells
    # Beside bins that never repeat, repeating words are remarks, unless headed as groups.
    complete = bool(bins) and _all_differ(columns, bins[0])
    for column in columns.text:
        if column in bins or (complete and not columns.named(column, vocabulary.LABEL)):
            continue
        if 1 < len(np.unique(cells[:, column].identities())) <= len(cells) / 2:
            return column
    return None


def _is_share(columns: Columns, column: int) -> bool:
    """Whether a column such as "percent" only restates a column of counts."""
    return columns.named(column, vocabulary.SHARE) and any(
        vocabulary.COUNTS.fullmatch(name) and not vocabulary.SHARE.fullmatch(name)
        for name in columns.table.header
    )


def _all_differ(columns: Columns, column: int) -> bool:
    cells = columns.table.cells[:, column]
    if column in columns.text:
        return len(np.unique(cells.identities())) == len(cells)
    values = columns.numbers(column)
    return rises(values) or len(np.unique(values)) == len(values)


def _is_steady(values: Floats) -> bool:
    """Whether the steps are even up to rounding, or change slowly as on a logarithmic scale."""
    steps = np.diff(values)
    ratios = steps[1:] / steps[:-1]
    slow = len(values) > 5 and steps[0] > 0 and np.ptp(ratios) < 0.1
    return len(values) > 2 and bool(slow or np.all(np.abs(ratios - 1) < 0.05))
