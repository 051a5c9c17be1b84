"""Time and peak memory at one size and at ten times as many bins."""

import math
import tracemalloc
from functools import partial

import numpy as np

from benchmarks.timing import best_time
from explorer import analysis, data, metrics, plots
from explorer.data import Scenario, saving
from explorer.data.histogram import Histogram

CUT = {"cutoff": "threshold", "threshold": 3}


def scenario(bins, layout, **settings):
    shape = (math.isqrt(bins),) * 2 if layout == "grid" else (bins,)
    masses = np.random.default_rng(0).random((2, *shape))
    return Scenario.of(*(Histogram.of(each, layout) for each in masses), **settings)


def afresh(function, layout, **settings):
    """A case that calls `function` on a new scenario each time, so that nothing is reused."""

    def prepare(bins):
        start = scenario(bins, layout, **settings)
        return lambda: function(Scenario(start.p, start.q, start.settings))

    return prepare


def table_of_counts(bins):
    return partial(data.read, "bin,count\n" + "".join(f"{i},{i % 9}\n" for i in range(bins)))


def many_rows(bins):
    return partial(
        metrics.pairwise, np.random.default_rng(0).random((300, bins)), None, "hellinger"
    )


CASES = {
    "the table, line": (100_000, afresh(analysis.measure, "line")),
    "the table, line with a threshold": (100_000, afresh(analysis.measure, "line", **CUT)),
    "the table, circle": (100_000, afresh(analysis.measure, "circle")),
    "the table, grid with a threshold": (6554, afresh(analysis.measure, "grid", **CUT)),
    "the table, grid": (1024, afresh(analysis.measure, "grid")),
    "flow picture, line": (100_000, afresh(plots.plan_flow, "line")),
    "flow picture, grid with a threshold": (1639, afresh(plots.plan_flow, "grid", **CUT)),
    "matrices, grid with a threshold": (6554, afresh(plots.matrices, "grid", **CUT)),
    "save and reopen": (100_000, afresh(lambda s: saving.from_json(saving.to_json(s)), "line")),
    "read a table": (100_000, table_of_counts),
    "pairwise, 300 rows": (1000, many_rows),
}


def run(options):
    for name, (bins, prepare) in CASES.items():
        (small, small_peak), (large, large_peak) = (cost(prepare(n)) for n in (bins, 10 * bins))
        print(
            f"{name:<38}{bins:>8,} bins {small * 1e3:7.1f} ms {small_peak / 1e6:6.1f} MB; tenfold "
            f"{large * 1e3:8.1f} ms {large_peak / 1e6:6.1f} MB",
            flush=True,
        )


def cost(call):
    """Seconds, and the peak of what Python and NumPy allocate."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return best_time(call)[0], peak
