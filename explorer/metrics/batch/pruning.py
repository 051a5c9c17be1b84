"""The nearest histograms by EMD, solving only for candidates that lower bounds cannot rule out."""

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.batch.bounds import Potentials, Shadows
from explorer.metrics.batch.job import Job
from explorer.metrics.batch.reduction import Reduction
from explorer.metrics.batch.rows import Rows
from explorer.metrics.families.minkowski import absolute_difference

MAX_BINS = 1024  # the bounds use the dense matrix of costs
# Room for rounding in a bound, as a share of the largest cost.
SLACK = 1e-9
FIRST_BATCH, LARGEST_BATCH = 32, 256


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
        waiting = np.argsort(rough)
        if self.job.other == "X":
            waiting = waiting[waiting != row]
        best: list[tuple[float, int]] = []
        size, limit = max(FIRST_BATCH, 2 * k), np.inf
        while waiting.size:
            batch, waiting, size = waiting[:size], waiting[size:], LARGEST_BATCH
            with np.errstate(all="ignore"):
                close = self.potentials.bounds(proportions, self.proportions[batch])
            for bound, index in sorted(zip(close.tolist(), batch.tolist(), strict=True)):
                if bound > limit:
                    break
                value = self.job.one(query, self.candidates.one(index), row, index)
                best = sorted([*best, (value, index)])[:k]
                limit = best[-1][0] + self.slack if len(best) == k else np.inf
            waiting = waiting[rough[waiting] <= limit]
        return best
