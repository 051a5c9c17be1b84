"""The Earth Mover's Distance and its two forms for unequal totals."""

import numpy as np

from explorer.metrics.arrays import exponent_of, times_power_of_two
from explorer.metrics.catalogue import Axiom, Family, cross_bin
from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.families.sources import TUTORIAL
from explorer.metrics.ground import Ground, GroundLike, ground_for
from explorer.metrics.limits import MAX_BINS
from explorer.metrics.pair import Pair
from explorer.metrics.parameters import Parameter
from explorer.metrics.solvers import least_work
from explorer.metrics.solvers.rings import cost_up_to_two

PELE_AND_WERMAN = (
    "Pele and Werman, A Linear Time Histogram Metric for Improved SIFT Matching, ECCV 2008"
)

PENALTY = Parameter(
    name="penalty",
    label="EMD-hat's penalty",
    help="The price of each unit of mass that one histogram has more than the other.",
    default=None,
    automatic="the largest ground distance",
    span=(0.0, 2.0, 0.01),
    in_ground_units=True,
)


def _proved_for_emd(ground: Ground) -> Axiom:
    if ground.is_metric:
        return Axiom.METRIC
    return Axiom.SYMMETRY if ground.is_symmetric else Axiom.NONE


def _proved_for_emd_hat(ground: Ground, penalty: float | None = None) -> Axiom:
    if penalty is None or penalty >= ground.largest / 2 > 0:
        return _proved_for_emd(ground)
    return _proved_for_emd(ground) & (~Axiom.TRIANGLE if penalty else Axiom.SYMMETRY)


@cross_bin(
    title="EMD",
    family=Family.EARTH_MOVER,
    formula=(
        r"\min_{F \ge 0} \sum_{ij} F_{ij} D_{ij},"
        r"\quad \sum_j F_{ij} = P_i,\ \sum_i F_{ij} = Q_j"
    ),
    source=TUTORIAL,
    axioms=Axiom.NON_NEGATIVITY,
    proviso="A metric if the ground distance is one.",
    axioms_given=_proved_for_emd,
    units="ground",
    scales_input=True,
    needs="ground",
    namesakes={
        "POT": "`emd2` is the same on unit masses; `emd` is the plan.",
        "SciPy": "`stats.wasserstein_distance(x, x, p, q)` is the same on a line at positions x.",
    },
    featured=True,
)
def emd(pair: Pair, ground: GroundLike | None = None) -> float:
    """The least work that turns P into Q, where work is mass times the distance it moves.

    >>> emd([3, 1, 0, 0], [0, 0, 1, 3])
    2.5
    """
    ground = ground_for(pair, ground)
    return least_work(pair.scaled, ground)


@cross_bin(
    title="Partial EMD",
    family=Family.EARTH_MOVER,
    formula=(
        r"\min_{F \ge 0} \frac{\sum_{ij} F_{ij} D_{ij}}{\sum_{ij} F_{ij}},"
        r"\quad \sum_{ij} F_{ij} = \min\Big(\sum_i P_i, \sum_j Q_j\Big)"
    ),
    source="Rubner, Tomasi and Guibas, A Metric for Distributions, ICCV 1998",
    axioms=Axiom.NON_NEGATIVITY,
    proviso="It is 0 whenever one histogram fits inside the other.",
    axioms_given=lambda ground: _proved_for_emd(ground) & Axiom.SYMMETRY,
    units="ground",
    needs="ground",
    namesakes={"OpenCV": "`EMD` divides by the larger total, so it agrees only for equal totals."},
    featured=True,
)
def emd_partial(pair: Pair, ground: GroundLike | None = None) -> float:
    """The work per unit of mass to fit the lighter histogram into the heavier one.

    >>> emd_partial([2, 0, 0], [0, 1, 3])
    1.5
    """
    ground = ground_for(pair, ground)
    with np.errstate(over="ignore"):
        moved = float(min(pair.p.sum(), pair.q.sum()))
    if moved == 0:
        raise UndefinedDistance(f"{'Q' if pair.p.any() else 'P'} is all zeros, so no mass moves.")
    if not 2.0**-64 < moved < 2.0**64:  # the work alone could leave the range of floats
        shift = -min(exponent_of(pair.p), exponent_of(pair.q))
        # The heavier one may overflow, but no bin of it can use more than all that moves.
        with np.errstate(over="ignore"):
            p, q = (np.minimum(np.ldexp(x, shift), 2.0 * MAX_BINS) for x in (pair.p, pair.q))
        pair, moved = Pair(p, q, pair.shapes), float(min(p.sum(), q.sum()))
    return least_work(pair, ground) / moved


@cross_bin(
    title="EMD-hat",
    family=Family.EARTH_MOVER,
    formula=r"\min_{F \ge 0} \sum_{ij} F_{ij} D_{ij} + C\,\Big|\sum_i P_i - \sum_j Q_j\Big|",
    source=PELE_AND_WERMAN,
    axioms=Axiom.NON_NEGATIVITY,
    proviso="A metric if the ground is one and the penalty C is at least half its largest value.",
    axioms_given=_proved_for_emd_hat,
    units="mass × ground",
    needs="ground",
    parameters=(PENALTY,),
    namesakes={"pyemd": "`emd` is the same; its `extra_mass_penalty=-1` is the default here."},
    featured=True,
)
def emd_hat(pair: Pair, ground: GroundLike | None = None, penalty: float | None = None) -> float:
    """The work to move the smaller total, plus a penalty for each unit of mass left over.

    >>> emd_hat([2, 0, 0], [0, 1, 3], penalty=10)
    23.0
    """
    ground = ground_for(pair, ground)
    if penalty is not None:
        penalty = PENALTY.check(penalty)
    work = least_work(pair, ground)
    if not pair.surplus:
        return work
    return work + abs(pair.surplus) * (ground.largest if penalty is None else penalty)


@cross_bin(
    title="SIFT distance",
    family=Family.EARTH_MOVER,
    formula=(
        r"\sum_{\text{cells } c} \widehat{\mathrm{EMD}}_{C=2}(P_c, Q_c),"
        r"\quad D_{ij} = \min(|i - j|,\ N - |i - j|,\ 2)"
    ),
    source=PELE_AND_WERMAN,
    axioms=Axiom.METRIC,
    units="mass × bins",
)
def sift_distance(pair: Pair) -> float:
    """EMD-hat around the last axis, added up over the others: 1 to a neighbour, 2 for all else.

    >>> sift_distance([[1, 0, 0, 0], [1, 0, 0, 0]], [[0, 0, 0, 1], [0, 0, 1, 0]])
    3.0
    """
    rings, exponent = pair.difference.reshape(-1, pair.shape[-1]), exponent_of(pair.difference)
    return times_power_of_two(cost_up_to_two(np.ldexp(rings, -exponent)), exponent)
