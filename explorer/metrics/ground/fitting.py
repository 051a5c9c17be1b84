"""The ground distance for a pair of histograms, from whatever the caller gave for it."""

import math
from typing import TypeAlias

from numpy.typing import ArrayLike

from explorer.metrics.ground.ground import Ground
from explorer.metrics.pair import Pair, squeezed

GroundLike: TypeAlias = Ground | ArrayLike


def ground_for(pair: Pair, ground: GroundLike | None) -> Ground:
    """`ground` as a Ground that fits the pair; with none, that of its bins or its shape."""
    if ground is None and pair.own_ground:
        ground = pair.own_ground()
    if ground is None:
        return Ground.grid(pair.shape)
    if not isinstance(ground, Ground):
        ground = Ground.from_matrix(ground)
    for name, shape, expected in zip("pq", pair.shapes, ground.space.shapes, strict=True):
        if shape == expected:
            continue
        axes = squeezed(shape)
        misshapen = ground.space.has_axes and len(axes) > 1 and axes != squeezed(expected)
        if misshapen or math.prod(shape) != math.prod(expected):
            raise ValueError(f"{name} has shape {shape}, but the ground is for shape {expected}.")
    return ground
