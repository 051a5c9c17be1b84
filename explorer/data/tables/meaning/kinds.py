"""Counts, densities or raw samples: the commonest mix-up, so a close call is a doubt."""

import re
from collections.abc import Sequence

import numpy as np

from explorer.data.samples import is_whole, rises
from explorer.data.tables import vocabulary
from explorer.data.tables.bins.numeric import Bins
from explorer.data.tables.choices import NO_COLUMN, Choices, Kind, Log, quoted
from explorer.data.tables.meaning.columns import Columns
from explorer.data.tables.meaning.series import Arrangement
from explorer.metrics.arrays import Floats

#: Below the first, values are too few to have a look; from the last, too many for noisy counts.
SHORT, LONG, VERY_LONG = 30, 100, 1000
VALUES_SAMPLED = 2**20


def bare_kind(names: Sequence[str], series: Sequence[Floats], log: Log) -> Kind:
    """What columns of numbers are when nothing describes their bins."""
    if said := _named_kind(names):
        return said
    series = [values[:VALUES_SAMPLED] for values in series if len(values)]
    lengths = [len(values) for values in series]
    if not series:
        return "counts"
    if any(values.min() < 0 for values in series):
        if max(lengths) < SHORT and sum(np.count_nonzero(v < 0) for v in series) == 1:
            log.doubt("One value is negative, which only a sample can be.", "kind", ["samples"])
        return "samples"
    if max(lengths) - min(lengths) > max(1, max(lengths) // 10) and all(map(np.all, series)):
        return "samples"
    if all(map(_sums_to_one, series)) or all(map(_has_a_shape, series)):
        return "counts"
    length, whole = max(lengths), all(map(is_whole, series))
    if _all(vocabulary.PAIR, names) and (whole or length < SHORT):
        return "counts"
    if length < SHORT and whole and any(_has_empty_bins(values) for values in series):
        return "counts"
    # Measurements are seldom exactly 0, as the masses of empty bins are.
    measured = not whole and all(np.mean(values == 0) < 0.02 for values in series)
    named = all(names) and not _all(vocabulary.PAIR, names)
    if (measured and length >= (SHORT if named else LONG)) or (named and length >= VERY_LONG):
        return "samples"
    what = quoted(names[0]) if names[0] else "The numbers"
    why = f"{what} may be counts, one for each bin, or raw samples that are still to be binned."
    log.doubt(why, "kind", ["counts", "samples"])
    return "samples" if any(names) or length >= VERY_LONG else "counts"


def binned_kind(arrangement: Arrangement, bins: Bins, log: Log) -> Kind:
    """What values on known bins are."""
    names, series = arrangement.sampled()
    said, prometheus = _named_kind(names), bins.axis.name.casefold() == "le"
    if (bins.buckets or prometheus) and said in (None, "counts") and _never_fall(arrangement, bins):
        if not prometheus:
            why = "The values never fall, so each bucket may include those before it."
            log.doubt(why, "kind", ["cumulative", "counts"])
        return "cumulative"
    if said in ("counts", "density", "cumulative"):
        return said
    edges = None if bins.axis.labels else bins.axis.edges
    widths = None if edges is None else np.diff(edges).take(bins.slots, mode="clip")
    if widths is None or np.allclose(widths, widths[0], 1e-3, 0) or all(map(is_whole, series)):
        return "counts"
    if all(map(_sums_to_one, series)):
        return "counts"
    if all(len(values) == len(widths) and _sums_to_one(values * widths) for values in series):
        return "density"
    why = "The bins differ in width, so it matters whether the values are masses or densities."
    log.doubt(why, "kind", ["counts", "density"])
    return "counts"


def unbinned_kind(columns: Columns, found: Arrangement, choices: Choices, log: Log) -> Kind | None:
    """Whether columns that seem to have bins beside them hold points or samples after all."""
    if choices.positions not in (None, NO_COLUMN) or not found.names:
        return None
    plane = [columns.table.header[c].casefold() for c in columns.numeric[:3]] == ["x", "y"]
    if plane and not choices.columns:
        x = columns.numbers(columns.numeric[0])
        if not (rises(x) or rises(-x)):
            if len(x) < SHORT:
                why = "may be points in a plane, or two sets of samples, or bins and counts."
                log.doubt(f'"x" and "y" {why}', "kind", ["points", "samples", "counts"])
            return "points"
    if len(found.positions) != 1 or columns.named(side := found.positions[0], vocabulary.POSITION):
        return None
    names, series = found.sampled()
    if _named_kind(names) or _all(vocabulary.PAIR, names):
        likely = _named_kind(names) == "samples"
    else:
        likely = columns.named(side, vocabulary.INDIVIDUAL) or all(map(_is_noise, series))
    if not likely or side in columns.placed:
        return None
    why = f"The values may be masses on the bins in {quoted(columns.names[side])}, or raw samples."
    log.doubt(why, "kind", ["counts", "samples"])
    return "samples"


def _named_kind(names: Sequence[str]) -> Kind | None:
    if _all(vocabulary.CUMULATIVE, names):
        return "cumulative"
    if _all(vocabulary.DENSITY, names):
        return "density"
    if _all(vocabulary.COUNTS, names):
        return "counts"
    return "samples" if _all(vocabulary.SAMPLES, names) else None


def _all(pattern: re.Pattern[str], names: Sequence[str]) -> bool:
    return all(map(pattern.fullmatch, names))


def _never_fall(arrangement: Arrangement, bins: Bins) -> bool:
    numbers = arrangement.cells.numbers
    return not any(
        np.any(np.diff(numbers[:, entries][:, np.argsort(bins.slots[entries])]) < 0)
        for entries in arrangement.entries
    )


def _sums_to_one(values: Floats) -> bool:
    """To 1 or to 100 per cent, but for rounding."""
    total = values.sum()
    return bool(abs(total - 1) < 0.002 or (abs(total - 100) < 0.2 and not is_whole(values)))


def _has_empty_bins(values: Floats) -> bool:
    return bool(values.min() == 0 and np.any(values[1:] <= values[:-1]))


def _has_a_shape(values: Floats) -> bool:
    """Whether neighbours are alike and the values fall to about 0, as samples' seldom do."""
    if len(values) < 8 or values.min() > 0.05 * values.max() or np.all(values[1:] >= values[:-1]):
        return False
    return _smoothness(values) > max(0.5, 2 / len(values) ** 0.5)


def _is_noise(values: Floats) -> bool:
    fractions = len(values) >= SHORT and not (is_whole(values) or _sums_to_one(values))
    return fractions and _smoothness(values) < 0.3


def _smoothness(values: Floats) -> float:
    """The correlation of each value with the next, which is near 0 for independent samples."""
    centred = values - values.mean()
    return float(centred[1:] @ centred[:-1] / (centred @ centred))
