"""The grounds on which pyramids and wavelets can stand."""

from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.ground import GroundLike, ground_for
from explorer.metrics.ground.lattice import Lattice
from explorer.metrics.pair import Pair


def plain_grid(pair: Pair, ground: GroundLike | None) -> Lattice:
    """The pair's line, circle or grid, without its axes of length one."""
    ground = ground_for(pair, ground)
    grid = ground.space
    if not isinstance(grid, Lattice):
        raise UndefinedDistance("It needs evenly spaced bins on a line, a circle or a grid.")
    if grid.norm == "squared":
        raise UndefinedDistance("It follows plain distance, and this ground is squared.")
    if ground.sigmas or ground.cap < grid.largest:
        cut = "saturated" if ground.sigmas else "thresholded"
        raise UndefinedDistance(f"It follows plain distance, and this ground is {cut}.")
    axes = zip(grid.shape, grid.spacing, grid.cyclic, strict=True)
    shape, spacing, cyclic = zip(*[a for a in axes if a[0] > 1] or [(1, 1.0, False)], strict=True)
    return Lattice(shape, grid.norm, spacing, cyclic)
