"""The ground distance that belongs to a histogram's bins."""

from functools import lru_cache

import numpy as np

from explorer.data.histogram import Histogram
from explorer.metrics import Ground
from explorer.metrics.arrays import Floats, Shape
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
        case "sift":
            return Ground.sift(p.shape)
        case "colors":
            if not np.array_equal(lab_of(p), lab_of(q)):
                raise ValueError("P and Q have bins of different colours.")
            return _color_ground(lab_of(p).tobytes())
        case "color_image":
            return _image_ground(p.shape, lab_of(p).tobytes(), lab_of(q).tobytes())
        case _:
            return _spatial_ground(p, norm, cyclic if p.layout == "grid" else ())


def lab_of(histogram: Histogram) -> Floats:
    """The CIELAB colours of a histogram's bins."""
    if histogram.lab is None:
        raise ValueError(f"{histogram.name or 'The histogram'} has no colours.")
    return histogram.lab


@lru_cache(maxsize=4)
def _color_ground(lab: bytes) -> Ground:
    """Kept, because pictures share their colour bins and the ground tabulates CIEDE2000."""
    return Ground.colors(np.frombuffer(lab).reshape(-1, 3))


@lru_cache(maxsize=4)
def _image_ground(shape: Shape, *labs: bytes) -> Ground:
    """Kept, because the sliders need its largest distance, which takes every pair of pixels."""
    return Ground.color_image(*(np.frombuffer(lab).reshape(*shape, 3) for lab in labs))


def _spatial_ground(histogram: Histogram, norm: Norm, cyclic: tuple[int, ...]) -> Ground:
    spacing = [step for axis in histogram.axes if (step := axis.spacing)]
    if len(spacing) == len(histogram.axes):
        return Ground.grid(histogram.shape, norm, cyclic, spacing=spacing)
    if cyclic:
        raise ValueError("Only evenly spaced bins can wrap around.")
    mesh = np.meshgrid(*(axis.positions for axis in histogram.axes), indexing="ij")
    return Ground.points(np.stack(mesh, axis=-1).reshape(histogram.size, -1), norm)
