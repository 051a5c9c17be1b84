"""Exact optimal transport. The ground's structure picks the method; see docs/solvers.md."""

from dataclasses import replace

from explorer.metrics.ground import Ground, GroundLike, ground_for
from explorer.metrics.pair import Masses, Pair
from explorer.metrics.solvers.methods import METHODS, Method, quickest
from explorer.metrics.solvers.network import Network, Role
from explorer.metrics.solvers.plan import Plan
from explorer.metrics.solvers.pot import load_solver
from explorer.metrics.solvers.solution import Details, Solution

__all__ = [
    "METHODS",
    "Method",
    "Network",
    "Plan",
    "Role",
    "Solution",
    "best_plan",
    "least_work",
    "load_solver",
    "methods_for",
    "quickest",
    "solve",
    "transport",
]


def transport(
    p: Masses, q: Masses, ground: GroundLike | None = None, *, method: str | None = None
) -> Plan:
    """Move the smaller total at least cost, by the quickest method or the named one.

    >>> plan = transport([2, 0, 0], [0, 1, 3])
    >>> plan.work, plan.solver
    (3.0, 'chain')
    """
    pair = Pair.of(p, q)
    return solve(pair, ground_for(pair, ground), method).plan


def methods_for(pair: Pair, ground: Ground) -> list[Method]:
    """The exact methods that apply, from the most special to the most general.

    >>> [method.name for method in methods_for(Pair.of([1, 0], [0, 1]), Ground.categories(2))]
    ['thresholded', 'coarse-to-fine', 'dense']
    """
    return [method for method in METHODS.values() if method.applies(pair, ground)]


def solve(pair: Pair, ground: Ground, method: str | None = None) -> Solution:
    """Solve afresh by the named method or, with none, once for each pair and ground.

    >>> solution = solve(Pair.of([2, 1, 0], [0, 1, 2]), Ground.line(3), "dense")
    >>> solution.work, solution.network.flows
    (4.0, array([2.]))
    """
    if method is None:
        if ground not in pair.solved:
            pair.solved[ground] = _run(quickest(pair, ground), pair, ground)
        solution: Solution = pair.solved[ground]
        return solution
    if method not in METHODS or not METHODS[method].applies(pair, ground):
        names = ", ".join(each.name for each in methods_for(pair, ground))
        raise ValueError(f"The method {method!r} does not apply here. Choose from {names}.")
    return _run(METHODS[method], pair, ground)


def least_work(pair: Pair, ground: Ground) -> float:
    """The work of the best plan, without building that plan."""
    return solve(pair, ground).work


def best_plan(pair: Pair, ground: Ground) -> Plan:
    """The best plan, solved once for each pair and ground."""
    return solve(pair, ground).plan


def _run(method: Method, pair: Pair, ground: Ground) -> Solution:
    if pair.unscaled or pair.largest < 2.0**960:
        work, details = method.run(pair, ground)
        return Solution(work, method.name, pair.surplus, details)
    # Sums of such masses would overflow, so smaller ones are solved, and counted in larger units.
    work, details = method.run(Pair(pair.p / 2.0**64, pair.q / 2.0**64, pair.shapes), ground)

    def enlarged() -> Details:
        small = details()
        problem = replace(small.problem, p=pair.p, q=pair.q, exponent=small.problem.exponent + 64)
        return replace(small, problem=problem)

    return Solution(work * 2.0**64, method.name, pair.surplus, enlarged)
