"""Stand-ins for EMD. None is exact: two are similarities, and two are only proportional to it."""

import math
from statistics import fmean

import numpy as np

from explorer.metrics.approximate.entropic import entropic_work
from explorer.metrics.approximate.grids import plain_grid
from explorer.metrics.approximate.pyramids import (
    matched,
    pyramid,
    random_offsets,
    shifted_pyramids,
)
from explorer.metrics.approximate.wavelets import wavelet_norm
from explorer.metrics.arrays import exponent_of
from explorer.metrics.catalogue import Axiom, Family, cross_bin
from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.ground import GroundLike, ground_for
from explorer.metrics.pair import Pair
from explorer.metrics.parameters import Parameter

SHIFTS = Parameter(
    name="shifts",
    label="Random shifts",
    help="How many randomly shifted pyramids are averaged. 0 is one pyramid that is not shifted.",
    default=8,
    high=1000,
    ends="[]",
    span=(0, 64, 1),
    whole=True,
)
SEED = Parameter(
    name="seed",
    label="Seed of the shifts",
    help="The same seed gives the same shifts. Compare only values that share one.",
    default=0,
    high=2**32,
    span=(0, 100, 1),
    whole=True,
)
LEVELS = Parameter(
    name="levels",
    label="Spatial pyramid's levels",
    help="How many times each axis is halved: 2 gives 4 cells a side at the finest level.",
    default=2,
    high=24,
    ends="[]",
    span=(0, 8, 1),
    whole=True,
)
MOMENTS = Parameter(
    name="moments",
    label="Wavelet's vanishing moments",
    help="1 is Haar's wavelet. From 2 they are symlets, each smoother and wider than the last.",
    default=5,
    low=1,
    high=20,
    ends="[]",
    span=(1, 10, 1),
    whole=True,
)
BLUR = Parameter(
    name="blur",
    label="Sinkhorn's blur",
    help="The weight of entropy, as a share of the largest ground distance. Less is nearer EMD.",
    default=0.02,
    low=1e-4,
    span=(0.005, 0.5, 0.005),
)


@cross_bin(
    title="Indyk-Thaper",
    family=Family.APPROXIMATION,
    formula=r"\sum_{k \ge 0} 2^k \sum_{\text{cells } c \text{ of side } 2^k} |P(c) - Q(c)|",
    source="Indyk and Thaper, Fast Image Retrieval via Embeddings, 2003",
    axioms=Axiom.METRIC,
    proviso="On average the distortion grows as the logarithm of the grid's side.",
    units="ground",
    scales_input=True,
    needs="ground",
    parameters=(SHIFTS, SEED),
)
def indyk_thaper(
    pair: Pair, ground: GroundLike | None = None, *, shifts: int = 8, seed: int = 0
) -> float:
    """Only proportional to EMD: city-block distances on ever coarser cells, weighted by size.

    >>> indyk_thaper([1, 0, 0, 0], [0, 0, 1, 0], shifts=0)
    6.0
    """
    grid = plain_grid(pair, ground)
    offsets = random_offsets(grid, int(SHIFTS.check(shifts)), int(SEED.check(seed)))
    return min(grid.spacing) * fmean(
        # The last level is a single cell, in which unit masses differ by rounding alone.
        sum(2.0**k * np.abs(cells).sum() for k, cells in enumerate(levels) if cells.size > 1)
        for levels in shifted_pyramids(pair.scaled.difference, grid, offsets)
    )


@cross_bin(
    title="Pyramid match",
    family=Family.APPROXIMATION,
    formula=(
        r"\frac{\sum_{k \ge 0} 2^{-k} (I_k - I_{k-1})}{\sqrt{\sum_i P_i \sum_i Q_i}},"
        r"\quad I_k = \sum_{\text{cells } c \text{ of side } 2^k} \min(P(c), Q(c))"
    ),
    source="Grauman and Darrell, The Pyramid Match Kernel, ICCV 2005",
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    proviso="It tends to fall as EMD grows, and is a positive semidefinite kernel.",
    range=(0, 1),
    is_similarity=True,
    needs="ground",
    parameters=(SHIFTS, SEED),
)
def pyramid_match(
    pair: Pair, ground: GroundLike | None = None, *, shifts: int = 8, seed: int = 0
) -> float:
    """A similarity: the mass that finds a partner, worth half as much in a cell twice as wide.

    The totals may differ, and the heavier histogram's surplus then stays unmatched.

    >>> pyramid_match([1, 0, 0, 0], [0, 0, 1, 0], shifts=0)
    0.25
    """
    grid = plain_grid(pair, ground)
    offsets = random_offsets(grid, int(SHIFTS.check(shifts)), int(SEED.check(seed)))
    both = np.ldexp([pair.p, pair.q], -max(exponent_of(pair.p, pair.q) - 960, 0))
    totals = both.sum(axis=1)
    if not totals.all():
        raise UndefinedDistance(f"{'Q' if totals[0] else 'P'} is all zeros, so nothing matches.")
    score = fmean(map(matched, shifted_pyramids(both, grid, offsets)))
    lighter, heavier = sorted(totals.tolist())
    return min(score / lighter, 1.0) * (math.sqrt(lighter) / math.sqrt(heavier))


@cross_bin(
    title="Spatial pyramid match",
    family=Family.APPROXIMATION,
    formula=(
        r"\frac{I_0}{2^L} + \sum_{l=1}^{L} \frac{I_l}{2^{L-l+1}},"
        r"\quad I_l = \sum_{c \text{ of } 2^l \text{ cells a side}} \min(P(c), Q(c))"
    ),
    source="Lazebnik, Schmid and Ponce, Beyond Bags of Features, CVPR 2006",
    axioms=Axiom.NON_NEGATIVITY | Axiom.SYMMETRY,
    proviso="It tends to fall as EMD grows, but is blind within its finest cells.",
    range=(0, 1),
    scales_input=True,
    is_similarity=True,
    needs="ground",
    parameters=(LEVELS,),
)
def spatial_pyramid_match(
    pair: Pair, ground: GroundLike | None = None, *, levels: int = 2
) -> float:
    """A similarity: the pyramid match on a picture's fixed halves, quarters and so on.

    A bin belongs to the cell that holds its centre.

    >>> spatial_pyramid_match([[1, 0], [0, 0]], [[0, 0], [0, 1]], levels=1)
    0.5
    """
    grid, side = plain_grid(pair, ground), 2 ** int(LEVELS.check(levels))
    if any(grid.cyclic):
        raise UndefinedDistance("Its fixed cells need bins with ends, and these wrap around.")
    cells = [(2 * np.arange(length) + 1) * side // (2 * length) for length in grid.shape]
    both = np.reshape([pair.scaled.p, pair.scaled.q], (2, *grid.shape))
    return min(matched(pyramid(both, cells)), 1.0)


@cross_bin(
    title="Wavelet EMD",
    family=Family.APPROXIMATION,
    formula=r"\sum_{k \ge 1} 2^{k (1 + n/2)} \sum_t |\langle P - Q, \psi_{k,t} \rangle|",
    source="Shirdhonkar and Jacobs, Approximate Earth Mover's Distance in Linear Time, CVPR 2008",
    axioms=Axiom.METRIC,
    proviso="The factor depends on the wavelet, the grid's side and its dimension n.",
    scales_input=True,
    needs="ground",
    parameters=(MOMENTS,),
)
def wavelet_emd(pair: Pair, ground: GroundLike | None = None, *, moments: int = 5) -> float:
    """Only proportional to EMD: the wavelet coefficients of P - Q, weighted by their scale.

    >>> round(wavelet_emd([1, 0], [0, 1], moments=1), 12)
    4.0
    """
    grid = plain_grid(pair, ground)
    return wavelet_norm(pair.scaled.difference, grid, int(MOMENTS.check(moments)))


@cross_bin(
    title="Sinkhorn",
    family=Family.APPROXIMATION,
    formula=(
        r"\sum_{ij} F_{ij} D_{ij},\quad F = \arg\min_F \sum_{ij} F_{ij}"
        r" (D_{ij} + \varepsilon \ln F_{ij}),\ \varepsilon = \text{blur} \cdot \max D"
    ),
    source="Cuturi, Sinkhorn Distances, NeurIPS 2013",
    axioms=Axiom.NON_NEGATIVITY,
    proviso="It is not 0 even from P to itself, and nears EMD as the blur shrinks.",
    units="ground",
    scales_input=True,
    needs="ground",
    parameters=(BLUR,),
    namesakes={"POT": "`sinkhorn2` is the same on unit masses, with `reg` = blur × max D."},
)
def sinkhorn(pair: Pair, ground: GroundLike | None = None, *, blur: float = 0.02) -> float:
    """The work of a plan that entropy has blurred: an estimate of EMD from above, on any ground.

    The plan puts at most 1e-8 of the mass in a wrong bin, or else UndefinedDistance is raised.

    >>> round(sinkhorn([3, 1, 0, 0], [0, 0, 1, 3]), 4)
    2.5
    """
    ground = ground_for(pair, ground)
    return entropic_work(pair.scaled.p, pair.scaled.q, ground, BLUR.check(blur))
