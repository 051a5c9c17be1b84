"""The answer to a transport problem."""

from dataclasses import dataclass

from scipy import sparse

from explorer.metrics.arrays import Floats


@dataclass(frozen=True, eq=False)
class Plan:
    """A cheapest way to move the smaller total, with the proof that none is cheaper.

    The potentials (u, v) satisfy u[i] + v[j] <= D[i, j] and u @ p + v @ q == work. If one
    histogram is heavier, its potentials are at most 0.
    """

    #: Mass from P's bin (row) to Q's bin (column), mass that stays included.
    flow: sparse.csr_array
    work: float
    solver: str
    potentials: tuple[Floats, Floats]
