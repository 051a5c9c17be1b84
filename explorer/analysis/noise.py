"""Is a difference more than sampling noise? Each distance against resamples of the pooled data."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.analysis.many_pairs import PairSource, measure_pairs
from explorer.analysis.readings import Reading, measure
from explorer.analysis.tracing import chosen
from explorer.data import Scenario
from explorer.metrics import Distance
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.limits import require_at_most
from explorer.metrics.progress import Progress

MAX_DRAWS = 100_000
MAX_SAMPLE_SIZE = 10**15
# NumPy deals out fewer items than this without replacement.
MAX_DEALT = 10**9
# Values that differ by less than this share of the largest are equal but for rounding.
TIE = 1e-10


@dataclass(frozen=True, eq=False)
class NoiseTest:
    """One distance as observed, and in each draw in which P and Q share one source."""

    distance: Distance
    observed: float
    draws: Floats
    note: str = ""

    @property
    def exceedances(self) -> int:
        """The draws that are at least as far apart as P and Q, or that have no value."""
        values = np.append(self.draws, self.observed) * (-1 if self.distance.is_similarity else 1)
        rounding = TIE * np.abs(values[np.isfinite(values)]).max(initial=0)
        return int(np.count_nonzero(~(values[:-1] < values[-1] - rounding)))

    @property
    def p_value(self) -> float:
        """(1 + exceedances) / (1 + draws); NaN if the distance between P and Q has no value."""
        if math.isnan(self.observed):
            return math.nan
        return (1 + self.exceedances) / (1 + self.draws.size)


def sample_sizes(scenario: Scenario) -> tuple[int, int] | None:
    """The totals of P and Q if both hold counts, and otherwise None.

    >>> sample_sizes(Scenario.of([3, 1], [2, 5])), sample_sizes(Scenario.of([0.5, 0.5], [1, 0]))
    ((4, 7), None)
    """
    p, q = scenario.given.p, scenario.given.q
    if all(
        1 <= h.max() <= MAX_SAMPLE_SIZE / h.size and np.array_equal(h, h.round()) for h in (p, q)
    ):
        return int(p.sum()), int(q.sum())
    return None


def noise_test(
    scenario: Scenario,
    distances: Iterable[str] | None = None,
    *,
    sizes: tuple[int, int] | None = None,
    draws: int = 999,
    seed: int = 0,
    progress: Progress | None = None,
) -> dict[str, NoiseTest]:
    """By name, each distance against its values in `draws` pairs of samples from one source.

    `sizes` are the numbers of independent observations behind P and Q; counts give their own.
    Counts are pooled and dealt out again, which is an exact permutation test. Where the sizes do
    not make whole counts, both samples are drawn from the pooled shape, with replacement.

    >>> noise_test(Scenario.of([30, 10], [10, 30]), ["emd"], draws=99)["emd"].p_value
    0.01
    """
    if scenario.p.layout == "color_image":
        raise ValueError("Here each bin is one pixel, so there are no counts to resample.")
    scenario.given.scaled  # noqa: B018  (raises if one is all zeros)
    sizes = sample_sizes(scenario) if sizes is None else sizes
    if sizes is None:
        raise ValueError("These masses are not counts, so give the two sample sizes as `sizes`.")
    if len(sizes) != 2 or not all(each >= 1 and each % 1 == 0 for each in (*sizes, draws)):
        raise ValueError("The two sample sizes and the draws must be whole numbers from 1.")
    require_at_most(max(sizes), MAX_SAMPLE_SIZE, "observations in a sample")
    require_at_most(draws, MAX_DRAWS, "draws")
    observed = measure(scenario, chosen(scenario, distances))
    names = [reading.distance.name for reading in observed if not math.isnan(reading.value)]
    deal = _dealer(scenario, int(sizes[0]), int(sizes[1]), np.random.default_rng(seed))
    values = measure_pairs(scenario, names, int(draws), deal, scenario.given.filled, progress)
    null, none = dict(zip(names, values, strict=True)), np.full(int(draws), np.nan)
    return {r.distance.name: _test(r, null.get(r.distance.name, none)) for r in observed}


def _test(observed: Reading, draws: Floats) -> NoiseTest:
    note = "" if math.isfinite(observed.value) else observed.note
    if (undefined := int(np.isnan(draws).sum())) and not math.isnan(observed.value):
        note += f" {undefined:,} draws have no value, and count as at least as far apart."
    return NoiseTest(observed.distance, observed.value, draws, note.strip())


def _dealer(
    scenario: Scenario, p_size: int, q_size: int, random: np.random.Generator
) -> PairSource:
    """A source of pairs from the pooled data, on the filled bins, with the totals of P and Q."""
    given, filled = scenario.given, scenario.given.filled
    counts = np.array([given.scaled.p[filled] * p_size, given.scaled.q[filled] * q_size])
    is_whole = np.allclose(counts, counts.round(), rtol=1e-12, atol=1e-9)
    pool = counts.sum(axis=0)
    items = pool.round().astype(np.int64)

    def deal(draws: Indices) -> tuple[Floats, Floats]:
        if is_whole and p_size + q_size < MAX_DEALT:
            p = random.multivariate_hypergeometric(items, p_size, draws.size)
            q = items - p
        else:
            both = random.multinomial([p_size, q_size], pool / pool.sum(), (draws.size, 2))
            p, q = both[:, 0], both[:, 1]
        return p * (given.p.sum() / p_size), q * (given.q.sum() / q_size)

    return deal
