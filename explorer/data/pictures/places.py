"""Histograms that keep where things are in a picture, squeezed onto a square grid."""

from dataclasses import replace

import numpy as np

from explorer.data.histogram import Histogram
from explorer.data.pictures.picture import Picture
from explorer.metrics import color


def mass_grid(picture: Picture, side: int) -> Histogram:
    """A cell's mass is its mean brightness, from 0 for black to 1 for white."""
    masses = picture.averaged(picture.grey, side) / np.iinfo(picture.grey.dtype).max
    return Histogram.of(masses, "grid", picture.name)


def color_image(picture: Picture, side: int) -> Histogram:
    """The tutorial's (x, y, L, a, b) bins: each cell has its mean colour and, if opaque, mass 1."""
    coverage = picture.coverage(side)
    sums = np.dstack([picture.averaged(picture.rgb[..., channel], side) for channel in range(3)])
    rgb = sums / (255 * np.where(coverage > 0, coverage, 1)[..., None])
    cells = Histogram.of(coverage, "grid", picture.name)
    return replace(cells, layout="color_image", lab=color.to_lab(rgb.clip(0, 1)))
