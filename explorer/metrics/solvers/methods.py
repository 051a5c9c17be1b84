"""The exact methods, where each applies, and which is the quickest."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from explorer.metrics.ground import Ground
from explorer.metrics.ground.colors import ColorImage
from explorer.metrics.ground.points import Points
from explorer.metrics.ground.table import Categories
from explorer.metrics.pair import Pair
from explorer.metrics.solvers import (
    chain,
    coarse_to_fine,
    dense,
    line,
    manhattan,
    neighbours,
    thresholded,
)
from explorer.metrics.solvers.pricing import MAX_PRICED_PAIRS
from explorer.metrics.solvers.problem import heavier_side
from explorer.metrics.solvers.solution import Outcome
from explorer.metrics.solvers.track import Track

# Where one method overtakes another: pairs of a giving and a taking bin, and takers within the
# threshold of a giver.
FEW_PAIRS, MANY_PAIRS = 2**14, 2**17
FEW_NEIGHBOURS, MANY_NEIGHBOURS = 32, 128
SHORT_RING = 32  # bins; a ring takes several sweeps


@dataclass(frozen=True)
class Method:
    """One exact way to find the least work."""

    name: str
    title: str
    summary: str = field(repr=False)
    applies: Callable[[Pair, Ground], bool] = field(repr=False)
    run: Callable[[Pair, Ground], Outcome] = field(repr=False)


def _has_closed_form(pair: Pair, ground: Ground, *, ring: bool) -> bool:
    track = Track.of(ground.space)
    return track is not None and track.is_ring == ring and _is_closed_form(pair, ground, track)


def _is_closed_form(pair: Pair, ground: Ground, track: Track) -> bool:
    if ground.sigmas or ground.is_thresholded or (track.is_ring and track.is_squared):
        return False
    return not heavier_side(pair)


def _is_chain(pair: Pair, ground: Ground) -> bool:
    track = Track.of(ground.space)
    if not track or track.is_squared or ground.sigmas:
        return False
    return isinstance(track.spacing, float) or bool(np.all(track.spacing[:-1]))


METHODS = {
    method.name: method
    for method in (
        Method(
            "line",
            "Line, in closed form",
            "Mass keeps its order, so running totals give the answer.",
            lambda pair, ground: _has_closed_form(pair, ground, ring=False),
            line.solve,
        ),
        Method(
            "circle",
            "Circle, in closed form",
            "As on a line, once the circle is cut where the running difference is at its median.",
            lambda pair, ground: _has_closed_form(pair, ground, ring=True),
            line.solve,
        ),
        Method(
            "chain",
            "Sweep along the bins",
            "A sweep finds what walks between neighbours and what takes the transshipment node.",
            _is_chain,
            chain.solve,
        ),
        Method(
            "neighbours",
            "Neighbours only",
            "On this grid every move is a walk from neighbour to neighbour, so those arcs suffice.",
            lambda pair, ground: neighbours.applies(ground),
            neighbours.solve,
        ),
        Method(
            "manhattan",
            "Manhattan network",
            "A few streets and junctions hold a shortest route between every two points.",
            lambda pair, ground: manhattan.applies(ground),
            manhattan.solve,
        ),
        Method(
            "thresholded",
            "Thresholded network",
            "Only the arcs below the threshold; one transshipment node stands for all the others.",
            lambda pair, ground: ground.is_thresholded or isinstance(ground.space, Categories),
            thresholded.solve,
        ),
        Method(
            "coarse-to-fine",
            "Coarse to fine",
            "A coarser problem suggests a few arcs a bin; potentials prove that none is missing.",
            lambda pair, ground: True,
            coarse_to_fine.solve,
        ),
        Method(
            "dense",
            "Dense network",
            "An arc from every bin that gives to every bin that takes.",
            lambda pair, ground: True,
            dense.solve,
        ),
    )
}


def quickest(pair: Pair, ground: Ground) -> Method:
    """The method that is likely to finish first."""
    if track := Track.of(ground.space):
        if _is_closed_form(pair, ground, track):
            return METHODS["circle" if track.is_ring else "line"]
        if (track.size >= SHORT_RING or not track.is_ring) and _is_chain(pair, ground):
            return METHODS["chain"]
    if pair.p.size * pair.q.size <= FEW_PAIRS:
        return METHODS["dense"]
    if ground.space.has_no_shortcuts:
        sources, sinks = np.flatnonzero(pair.difference > 0), np.flatnonzero(pair.difference < 0)
    else:
        sources, sinks = np.flatnonzero(pair.p), np.flatnonzero(pair.q)
    pairs, bins = sources.size * sinks.size, pair.p.size
    if pairs <= FEW_PAIRS:
        return METHODS["dense"]
    walks = neighbours.applies(ground) and neighbours.arcs_per_bin(ground) * bins * 4 < pairs
    if METHODS["thresholded"].applies(pair, ground):
        if isinstance(ground.space, ColorImage):  # pricing every pair costs more than solving
            return METHODS["thresholded"]
        sample = sources[:: -(-sources.size // 4), None]
        near = np.count_nonzero(ground.between(sample, sinks) < ground.largest) / sample.size
        if near <= (FEW_NEIGHBOURS if walks else MANY_NEIGHBOURS) or pairs > MAX_PRICED_PAIRS:
            return METHODS["thresholded"]
    if walks:
        return METHODS["neighbours"]
    has_cells = ground.space.has_axes or isinstance(ground.space, Points)
    return METHODS[
        "coarse-to-fine" if pairs > (MANY_PAIRS if has_cells else dense.MAX_ARCS) else "dense"
    ]
