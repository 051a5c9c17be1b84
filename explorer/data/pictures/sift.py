"""The SIFT descriptor of an upright patch (Lowe 2004): 4 x 4 cells of gradient directions."""

from dataclasses import dataclass

import numpy as np

from explorer.data.histogram import Axis, Histogram
from explorer.data.pictures.picture import Box, Picture

CELLS = 4
SAMPLES = 32  # along each side of the patch
BLUR = 1.0  # in samples
#: Lowe's ceiling on an entry of the unit vector, so that one harsh edge cannot dominate.
CEILING = 0.2


@dataclass(frozen=True)
class Patch:
    """A square: its centre in fractions of the width and height, its side of the shorter one."""

    x: float = 0.5
    y: float = 0.5
    side: float = 0.25

    def __post_init__(self) -> None:
        if not (0 <= self.x <= 1 and 0 <= self.y <= 1 and 1e-6 <= self.side <= 1):
            raise ValueError(f"{self} needs x and y from 0 to 1, and a side above 0 and up to 1.")

    def box(self, shape: tuple[int, int]) -> Box:
        """Where it lies in a picture of this shape, pushed inside if it would stick out.

        >>> Patch(x=1, y=0.5, side=0.5).box((100, 200))
        (150.0, 25.0, 200.0, 75.0)
        """
        height, width = map(float, shape)
        side = self.side * min(height, width)
        left = min(max(self.x * width - side / 2, 0.0), width - side)
        top = min(max(self.y * height - side / 2, 0.0), height - side)
        return left, top, min(left + side, width), min(top + side, height)


def sift_descriptor(picture: Picture, orientations: int, patch: Patch) -> Histogram:
    """Orientation 0 is brighter to the right, and the others follow anticlockwise."""
    from scipy.ndimage import gaussian_filter

    box = patch.box(picture.shape)
    coverage = picture.coverage(SAMPLES, box)
    grey = picture.averaged(picture.grey, SAMPLES, box) / np.iinfo(picture.grey.dtype).max
    # Dividing by the blurred coverage keeps the rim of a transparent area from being an edge.
    grey = gaussian_filter(grey, BLUR) / np.maximum(gaussian_filter(coverage, BLUR), 1e-300)
    down, right = np.gradient(grey)
    strength = np.hypot(down, right) * coverage
    strength[strength < 1e-12] = 0  # rounding, which scaling to unit length would blow up

    # Each sample is shared between the nearest orientations, and the nearest cells each way.
    turns = np.arctan2(-down, right)[..., None] / (2 * np.pi) * orientations
    gaps = (turns - np.arange(orientations) + orientations / 2) % orientations - orientations / 2
    by_orientation = strength[..., None] * np.maximum(1 - np.abs(gaps), 0)
    places = (np.arange(SAMPLES) + 0.5) * CELLS / SAMPLES
    window = np.exp(-0.5 * (places / (CELLS / 2) - 1) ** 2)
    by_cell = window * np.maximum(1 - np.abs(places - 0.5 - np.arange(CELLS)[:, None]), 0)
    masses = np.einsum("ry,cx,yxo->rco", by_cell, by_cell, by_orientation, optimize=True)

    if masses.any():
        masses = np.minimum(masses / np.linalg.norm(masses), CEILING)
        masses /= np.linalg.norm(masses)
    axes = map(Axis.numbered, masses.shape, ("row", "column", "orientation"))
    return Histogram(masses, "sift", tuple(axes), picture.name)
