"""Between sRGB and CIELAB."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.metrics.arrays import Floats, as_floats, require_finite

Bytes = NDArray[np.uint8]
White = Literal["D65", "D50"]

#: Colours converted at a time, so that the temporaries stay in the processor's cache.
BLOCK = 2**12
#: No real colour comes near this, and below it CIEDE2000's seventh powers cannot overflow.
MAX_LAB = 1e4

# The standards' own figures: sRGB's primaries as x, y, z; the whites as X, Y, Z; Bradford's cones.
_PRIMARIES = np.array([[0.64, 0.33, 0.03], [0.30, 0.60, 0.10], [0.15, 0.06, 0.79]]).T
_WHITES = {"D65": np.array([0.95047, 1.0, 1.08883]), "D50": np.array([0.96422, 1.0, 0.82521])}
_CONES = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
_KNEE = 6 / 29


def _relative_xyz(white: Floats) -> Floats:
    """The matrix from linear sRGB to XYZ as fractions of `white`, after Bradford's adaptation."""
    to_xyz = _PRIMARIES * np.linalg.solve(_PRIMARIES, _WHITES["D65"])
    gains = (_CONES @ white) / (_CONES @ _WHITES["D65"])
    matrix: Floats = np.linalg.solve(_CONES, gains[:, None] * _CONES) @ to_xyz / white[:, None]
    return matrix


def _linear(encoded: Floats) -> Floats:
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


_TO_XYZ = {name: _relative_xyz(white) for name, white in _WHITES.items()}
_LINEAR_OF_BYTE = _linear(np.arange(256) / 255)


def as_rgb(rgb: ArrayLike) -> NDArray[Any]:
    """Checked colours along a last axis of 3: bytes for integers, and floats for floats."""
    array = np.asarray(rgb)
    if array.dtype.kind not in "iuf" or array.shape[-1:] != (3,):
        raise ValueError(
            f"rgb must be numbers with a last axis of 3, not {array.dtype} of shape {array.shape}."
        )
    whole = array.dtype.kind != "f"
    if array.dtype != np.uint8 and array.size:
        for value in (array.min(), array.max()):
            if not 0 <= value <= (255 if whole else 1):
                raise ValueError(f"rgb has {value}, but integers run 0 to 255 and floats 0 to 1.")
    return array.astype(np.uint8, copy=False) if whole else array


def as_lab(lab: ArrayLike, name: str = "lab") -> Floats:
    """Checked CIELAB colours along a last axis of 3."""
    array = as_floats(lab, name)
    if array.shape[-1:] != (3,):
        raise ValueError(f"{name} needs L, a and b along its last axis, not shape {array.shape}.")
    require_finite(array, name, signed=True)
    if (extreme := np.abs(array).max(initial=0)) > MAX_LAB:
        raise ValueError(f"{name} has a value of size {extreme:g}, which is no CIELAB colour.")
    return array


def to_lab(rgb: ArrayLike, white: White = "D65") -> Floats:
    """CIELAB of sRGB colours: integers from 0 to 255, or floats from 0 to 1.

    >>> to_lab([255, 0, 0]).round(2)
    array([53.24, 80.09, 67.2 ])
    """
    if white not in _TO_XYZ:
        raise ValueError(f"white must be 'D65' or 'D50', not {white!r}.")
    colors = as_rgb(rgb)
    rows = colors.reshape(-1, 3)
    lab = np.empty(rows.shape)
    for first in range(0, len(rows), BLOCK):
        some, out = rows[first : first + BLOCK].T, lab[first : first + BLOCK].T
        linear = _LINEAR_OF_BYTE.take(some) if some.dtype == np.uint8 else _linear(some.astype("d"))
        # Measured from green, so that a grey gets an a and a b of exactly 0, and so no hue.
        xyz = linear[1] + _TO_XYZ[white] @ (linear - linear[1])
        x, y, z = np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29)
        out[0], out[1], out[2] = 116 * y - 16, 500 * (x - y), 200 * (y - z)
    return lab.reshape(colors.shape)


def to_rgb(lab: ArrayLike) -> Bytes:
    """The sRGB bytes of CIELAB (D65) colours, clipped to what a screen can show.

    >>> to_rgb(to_lab([12, 200, 99])).tolist()
    [12, 200, 99]
    """
    lightness, a, b = np.moveaxis(as_lab(lab), -1, 0)
    y = (lightness + 16) / 116
    roots = np.stack([y + a / 500, y, y - b / 200], axis=-1)
    xyz = np.where(roots > _KNEE, roots**3, (roots - 4 / 29) * 3 * _KNEE**2)
    linear = (xyz @ np.linalg.inv(_TO_XYZ["D65"]).T).clip(0, 1)
    encoded = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.asarray(np.rint(255 * encoded), dtype=np.uint8)


def to_hex(rgb: Bytes) -> list[str]:
    """The colours as a flat list of web codes.

    >>> to_hex(to_rgb([100, 0, 0]))
    ['#ffffff']
    """
    return [f"#{color.tobytes().hex()}" for color in rgb.reshape(-1, 3)]
