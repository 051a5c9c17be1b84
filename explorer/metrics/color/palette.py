"""The distinct colours of a photo, which are far fewer than its pixels."""

import numpy as np
from numpy.typing import NDArray

from explorer.metrics.color.spaces import Bytes

#: From so many pixels on, a table of all 2**24 colours beats sorting.
MANY_PIXELS = 2**17
_BLOCK = 2**16


def palette_of(rgb: Bytes) -> tuple[Bytes, NDArray[np.int32]]:
    """A row for each distinct colour, and for each pixel the number of its row.

    >>> colors, rows = palette_of(np.array([[9, 9, 9], [1, 2, 3], [9, 9, 9]], dtype=np.uint8))
    >>> colors.tolist(), rows.tolist()
    ([[1, 2, 3], [9, 9, 9]], [1, 0, 1])
    """
    pixels = rgb.reshape(-1, 3)
    codes = np.empty(len(pixels), dtype=np.int32)
    blocks = [slice(first, first + _BLOCK) for first in range(0, len(pixels), _BLOCK)]
    for block in blocks:
        red, green, blue = pixels[block].T
        codes[block] = red.astype(np.int32) << 16 | green.astype(np.int32) << 8 | blue
    if len(pixels) < MANY_PIXELS:
        present, codes[:] = np.unique(codes, return_inverse=True)
    else:
        seen = np.zeros(2**24, dtype=bool)
        for block in blocks:
            seen[codes[block].astype(np.intp)] = True
        present = np.flatnonzero(seen).astype(np.int32)
        row_of = np.empty(2**24, dtype=np.int32)
        row_of[present] = np.arange(present.size)
        for block in blocks:
            codes[block] = row_of.take(codes[block])
    colors = present.astype(">u4").view(np.uint8).reshape(-1, 4)[:, 1:]
    return colors, codes.reshape(rgb.shape[:-1])
