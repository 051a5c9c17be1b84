"""The exact methods raced against each other, and the approximations held against exact EMD."""

import math
import time
from dataclasses import dataclass

import numpy as np

from explorer.analysis.progress import counted
from explorer.analysis.readings import measure
from explorer.data import Scenario
from explorer.data.editing import shifted
from explorer.data.histogram import SPATIAL
from explorer.metrics import CATALOGUE, Distance, Family, TooLarge
from explorer.metrics.arrays import Floats
from explorer.metrics.limits import require_at_most
from explorer.metrics.progress import Progress
from explorer.metrics.solvers import Method, methods_for, quickest, solve

#: Past this, the general methods would keep a visitor waiting for minutes.
MAX_RACED_BINS = 4096


@dataclass(frozen=True)
class Lap:
    """One method's run. `seconds` and `work` are NaN if it did not run, and `note` says why."""

    method: Method
    is_default: bool
    seconds: float = math.nan
    work: float = math.nan
    arcs: int = 0
    note: str = ""


@dataclass(frozen=True, eq=False)
class Trial:
    """An approximation beside exact EMD, on the pairs where it has a value."""

    distance: Distance
    exact: Floats
    values: Floats
    #: Why it has none, if it has none.
    note: str = ""

    @property
    def agreement(self) -> float:
        """Of every two pairs, the share that it puts in the same order as EMD does."""
        ours, exact = (np.sign(x[:, None] - x) for x in (self.values, self.exact))
        ours = -ours if self.distance.is_similarity else ours
        return float(np.mean((ours == exact)[exact != 0])) if exact.any() else math.nan

    @property
    def factor(self) -> float:
        """The median of its ratio to EMD; NaN for a similarity."""
        apart = self.exact > 0
        if self.distance.is_similarity or not apart.any():
            return math.nan
        return float(np.median(self.values[apart] / self.exact[apart]))

    @property
    def error(self) -> float:
        """The median relative error that is left after dividing by `factor`."""
        if not self.factor > 0:
            return math.nan
        apart = self.exact > 0
        return float(np.median(np.abs(self.values[apart] / self.exact[apart] / self.factor - 1)))


def race(scenario: Scenario, progress: Progress | None = None) -> list[Lap]:
    """Time every exact method that applies, in processor time.

    >>> [(lap.method.name, lap.work) for lap in race(Scenario.of([1, 0, 0], [0, 0, 1]))][:2]
    [('line', 2.0), ('chain', 2.0)]
    """
    methods = methods_for(scenario.pair, scenario.ground)
    default = quickest(scenario.pair, scenario.ground)
    laps = []
    for method in counted(methods, progress):
        try:
            if method is not default:
                require_at_most(scenario.p.size, MAX_RACED_BINS, "bins in a race")
            laps.append(_lap(scenario, method, method is default))
        except TooLarge as cause:
            laps.append(Lap(method, method is default, note=str(cause)))
    return laps


def all_agree(laps: list[Lap]) -> bool:
    """Whether the methods that ran found the same work, to nine digits."""
    works = [lap.work for lap in laps if not lap.note]
    return all(math.isclose(work, works[0], rel_tol=1e-9) for work in works)


def try_approximations(
    scenario: Scenario,
    pairs: int = 40,
    seed: int = 0,
    progress: Progress | None = None,
) -> list[Trial]:
    """Every approximation on P against Q, and against shifted blends of P and Q."""
    require_at_most(scenario.p.size, MAX_RACED_BINS, "bins in a trial of the approximations")
    records = [each for each in CATALOGUE.values() if each.family is Family.APPROXIMATION]
    scenario, rng, rows = scenario.changed(unit_mass=True), np.random.default_rng(seed), []
    for done in counted(range(pairs), progress):
        variant = scenario.with_masses(q=_blend(scenario, rng)) if done else scenario
        exact = solve(variant.pair, variant.ground).work
        rows.append((exact, measure(variant, [record.name for record in records])))
    works, trials = np.array([exact for exact, _ in rows]), []
    for index, record in enumerate(records):
        values = np.array([readings[index].value for _, readings in rows])
        known = np.isfinite(values)
        note = "" if known.any() else rows[0][1][index].note
        trials.append(Trial(record, works[known], values[known], note))
    return trials


def _lap(scenario: Scenario, method: Method, is_default: bool) -> Lap:
    times: list[float] = []
    # A first run may load or compile code, so it stands alone only if it was long.
    while sum(times) < (5.0 if len(times) < 2 else 0.02) and len(times) < 20:
        start = time.thread_time()
        solution = solve(scenario.pair, scenario.ground, method.name)
        times.append(time.thread_time() - start)
    return Lap(method, is_default, min(times), solution.work, solution.network.tails.size)


def _blend(scenario: Scenario, rng: np.random.Generator) -> Floats:
    p, q = (masses.reshape(scenario.p.shape) for masses in (scenario.pair.p, scenario.pair.q))
    moved = scenario.q.with_masses(q if rng.random() < 0.5 else p)
    if moved.layout in SPATIAL:
        for axis, length in enumerate(moved.shape):
            steps = int(rng.integers(-(length // 3), length // 3 + 1))
            moved = shifted(moved, steps, axis, wraps=moved.layout == "circle")
    shares = rng.dirichlet([0.5, 0.5, 1.0])
    return np.asarray(shares[0] * p + shares[1] * q + shares[2] * moved.masses)
