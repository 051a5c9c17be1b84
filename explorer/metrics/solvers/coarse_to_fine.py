"""Any ground on a few arcs a bin, found from a coarser problem and proved by pricing the rest.

If no arc that was left out has a negative price, the potentials show that the plan is optimal.
Otherwise the cheapest of those arcs join the network, and the simplex goes on from where it was.
"""

import numpy as np
from scipy import sparse

from explorer.metrics.arrays import Indices
from explorer.metrics.ground import Ground
from explorer.metrics.pair import Pair
from explorer.metrics.solvers.dense import nothing_to_move
from explorer.metrics.solvers.pricing import Cheapest, Prices
from explorer.metrics.solvers.problem import Problem
from explorer.metrics.solvers.solution import Outcome
from explorer.metrics.solvers.thresholded import HubSolve

ARCS_PER_BIN = 6
MOST_INHERITED = 64  # arcs a bin
COARSEST_BINS = 128


def solve(pair: Pair, ground: Ground) -> Outcome:
    problem = Problem.of(pair, ground)
    solved = _solve(problem, 0, False)
    return solved.outcome() if solved else nothing_to_move(problem)


def _solve(problem: Problem, level: int, large: bool) -> HubSolve | None:
    ground, sources, sinks = problem.ground, problem.sources, problem.sinks
    if not problem.pairs:
        return None
    prices = Prices(ground, sources, sinks, large)
    u, v, arcs = np.zeros(sources.size), np.zeros(sinks.size), sources[:0]
    if min(sources.size, sinks.size) > COARSEST_BINS:
        cells = ground.space.cells(level + 1)
        if coarse := _solve(_coarsened(problem, cells), level + 1, prices.large):
            u = Prices(ground, sources, coarse.problem.sinks, prices.large).highest_u(
                coarse.potentials[1]
            )
            v = prices.highest_v(u)
            arcs = _inherited(coarse, cells[0][sources], cells[1][sinks])
    cheapest = prices.cheapest(u, v, ARCS_PER_BIN)
    while True:
        arcs = _with_cheapest(arcs, *cheapest)
        tails, heads = np.divmod(arcs, sinks.size)
        costs = ground.between(sources[tails], sinks[heads])
        solved = HubSolve.of(problem, (tails, heads + u.size, costs), u, v)
        u, v = solved.potentials
        # How far the arcs of the network miss their prices shows the rounding in the potentials.
        noise = -(costs - u[tails] - v[heads]).min(initial=0.0) + 2.0**-46 * np.ptp(
            solved.optimum.heights
        )
        cheapest = prices.cheapest(u, v, ARCS_PER_BIN)
        if cheapest[0].prices.min() >= -4 * noise:
            return solved


def _coarsened(problem: Problem, cells: tuple[Indices, Indices]) -> Problem:
    """With the mass of each cell in the bin that stands for it."""
    p = np.bincount(cells[0], problem.give, problem.give.size).astype(np.float64)
    q = np.bincount(cells[1], problem.take, problem.take.size).astype(np.float64)
    return Problem.of(Pair(p, q, problem.ground.space.shapes), problem.ground)


def _inherited(coarse: HubSolve, source_cells: Indices, sink_cells: Indices) -> Indices:
    """The arcs within a cell, and between cells that trade in the coarse plan."""
    rows, columns = coarse.problem.ground.space.sizes
    first, second, _ = coarse.moves()
    trade = sparse.csr_array((np.ones(first.size), (first, second)), (rows, columns))
    trade += sparse.eye_array(rows, columns)
    givers, takers = _members(source_cells, rows), _members(sink_cells, columns)
    if givers.sum(axis=0) @ trade @ takers.sum(axis=0) > MOST_INHERITED * (givers.nnz + takers.nnz):
        return source_cells[:0]  # in many dimensions, cells are too large to be a guide
    tails, heads = (givers @ trade @ takers.T).nonzero()
    return np.asarray(tails.astype(np.intp) * sink_cells.size + heads)


def _members(cells: Indices, bins: int) -> sparse.csr_array:
    return sparse.csr_array(
        (np.ones(cells.size), cells, np.arange(cells.size + 1)), (cells.size, bins)
    )


def _with_cheapest(arcs: Indices, out: Cheapest, into: Cheapest) -> Indices:
    """Arcs are numbered as the entries of a matrix."""
    rows, columns = len(out.partners), len(into.partners)
    leaving = np.arange(rows)[:, None] * columns + out.partners
    arriving = into.partners * columns + np.arange(columns)[:, None]
    arcs = np.sort(np.concatenate([arcs, leaving.ravel(), arriving.ravel()]))
    return arcs[np.diff(arcs, prepend=-1) > 0]
