"""On an L1 or L-infinity grid every move is a walk between neighbours, so those arcs suffice.

After Ling and Okada, An Efficient Earth Mover's Distance Algorithm, PAMI 2007.
"""

from dataclasses import replace

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.ground import Ground
from explorer.metrics.ground.lattice import Lattice
from explorer.metrics.limits import require_at_most
from explorer.metrics.pair import Pair, squeezed
from explorer.metrics.solvers.network import Network
from explorer.metrics.solvers.problem import Problem
from explorer.metrics.solvers.solution import Outcome
from explorer.metrics.solvers.transit import solve_on

MAX_BINS = 2**17
SMALL_BINS = 1024


def applies(ground: Ground) -> bool:
    space = ground.space
    if not isinstance(space, Lattice) or ground.sigmas:
        return False
    return space.norm == "l1" or (space.norm == "linf" and len(set(space.spacing)) == 1)


def arcs_per_bin(ground: Ground) -> int:
    assert isinstance(ground.space, Lattice)
    axes = len(squeezed(ground.space.shape))
    return 2 * axes if ground.space.norm == "l1" else int(3**axes) - 1


def solve(pair: Pair, ground: Ground) -> Outcome:
    space = ground.space
    assert isinstance(space, Lattice)
    require_at_most(space.size, MAX_BINS, "bins in a network of neighbours")
    problem = Problem.of(pair, ground, space.size)
    is_large = space.size > SMALL_BINS
    is_checkered = not any(
        n % 2 for n, wraps in zip(space.shape, space.cyclic, strict=True) if wraps
    )
    unit = Lattice(space.shape, space.norm, (1.0,) * len(space.shape), space.cyclic)
    if is_large and is_checkered and space.norm == "l1" and len(space.shape) <= 3:
        here, there = _over_white_squares(unit, problem)
    else:
        here, there = unit.near(1)
        here, there = here[here != there], there[here != there]
    roads = Network.of_bins(problem).with_arcs((here, there, ground.between(here, there)))
    return solve_on(problem, roads, _guess(problem, space) if is_large and problem.pairs else None)


def _over_white_squares(unit: Lattice, problem: Problem) -> tuple[Indices, Indices]:
    """Arcs with which only a checkerboard's black bins pass mass on, in steps of two.

    Such bins count twice in POT's network, so this takes about half the time.
    """
    here, there = unit.near(2)
    black, takes = unit.coordinates.sum(axis=0) % 2 == 0, problem.take > 0
    from_black, to_black = black[here], black[there]
    kept = np.where(
        from_black, np.where(to_black, here != there, takes[there]), to_black & ~takes[here]
    )
    return here[kept], there[kept]


def _guess(problem: Problem, space: Lattice) -> Floats:
    """Potentials from a grid with half as many bins a side."""
    from scipy import ndimage

    masses = np.stack([problem.give, problem.take]).reshape(2, *space.shape)
    for axis, length in enumerate(space.shape):
        masses = np.add.reduceat(masses, np.arange(0, length, 2), axis + 1)
    shape, spacing = masses.shape[1:], tuple(2 * step for step in space.spacing)
    ground = replace(problem.ground, space=Lattice(shape, space.norm, spacing, space.cyclic))
    heights = solve(Pair.of(*masses), ground)[1]().potentials()[0].reshape(shape)
    finer = ndimage.zoom(
        heights, np.divide(space.shape, shape), order=1, mode="nearest", grid_mode=True
    )
    # At their full slope, too many arcs would look equally good to the first pivots.
    return np.asarray(0.75 * finer.ravel())
