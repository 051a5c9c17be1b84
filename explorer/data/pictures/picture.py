"""A picture's pixels, upright and in sRGB."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image
from scipy import sparse

from explorer.metrics.arrays import Floats
from explorer.metrics.color.palette import palette_of
from explorer.metrics.color.spaces import Bytes, as_rgb
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import require_at_most

MAX_PIXELS = 2**26  # 67 megapixels
_BLOCK = 2**22
#: Saturated or dead pixels are at most this share of a picture that has at least so many levels.
STRAY_SHARE, LEAST_LEVELS = 0.01, 16

#: Left, top, right and bottom, in pixels.
Box = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Picture:
    """An opaque pixel has a mass of 1, and a transparent one has none.

    >>> Picture.of([[[255, 0, 0], [255, 0, 0], [0, 0, 255]]]).palette[1]
    array([1., 2.])
    """

    #: Rows, columns, and red, green and blue.
    rgb: Bytes
    name: str = ""
    #: Opacity from 0 to 255; None if the whole picture is opaque.
    alpha: Bytes | None = None
    #: The levels of a grey picture that has more than 8 bits, from 0 to 65,535.
    deep: NDArray[np.uint16] | None = None
    #: The deep levels that a histogram must cover, if more than the picture's own.
    span: tuple[int, int] | None = None

    @classmethod
    def of(cls, pixels: ArrayLike, name: str = "") -> "Picture":
        """From a grey, RGB or RGBA array: integers to 255, uint16 to 65,535, or floats to 1."""
        array = np.asarray(pixels)
        if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or array.size == 0:
            raise ValueError(f"An array of shape {array.shape} is no grey, RGB or RGBA picture.")
        require_few_pixels(*array.shape[:2])
        levels = _whole_levels(array)
        coarse = levels if levels.dtype == np.uint8 else (levels >> 8).astype(np.uint8)
        if array.ndim == 2:
            deep = None if coarse is levels else levels
            return cls(np.repeat(coarse[..., None], 3, axis=2), name, deep=deep)
        see_through = array.shape[2] == 4 and coarse[..., 3].min() < 255
        alpha = coarse[..., 3].copy() if see_through else None
        return cls(np.ascontiguousarray(coarse[..., :3]), name, alpha)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rgb.shape[0], self.rgb.shape[1]

    @lazy
    def grey(self) -> NDArray[Any]:
        """Luma (ITU-R 601) in 8 bits, or a deep picture's own 16."""
        if self.deep is not None:
            return self.deep
        return np.asarray(Image.fromarray(self.rgb).convert("L"))

    @lazy
    def palette(self) -> tuple[Bytes, Floats]:
        """A row for each distinct colour, and each one's mass."""
        colors, rows = palette_of(self.rgb)
        return colors, self.tally(rows, len(colors))

    @lazy
    def used_levels(self) -> tuple[int, int]:
        """The least and greatest grey, but for a rare one far from all others: a hot pixel."""
        masses = self.tally(self.grey, 2**16)
        levels = np.flatnonzero(masses).tolist() or [0]
        low, high = levels[0], levels[-1]
        if len(levels) >= LEAST_LEVELS:
            is_rare, reach = masses <= STRAY_SHARE * masses.sum(), levels[-2] - levels[1]
            low = levels[1] if is_rare[low] and levels[1] - low > reach else low
            high = levels[-2] if is_rare[high] and high - levels[-2] > reach else high
        return low, high

    def tally(self, labels: NDArray[Any], count: int) -> Floats:
        """The mass under each of `count` labels, given a label for each pixel."""
        masses = np.zeros(count)
        for first in range(0, labels.size, _BLOCK):  # bincount widens all that it is given
            block = slice(first, first + _BLOCK)
            weights = None if self.alpha is None else self.alpha.ravel()[block]
            masses += np.bincount(labels.ravel()[block], weights, count)
        return masses if self.alpha is None else masses / 255

    def averaged(self, plane: NDArray[Any], side: int, box: Box | None = None) -> Floats:
        """The mean of `plane` times opacity over each of side x side equal parts of the box."""
        left, top, right, bottom = box or (0, 0, *self.shape[::-1])
        rows, down = _overlaps(top, bottom, side)
        columns, across = _overlaps(left, right, side)
        plane, step = plane[rows, columns], max(1, 2**17 // across.shape[1])
        means = np.zeros((side, side))
        for first in range(0, len(plane), step):
            strip = plane[first : first + step].astype(np.float64)
            if self.alpha is not None:
                strip *= self.alpha[rows, columns][first : first + step] / 255
            means += down[:, first : first + step] @ (across @ strip.T).T
        return means

    def coverage(self, side: int, box: Box | None = None) -> Floats:
        """The mean opacity, from 0 to 1, over the parts that `averaged` uses."""
        if self.alpha is None:
            return np.ones((side, side))
        return self.averaged(np.broadcast_to(np.uint8(1), self.shape), side, box)

    def thumbnail(self, longest: int) -> "Picture":
        """A copy whose sides are at most so long, for display."""
        image = self.image()
        image.thumbnail((longest, longest))
        return Picture.of(np.asarray(image), self.name)

    def image(self) -> Image.Image:
        """The picture for Pillow: to show it, or to save it."""
        image = Image.fromarray(self.rgb)
        if self.alpha is not None:
            image.putalpha(Image.fromarray(self.alpha))
        return image


def on_one_scale(p: Picture, q: Picture) -> tuple[Picture, Picture]:
    """Two deep pictures with the span of both; beside an 8-bit picture, a deep one in 8 bits."""
    if p.deep is None or q.deep is None:
        p, q = (each if each.deep is None else replace(each, deep=None) for each in (p, q))
        return p, q
    span = min(p.used_levels + q.used_levels), max(p.used_levels + q.used_levels)
    return replace(p, span=span), replace(q, span=span)


def require_few_pixels(rows: int, columns: int) -> None:
    require_at_most(rows * columns, MAX_PIXELS, "pixels", "Shrink the picture first.")


def _whole_levels(array: NDArray[Any]) -> NDArray[Any]:
    """Any picture's values as uint8 or uint16."""
    if array.dtype.kind == "u" and array.itemsize <= 2:
        return array.astype(f"u{array.itemsize}", copy=False)
    if array.dtype.kind == "b":
        return np.asarray(array * np.uint8(255))
    as_rgb([array.min(), array.max(), array.max()])  # the same ranges as for single colours
    if array.dtype.kind == "f":
        return np.asarray(np.rint(array * np.float32(65535)), dtype=np.uint16)
    return array.astype(np.uint8)


def _overlaps(start: float, stop: float, parts: int) -> tuple[slice, Any]:
    """The pixels that a span touches, and a sparse row of their shares for each of its parts."""
    first, last = int(start), int(np.ceil(stop))
    edges = np.linspace(start, stop, parts + 1)
    cuts = np.union1d(edges, np.arange(first + 1, last))
    places = (np.searchsorted(edges, cuts[:-1], "right") - 1, cuts[:-1].astype(np.intp) - first)
    shares = np.diff(cuts) * parts / (stop - start)
    return slice(first, last), sparse.csc_array((shares, places), shape=(parts, last - first))
