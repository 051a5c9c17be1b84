"""Transport blurred by entropy, solved by POT's Sinkhorn iteration."""

import math

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.ground import Ground
from explorer.metrics.limits import require_at_most

MAX_PAIRS = 2**24  # 64 x 64 bins against as many
#: The share of the mass that a converged plan may put in a wrong bin.
TOLERANCE = 1e-8
#: Bins with a smaller share are left out: all of them together stay below the tolerance.
NEGLIGIBLE = 1e-16
MAX_ROUNDS = 100


def entropic_work(p: Floats, q: Floats, ground: Ground, blur: float) -> float:
    """The work of the plan between unit masses that minimises work - blur x max D x entropy."""
    sources, targets = np.flatnonzero(p > NEGLIGIBLE), np.flatnonzero(q > NEGLIGIBLE)
    require_at_most(sources.size * targets.size, MAX_PAIRS, "pairs of filled bins for Sinkhorn")
    p, q, costs = p[sources], q[targets], ground.between(sources[:, None], targets)
    if q.size > p.size:  # Newton's step solves for the columns, so they should be the fewer
        p, q, costs = q, p, costs.T
    # Halving the blur in stages keeps the exponentials in range, and starts each near its answer.
    halvings = max(0, math.ceil(math.log2(0.1 / blur)))
    exponents = costs / (ground.largest or 1.0) / (blur * 2**halvings)
    for _ in range(halvings):
        _balance(p, q, exponents)
        exponents *= 2
    return float(np.vdot(_balance(p, q, exponents), costs))


def _balance(p: Floats, q: Floats, exponents: Floats) -> Floats:
    """Shift the rows and columns of `exponents` until exp(-exponents) is a plan, and return it."""
    import ot

    # POT measures the error's Euclidean length. A round of it costs about one of Newton's steps.
    stopping = {"stopThr": TOLERANCE / math.sqrt(q.size), "numItermax": max(20, q.size // 8)}
    for _ in range(MAX_ROUNDS):
        plan, log = ot.sinkhorn(p, q, exponents, 1.0, log=True, warn=False, **stopping)
        exponents -= np.log(log["u"])[:, None]
        exponents -= np.log(log["v"])
        if np.abs(plan.sum(axis=0) - q).sum() <= TOLERANCE:
            return np.asarray(plan)
        step = _newton_step(p, q, plan)
        exponents -= step
        exponents += np.log(plan @ np.exp(step) / p)[:, None]  # or POT would undo the step
    raise UndefinedDistance("Sinkhorn's iteration did not converge. Raise the blur.")


def _newton_step(p: Floats, q: Floats, plan: Floats) -> Floats:
    """A change to the columns' log scales, of at most 2.

    Sinkhorn's iteration alone crawls where little mass has to cross between two groups of bins.
    """
    received, rows = plan.sum(axis=0), plan / np.sqrt(p)[:, None]
    damping = 1 + 0.01 * np.abs(q - received).sum()
    step = np.linalg.solve(np.diag(received * damping) - rows.T @ rows, q - received)
    return np.asarray(step * min(1.0, 2 / np.abs(step).max()))
