"""Raw samples, binned on edges that all of them share."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.data.histogram import Axis, Histogram
from explorer.metrics.arrays import Floats, as_floats, require_finite
from explorer.metrics.limits import MAX_BINS, require_at_most

#: From low to high. An end that is None is that of the samples.
Span = tuple[float | None, float | None]

#: By number of coordinates: the most unit bins for whole numbers, and the most automatic bins.
UNIT_BINS = {1: 1024, 2: 64}
AUTOMATIC_BINS = {1: 256, 2: 32}
#: Enough samples to estimate their quartiles.
QUARTILE_SAMPLES = 100_000
#: So many samples are counted at a time, which fit in the processor's cache.
BLOCK = 2**15


@dataclass(frozen=True)
class Binned:
    histograms: tuple[Histogram, ...]
    #: A sentence or two on the bins and on what was left out.
    how: str


def bin_samples(
    samples: Mapping[str, ArrayLike],
    bins: int | None = None,
    range: Span | None = None,
    background: float | None = None,
    axis_names: tuple[str, ...] = (),
) -> Binned:
    """A histogram for each named set of samples (flat, or N x 2), all on the same bins.

    With no `bins`, whole numbers get a bin each, and others the Freedman-Diaconis width.
    Samples equal to `background` or outside `range` are left out.

    >>> p, q = bin_samples({"P": [0, 1, 1], "Q": [3]}).histograms
    >>> p.masses, q.masses
    (array([1., 2., 0., 0.]), array([0., 0., 0., 1.]))
    """
    sets = {name: _checked(values, name, background) for name, values in samples.items()}
    if len(dimensions := {values.shape[1] for values in sets.values()}) != 1:
        raise ValueError("The sets of samples must be all 1-D or all 2-D.")
    (dimension,) = dimensions
    if bins is not None:
        if bins < 1 or bins != int(bins):
            raise ValueError(f"bins must be a whole number from 1, not {bins}.")
        require_at_most(min(bins, 2**63) ** dimension, MAX_BINS, "bins")
        require_at_most(bins**dimension * len(sets), 4 * MAX_BINS, "bins in all")
    names = axis_names or (("value",) if dimension == 1 else ("x", "y"))
    axes = tuple(
        _axis({key: each[:, index] for key, each in sets.items()}, bins, range, dimension, name)
        for index, name in enumerate(names)
    )
    histograms = tuple(
        Histogram(_counts(values, axes), "line" if dimension == 1 else "grid", axes, name)
        for name, values in sets.items()
    )
    spans = " by ".join(f"{a.bounds[0]:.6g} to {a.bounds[-1]:.6g}" for a in axes)
    how = f"Samples are counted in {' × '.join(f'{len(a):,}' for a in axes)} bins from {spans}."
    if background is not None:
        how += f" The value {background:g} is left out."
    if outside := sum(map(len, sets.values())) - sum(h.masses.sum() for h in histograms):
        how += f" Samples outside that range ({outside:,.0f}) are left out."
    return Binned(histograms, how)


def _checked(samples: ArrayLike, name: str, background: float | None) -> Floats:
    values = as_floats(samples, name)
    values = values.reshape(-1, 1) if values.ndim < 2 else values
    if values.ndim != 2 or values.shape[1] not in UNIT_BINS:
        raise ValueError(f"{name} must be flat or N x 2, not of shape {values.shape}.")
    if background is not None:
        values = values[(values != background).any(axis=1)]
    if not len(values):
        raise ValueError(
            f"{name} has no samples{' but the background' * (background is not None)}."
        )
    return values


def _axis(
    named: dict[str, Floats],
    bins: int | None,
    span: Span | None,
    dimension: int,
    name: str,
) -> Axis:
    sets = list(named.values())
    ends = np.array([(values.min(), values.max()) for values in sets])
    if not np.isfinite(ends).all():
        for key, values in named.items():
            require_finite(values, key, signed=True, place="sample")
    low, high = span or (None, None)
    low, high = (
        float(ends.min() if low is None else low),
        float(ends.max() if high is None else high),
    )
    if span and not -math.inf < low < high < math.inf:
        raise ValueError(
            f"The range must go from a number to a larger one, not {low:g} to {high:g}."
        )
    if high - low == math.inf:
        raise ValueError(f"Samples from {low:g} to {high:g} are too far apart to bin.")
    if bins is None and high - low < UNIT_BINS[dimension] and all(map(is_whole, sets)):
        first, last = math.ceil(low), math.floor(high)
        low, high, bins = first - 0.5, max(first, last) + 0.5, max(last - first + 1, 1)
    elif low == high:
        half = abs(low) / 2 or 0.5
        low, high, bins = low - half, high + half, bins or 1
    bins = int(bins or _automatic_bins(sets, high - low, dimension))
    edges = np.linspace(low, high, bins + 1)
    if np.diff(edges).min() < 2 * np.spacing(max(abs(low), abs(high))):
        raise ValueError(f"The range {low!r} to {high!r} is too narrow for {bins:,} bins.")
    return axis_between(edges, name)


def axis_between(edges: Floats, name: str, labels: tuple[str, ...] = ()) -> Axis:
    """Bins with these edges, each placed at its middle."""
    return Axis(np.add(edges[:-1] / 2, edges[1:] / 2), name, labels, edges)


def rises(values: NDArray[Any]) -> bool:
    """Whether each value is above the one before."""
    return bool(np.all(values[1:] > values[:-1]))


def is_whole(values: Floats) -> bool:
    """Whether all are whole numbers. The first few usually tell."""
    return all(np.array_equal(part, np.rint(part)) for part in (values[:64], values))


def _automatic_bins(sets: list[Floats], span: float, dimension: int) -> int:
    """Freedman and Diaconis's rule for the smallest set, and no fewer bins than Sturges's."""
    count = min(map(len, sets))
    stride = sum(map(len, sets)) // QUARTILE_SAMPLES + 1
    lower, upper = np.percentile(np.concatenate([s[::stride] for s in sets]), [25, 75]).tolist()
    width = 2 * (upper - lower) / count ** (1 / (2 + dimension))
    wanted = max(span / width if width else 0, math.log2(count) + 1, 8)
    return math.ceil(min(wanted, AUTOMATIC_BINS[dimension]))


def _counts(values: Floats, axes: tuple[Axis, ...]) -> Floats:
    if len(axes) > 1:
        return np.histogramdd(values, [axis.bounds for axis in axes])[0]
    edges, bins = axes[0].bounds, len(axes[0])
    closed = np.append(edges[:-1], np.nextafter(edges[-1], math.inf))  # The last bin has both ends.
    counts, step = np.zeros(bins + 2), max(BLOCK, 4 * bins)
    for start in range(0, len(values), step):
        # Equal bins need no search: a sample lies on one side or the other of its nearest edge.
        block = values[start : start + step, 0]
        with np.errstate(over="ignore"):
            places = (block - edges[0]) / ((edges[-1] - edges[0]) / bins)
        nearest = np.rint(places, out=places).clip(0, bins, out=places).astype(np.intp)
        nearest += block >= closed.take(nearest)
        counts += np.bincount(nearest, minlength=bins + 2)
    return counts[1:-1]
