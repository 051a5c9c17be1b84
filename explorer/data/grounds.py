"""The ground distance that belongs to a histogram's bins."""

import numpy as np

from explorer.data.histogram import Histogram
from explorer.metrics import Ground
from explorer.metrics.ground import Norm


def natural_ground(
    p: Histogram, q: Histogram, norm: Norm = "l2", cyclic: tuple[int, ...] = ()
) -> Ground:
    """Distances from P's bins to Q's, in the units of their positions."""
    match p.layout:
        case "categories":
            return Ground.categories(p.size)
        case "circle":
            return _spatial_ground(p, norm, (0,))
        case _:
            return _spatial_ground(p, norm, cyclic if p.layout == "grid" else ())


def _spatial_ground(histogram: Histogram, norm: Norm, cyclic: tuple[int, ...]) -> Ground:
    spacing = [step for axis in histogram.axes if (step := axis.spacing)]
    if len(spacing) == len(histogram.axes):
        return Ground.grid(histogram.shape, norm, cyclic, spacing=spacing)
    if cyclic:
        raise ValueError("Only evenly spaced bins can wrap around.")
    mesh = np.meshgrid(*(axis.positions for axis in histogram.axes), indexing="ij")
    return Ground.points(np.stack(mesh, axis=-1).reshape(histogram.size, -1), norm)
