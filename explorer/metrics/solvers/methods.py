"""The exact methods, where each applies, and which is the quickest."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from explorer.metrics.ground import Ground
from explorer.metrics.pair import Pair
from explorer.metrics.solvers import chain, dense, line
from explorer.metrics.solvers.problem import heavier_side
from explorer.metrics.solvers.solution import Outcome
from explorer.metrics.solvers.track import Track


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
    if not track or track.is_ring != ring or (ring and track.is_squared):
        return False
    return not (ground.sigmas or ground.is_thresholded or heavier_side(pair))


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
            "Mass walks between neighbours or jumps through one extra node; a sweep finds which.",
            _is_chain,
            chain.solve,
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
    return next(method for method in METHODS.values() if method.applies(pair, ground))
