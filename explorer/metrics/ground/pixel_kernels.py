"""Compiled loops for colour images, whose million pairs of pixels are too slow in NumPy.

A pixel is a row (y, x, L, a, b, chroma). The tests hold these loops to scikit-image's CIEDE2000.
Here hues are unit vectors and not angles, which spares nearly all of the trigonometry.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numba import njit

from explorer.metrics.arrays import Floats, Indices

Loop = TypeVar("Loop", bound=Callable[..., Any])

_COS_30, _SIN_30 = math.cos(math.radians(30)), math.sin(math.radians(30))
_COS_6, _SIN_6 = math.cos(math.radians(6)), math.sin(math.radians(6))
_COS_63, _SIN_63 = math.cos(math.radians(63)), math.sin(math.radians(63))


def compiled(loop: Loop) -> Loop:
    kernel: Loop = njit(cache=True, nogil=True, error_model="numpy")(loop)
    return kernel


@compiled
def _vividness(chroma: float) -> float:
    return math.sqrt(chroma**7 / (chroma**7 + 25.0**7))


@compiled
def _lightness_term(first: float, second: float) -> float:
    offset = (0.5 * (first + second) - 50) ** 2
    return (second - first) / (1 + 0.015 * offset / math.sqrt(20 + offset))


@compiled
def _hue_weight(cos: float, sin: float) -> float:
    """The formula's T, from the cosine and sine of the mean hue."""
    cos2, sin2 = cos * cos - sin * sin, 2 * sin * cos
    cos3, sin3 = cos2 * cos - sin2 * sin, sin2 * cos + cos2 * sin
    cos4, sin4 = cos2 * cos2 - sin2 * sin2, 2 * sin2 * cos2
    return (
        1
        - 0.17 * (cos * _COS_30 + sin * _SIN_30)
        + 0.24 * cos2
        + 0.32 * (cos3 * _COS_6 - sin3 * _SIN_6)
        - 0.20 * (cos4 * _COS_63 + sin4 * _SIN_63)
    )


@compiled
def _chromatic_square(a1: float, b1: float, a2: float, b2: float, mean_chroma: float) -> float:
    """What chroma and hue add to the square of CIEDE2000."""
    stretch = 1.5 - 0.5 * _vividness(mean_chroma)
    opposite = a1 * b2 == a2 * b1  # if they also point apart; judged before any rounding
    a1, a2 = a1 * stretch, a2 * stretch
    c1, c2 = math.sqrt(a1 * a1 + b1 * b1), math.sqrt(a2 * a2 + b2 * b2)
    chroma = 0.5 * (c1 + c2)
    chroma_term = (c2 - c1) / (1 + 0.045 * chroma)
    if c1 * c2 < 1e-100:
        return chroma_term**2
    # The sum and the difference of the two hues' directions, both times c1 c2.
    x, y, dx, dy = a2 * c1 + a1 * c2, b2 * c1 + b1 * c2, a2 * c1 - a1 * c2, b2 * c1 - b1 * c2
    turn = math.copysign(1.0, a1 * b2 - a2 * b1)
    if a1 * a2 + b1 * b2 < 0:  # the sum cancels, but the mean is also square to the difference
        if opposite:
            turn = 1.0 if b1 > 0 or (b1 == 0 and a1 > 0) else -1.0
        x, y = turn * dy, -turn * dx
    scale = 1 / math.sqrt(x * x + y * y)
    hue_gap = turn * math.sqrt((dx * dx + dy * dy) / (c1 * c2))
    hue_term = hue_gap / (1 + 0.015 * chroma * _hue_weight(x * scale, y * scale))
    square = chroma_term**2 + hue_term**2
    if y >= 0 and x > -0.5 * y:  # up to a hue of 116°, the blue correction is lost in rounding
        return square
    hue = math.degrees(math.atan2(y, x)) % 360
    rotation = math.sin(math.pi / 3 * math.exp(-(((hue - 275) / 25) ** 2)))
    return square - 2 * _vividness(chroma) * rotation * chroma_term * hue_term


@compiled
def _distance(p: Floats, q: Floats, i: int, j: int, radius: float) -> float:
    """The distance of two pixels, or infinity as soon as it is seen to be past `radius`."""
    apart = math.sqrt((p[i, 0] - q[j, 0]) ** 2 + (p[i, 1] - q[j, 1]) ** 2)
    lightness = _lightness_term(p[i, 2], q[j, 2])
    if apart + abs(lightness) > radius:
        return math.inf
    chromatic = _chromatic_square(p[i, 3], p[i, 4], q[j, 3], q[j, 4], 0.5 * (p[i, 5] + q[j, 5]))
    return apart + math.sqrt(lightness**2 + chromatic)


@compiled
def pixel_distances(p: Floats, q: Floats, sources: Indices, targets: Indices) -> Floats:
    distances = np.empty(sources.size)
    for pair in range(sources.size):
        distances[pair] = _distance(p, q, sources[pair], targets[pair], math.inf)
    return distances


@compiled
def pixels_within(
    p: Floats, q: Floats, rows: Indices, width: int, radius: float
) -> tuple[Indices, Indices, Floats]:
    """The pairs of P's pixels `rows` and Q's pixels at most `radius` apart, with distances."""
    room, height = rows.size * len(q), len(q) // width
    sources, targets, distances = np.empty(room, np.intp), np.empty(room, np.intp), np.empty(room)
    reach, count = min(radius, float(len(p) + len(q))), 0
    for i in rows:
        y, x = int(p[i, 0]), int(p[i, 1])
        for line in range(max(y - int(reach), 0), min(y + int(reach) + 1, height)):
            half = int(math.sqrt(reach**2 - (line - y) ** 2) + 1e-6)
            for j in range(
                line * width + max(x - half, 0), line * width + min(x + half + 1, width)
            ):
                distance = _distance(p, q, i, j, radius)
                sources[count], targets[count], distances[count] = i, j, distance
                count += distance <= radius
    return sources[:count].copy(), targets[:count].copy(), distances[:count].copy()
