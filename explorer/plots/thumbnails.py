"""A small picture of an item: its own if it came from one, or else its histogram's."""

import numpy as np
from PIL import Image, ImageColor

from explorer.data.collection import Collection
from explorer.data.editing import redistributed

WIDTH, HEIGHT = 128, 64


def thumbnail(collection: Collection, item: int, color: str) -> Image.Image:
    """Bars for a line of bins, and shades for a grid, on a transparent background."""
    if collection.thumbnails:
        return collection.thumbnails[item].image()
    masses = collection.masses[item] / (collection.masses[item].max() or 1.0)
    if masses.ndim == 1:
        old, new = (np.linspace(0, 1, count + 1) for count in (masses.size, WIDTH))
        heights = redistributed(masses, old, new)
        heights *= HEIGHT / (heights.max() or 1.0)
        cover = np.clip(heights - np.arange(HEIGHT)[::-1, None], 0, 1)
    else:
        cover = masses.reshape(*masses.shape[:2], -1).max(axis=2)
    mask = Image.fromarray(np.uint8(np.rint(255 * cover)))
    mask = mask.resize((WIDTH if masses.ndim == 1 else HEIGHT, HEIGHT), Image.Resampling.BOX)
    image = Image.new("RGB", mask.size, ImageColor.getrgb(color))
    image.putalpha(mask)
    return image
