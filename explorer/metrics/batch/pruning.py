"""The nearest histograms by EMD, solving only for candidates that lower bounds cannot rule out."""

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.batch.bounds import CLOSE, QUICK, Potentials, Shadows
from explorer.metrics.batch.job import Job
from explorer.metrics.batch.reduction import Reduction
from explorer.metrics.batch.rows import Rows
from explorer.metrics.families.minkowski import absolute_difference

MAX_BINS = 1024  # the bounds use the dense matrix of costs
# Room for rounding in a bound, as a share of the largest cost.
SLACK = 1e-9
BATCH = 24


class Search:
    """The candidates, ready for queries. The job's distance is `scale` times EMD."""

    def __init__(self, job: Job, candidates: Rows, scale: float, queries: int) -> None:
        ground = job.arguments["ground"]
        costs = ground.matrix() * scale
        self.job, self.candidates, self.slack = job, candidates, SLACK * costs.max()
        self.shadows, self.potentials = Shadows(ground, costs), Potentials(costs, ground.is_metric)
        self.proportions = candidates.dense() / candidates.totals()[:, None]
        self.cast = self.shadows.features(self.proportions)
        self.area = Reduction(absolute_difference, 1, queries * sum(s.size for s in self.cast))

    def nearest(self, queries: Rows, first: int, k: int) -> tuple[Indices, Floats]:
        """For queries numbered from `first`."""
        proportions = queries.dense() / queries.totals()[:, None]
        shadows = zip(self.shadows.features(proportions), self.cast, strict=True)
        rough = self.shadows.bound([self.area(ours, theirs) for ours, theirs in shadows])
        found = [
            self._one(queries.one(row), proportions[row], first + row, rough[row], k)
            for row in range(len(queries))
        ]
        return np.array([[i for _, i in f] for f in found]), np.array(found)[..., 0]

    def _one(
        self, query: Floats, proportions: Floats, row: int, rough: Floats, k: int
    ) -> list[tuple[float, int]]:
        """Each of three bounds, from rough to close, thins out and orders the next one's work."""
        best: list[tuple[float, int]] = []

        def limit() -> float:
            return best[-1][0] + self.slack if len(best) == k else np.inf

        def try_first(waiting: Indices, bounds: Floats, count: int) -> Indices:
            """Try so many with the lowest bounds, and return the others that could be near."""
            order = np.argsort(bounds)
            batch, rest = waiting[order[:count]], order[count:]
            close = self.potentials.bounds(proportions, self.proportions[batch], CLOSE)
            for bound, index in sorted(zip(close.tolist(), batch.tolist(), strict=True)):
                if bound <= limit():
                    value = self.job.one(query, self.candidates.one(index), row, index)
                    best[:] = sorted([*best, (value, index)])[:k]
            return waiting[rest[bounds[rest] <= limit()]]

        waiting = np.arange(len(rough))
        if self.job.other == "X":
            waiting = np.delete(waiting, row)
        waiting = try_first(waiting, rough[waiting], BATCH + k)
        quick = np.zeros(len(rough))
        quick[waiting] = self.potentials.bounds(proportions, self.proportions[waiting], QUICK)
        while (waiting := waiting[quick[waiting] <= limit()]).size:
            waiting = try_first(waiting, quick[waiting], 2 * BATCH)
        return best
