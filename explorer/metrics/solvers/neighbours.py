"""On an L1 or L-infinity grid every move is a walk between neighbours, so those arcs suffice.

After Ling and Okada, An Efficient Earth Mover's Distance Algorithm, PAMI 2007.
"""

from explorer.metrics.ground import Ground
from explorer.metrics.ground.lattice import Lattice
from explorer.metrics.limits import require_at_most
from explorer.metrics.pair import Pair, squeezed
from explorer.metrics.solvers.network import Network
from explorer.metrics.solvers.problem import Problem
from explorer.metrics.solvers.solution import Outcome
from explorer.metrics.solvers.transit import solve_on

MAX_BINS = 2**17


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
    here, there = Lattice(space.shape, space.norm, (1.0,) * len(space.shape), space.cyclic).near(1)
    here, there = here[here != there], there[here != there]
    return solve_on(
        problem, Network.of_bins(problem).with_arcs((here, there, ground.between(here, there)))
    )
