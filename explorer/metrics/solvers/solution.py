"""A solved problem. Only its work is known at once; the rest is worked out when asked for."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from explorer.metrics.arrays import Floats
from explorer.metrics.lazy import lazy
from explorer.metrics.solvers.network import Network
from explorer.metrics.solvers.plan import Plan
from explorer.metrics.solvers.problem import Moves, Problem, joined

Potentials = tuple[Floats, Floats]

# A move of less than this share of both of its bins is left over from rounding their masses.
DUST = 2.0**-44


@dataclass(frozen=True)
class Details:
    """How a method gets from its solve to each further result, in the problem's units."""

    problem: Problem
    moves: Callable[[], Moves]
    potentials: Callable[[], Potentials]
    network: Callable[[], Network]


#: What a method returns: the work, and a way to the details.
Outcome = tuple[float, Callable[[], Details]]


@dataclass(frozen=True, eq=False)
class Solution:
    """The least work, the method that found it and, on demand, its plan and network."""

    work: float
    solver: str
    _surplus: float
    _elaborate: Callable[[], Details]

    @lazy
    def _details(self) -> Details:
        return self._elaborate()

    @lazy
    def network(self) -> Network:
        """The network that was really solved, with its flows."""
        return self._details.network().in_mass(self._details.problem.exponent)

    @lazy
    def plan(self) -> Plan:
        """The flow from bin to bin, and the potentials that prove it optimal."""
        (u, v), surplus = self._details.potentials(), self._surplus
        # Totals that were taken for equal leave the potentials free to shift.
        shift = max(float(u.max()), 0.0) if surplus > 0 else -max(float(v.max()), 0.0)
        potentials = (u - shift, v + shift) if surplus else (u, v)
        return Plan(self._flow(), self.work, self.solver, potentials)

    def _flow(self) -> sparse.csr_array:
        problem = self._details.problem
        p, q = problem.p, problem.q
        sources, targets, units = self._details.moves()
        real = units > DUST * np.minimum(problem.give[sources], problem.take[targets])
        if problem.ground.space.has_zero_diagonal:
            real &= sources != targets
        moves = sources[real], targets[real], np.ldexp(units[real], problem.exponent)
        if problem.ground.space.has_zero_diagonal:
            stays = np.minimum(p, q)
            if not problem.ground.space.has_no_shortcuts:
                left = p - np.bincount(moves[0], moves[2], p.size)
                room = q - np.bincount(moves[1], moves[2], q.size)
                stays = np.minimum(left, room)
                stays[stays < DUST * np.maximum(p, q)] = 0
            bins = np.flatnonzero(stays)
            moves = joined(moves, (bins, bins, stays[bins]))
        return sparse.csr_array((moves[2], moves[:2]), shape=(p.size, q.size))
