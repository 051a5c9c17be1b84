"""Colours: CIELAB, perceptual differences, and the 11 basic names.

Integer RGB runs from 0 to 255 and float RGB from 0 to 1, along a last axis of 3.

>>> blue, red = to_lab([[0, 0, 255], [255, 0, 0]], white="D50")
>>> round(float(ciede2000(blue, red)))
56
"""

from explorer.metrics.color.differences import cie76, ciede2000
from explorer.metrics.color.naming import TERM_COLORS, TERMS, likeliest, names
from explorer.metrics.color.spaces import to_hex, to_lab, to_rgb

__all__ = [
    "TERMS",
    "TERM_COLORS",
    "cie76",
    "ciede2000",
    "likeliest",
    "names",
    "to_hex",
    "to_lab",
    "to_rgb",
]
