"""Histograms of a picture's tones, wherever in it they are. Masses are in pixels."""

import colorsys
from functools import cache

import numpy as np

from explorer.data.histogram import Axis, Histogram
from explorer.data.pictures.picture import Picture
from explorer.data.samples import axis_between
from explorer.metrics import color
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.color.naming import named_mass


def grey_levels(picture: Picture, bins: int) -> Histogram:
    """Equal bins over all 256 levels, or over those of 65,536 that a deep picture uses.

    A 10-bit or 12-bit camera fills only the bottom of a 16-bit file. Saturated and dead
    pixels count in the end bins.
    """
    first, count, name = 0, 256, "grey level (8-bit)"
    if picture.deep is not None:
        low, high = picture.span or picture.used_levels
        # Widths are powers of two, so that one picture's bins merge exactly into another's.
        width = next(2**n for n in range(17) if (high >> n) - (low >> n) < bins)
        count, name = width * bins, "grey level (16-bit)"
        first = min(low - low % width, 2**16 - count)
    tally = picture.tally(picture.grey, np.iinfo(picture.grey.dtype).max + 1)
    places = (2 * (np.arange(len(tally)) - first) + 1) * bins // (2 * count)
    masses = np.bincount(places.clip(0, bins - 1), tally, bins).astype(float)
    axis = axis_between(np.linspace(first, first + count, bins + 1) - 0.5, name)
    return Histogram(masses, "line", (axis,), picture.name)


def hues(picture: Picture, bins: int) -> Histogram:
    """HSV hue, the first bin centred on red. A pixel counts by its chroma, as grey has no hue."""
    colors, masses = picture.palette
    red, green, blue = colors.T.astype(np.int32, order="C")
    top = np.maximum(np.maximum(red, green), blue)
    chroma = top - np.minimum(np.minimum(red, green), blue)
    # In whole numbers, so that a hue on the edge of two bins always falls the same way.
    sixths = np.select(
        [top == red, top == green],
        [green - blue, 2 * chroma + blue - red],
        4 * chroma + red - green,
    )
    places = (sixths * bins + 3 * chroma) // np.maximum(6 * chroma, 1) % bins
    turns = np.arange(bins) / bins
    lab = color.to_lab([colorsys.hsv_to_rgb(turn, 0.85, 0.95) for turn in turns])
    degrees = np.arange(bins) * 360 / bins
    axis = Axis(degrees, "hue (degrees)", tuple(f"{angle:g}°" for angle in degrees))
    masses = np.bincount(places, masses * chroma, bins) / 255
    return Histogram(masses, "circle", (axis,), picture.name, lab)


def color_names(picture: Picture, bins: int) -> Histogram:
    """Each pixel shares its mass among the 11 basic terms, by their probabilities."""
    axis = Axis(np.arange(bins, dtype=np.float64), "colour name", color.TERMS)
    lab = color.to_lab(color.TERM_COLORS)
    return Histogram(named_mass(*picture.palette), "categories", (axis,), picture.name, lab)


def repainted(picture: Picture) -> Picture:
    """Each pixel in the colour that stands for its likeliest name."""
    return Picture(color.TERM_COLORS[color.likeliest(picture.rgb)], picture.name, picture.alpha)


def lab_colors(picture: Picture, levels: int) -> Histogram:
    """Cubes of CIELAB, with so many from black to white: the greys first, then by hue."""
    colors, masses = picture.palette
    axis, centres, bin_of_cube = _lab_bins(levels)
    places = bin_of_cube[tuple(_cubes(color.to_lab(colors), levels).T)]
    masses = np.bincount(places, masses, len(axis)).astype(float)
    return Histogram(masses, "colors", (axis,), picture.name, centres)


def _cubes(lab: Floats, levels: int) -> Indices:
    return np.rint(lab * ((levels - 1) / 100)).astype(np.intp)


@cache
def _lab_bins(levels: int) -> tuple[Axis, Floats, Indices]:
    """The cubes that sRGB reaches, and for any cube (negative indices too) the nearest of them."""
    reach = np.r_[0 : levels + 2, -levels - 2 : 0]
    every = np.stack(np.meshgrid(np.arange(levels), reach, reach, indexing="ij"), axis=-1)
    samples = np.indices((52, 52, 52)).reshape(3, -1).T * 5
    reached = np.zeros(every.shape[:-1], dtype=bool)
    reached[tuple(_cubes(color.to_lab(samples), levels).T)] = True
    cubes = every[reached]
    lightness, a, b = cubes.T
    sector = np.where((a == 0) & (b == 0), -1, np.degrees(np.arctan2(b, a)) % 360 // 15)
    cubes = cubes[np.lexsort((np.hypot(a, b), lightness, sector))]
    # Cubes that sRGB only grazes can slip between the samples.
    nearest = [((cubes**2).sum(axis=1) - 2.0 * layer @ cubes.T).argmin(axis=-1) for layer in every]
    centres = cubes * (100 / (levels - 1))
    labels = tuple("Lab({:.0f}, {:.0f}, {:.0f})".format(*centre) for centre in centres)
    return (
        Axis(np.arange(len(cubes), dtype=np.float64), "colour", labels),
        centres,
        np.array(nearest),
    )
