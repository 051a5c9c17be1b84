"""Compiled loops for colour images, whose million pairs of pixels are too slow in NumPy.

A pixel is a column (y, x, L, a, b, chroma). Tests hold these loops to scikit-image's CIEDE2000.
Here hues are unit vectors and not angles, which spares nearly all of the trigonometry.
"""

import math

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.compiled import compiled, inlined

Y, X, L, A, B, CHROMA = range(6)
TINY = 1e-300  # turns the 0 / 0 of a grey, which has no hue, into 0
_COS_30, _SIN_30 = math.cos(math.radians(30)), math.sin(math.radians(30))
_COS_6, _SIN_6 = math.cos(math.radians(6)), math.sin(math.radians(6))
_COS_63, _SIN_63 = math.cos(math.radians(63)), math.sin(math.radians(63))


@inlined
def _vividness(chroma: float) -> float:
    cube = chroma * chroma * chroma
    seventh = cube * cube * chroma
    return math.sqrt(seventh / (seventh + 25.0**7))


@inlined
def _lightness_term(first: float, second: float) -> float:
    offset = (0.5 * (first + second) - 50) ** 2
    return (second - first) / (1 + 0.015 * offset / math.sqrt(20 + offset))


@inlined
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


@inlined
def _terms(p: Floats, q: Floats, i: int, j: int) -> tuple[float, float, float, float]:
    """The sum of CIEDE2000's three squares; the factor of its blue correction; the mean hue."""
    a1, b1, a2, b2 = p[A, i], p[B, i], q[A, j], q[B, j]
    cross = a1 * b2 - a2 * b1
    # Hues that are exactly opposite turn forwards from the one below 180 degrees.
    turn = 1.0 if (cross if cross else b1 if b1 else a1) > 0 else -1.0
    stretch = 1.5 - 0.5 * _vividness(0.5 * (p[CHROMA, i] + q[CHROMA, j]))
    a1, a2 = a1 * stretch, a2 * stretch
    c1, c2 = math.sqrt(a1 * a1 + b1 * b1), math.sqrt(a2 * a2 + b2 * b2)
    chroma = 0.5 * (c1 + c2)
    chroma_term = (c2 - c1) / (1 + 0.045 * chroma)
    # The sum and the difference of the two hues' directions, both times c1 c2.
    x, y, dx, dy = a2 * c1 + a1 * c2, b2 * c1 + b1 * c2, a2 * c1 - a1 * c2, b2 * c1 - b1 * c2
    if a1 * a2 + b1 * b2 < 0:  # the sum cancels, but the mean is also square to the difference
        x, y = turn * dy, -turn * dx
    scale = 1 / math.sqrt(x * x + y * y + TINY)
    hue_gap = turn * math.sqrt((dx * dx + dy * dy) / (c1 * c2 + TINY))
    hue_term = hue_gap / (1 + 0.015 * chroma * _hue_weight(x * scale, y * scale))
    squares = _lightness_term(p[L, i], q[L, j]) ** 2 + chroma_term**2 + hue_term**2
    return squares, 2 * _vividness(chroma) * chroma_term * hue_term, x, y


@inlined
def _finished(squares: float, factor: float, x: float, y: float) -> float:
    """CIEDE2000 from what `_terms` gives."""
    if y >= 0 and x >= -0.5 * y:  # up to a hue of 116 degrees, the correction is lost in rounding
        return math.sqrt(squares)
    hue = 180 + math.degrees(math.atan2(-y, -x))
    rotation = math.sin(math.pi / 3 * math.exp(-(((hue - 275) / 25) ** 2)))
    return math.sqrt(squares - factor * rotation)


@inlined
def _apart(p: Floats, q: Floats, i: int, j: int) -> float:
    return math.sqrt((p[Y, i] - q[Y, j]) ** 2 + (p[X, i] - q[X, j]) ** 2)


@compiled
def pixel_distances(p: Floats, q: Floats, sources: Indices, targets: Indices) -> Floats:
    distances = np.empty(sources.size)
    for pair in range(sources.size):
        i, j = sources[pair], targets[pair]
        squares, factor, x, y = _terms(p, q, i, j)
        distances[pair] = _apart(p, q, i, j) + _finished(squares, factor, x, y)
    return distances


@compiled
def pixels_within(
    p: Floats, q: Floats, rows: Indices, radius: float
) -> tuple[Indices, Indices, Floats]:
    """The pairs of P's pixels `rows` (rising) and Q's at most `radius` apart, with distances."""
    size, room, count = q.shape[1], rows.size * q.shape[1], 0
    sources, targets, distances = np.empty(room, np.intp), np.empty(room, np.intp), np.empty(room)
    near, chosen, terms = np.empty_like(q), np.empty(size, np.intp), np.empty((4, size))
    apart, least = np.empty(size), np.empty(size)
    squares, factor, x, y = terms[0], terms[1], terms[2], terms[3]
    first = last = 0
    for i in rows:
        while first < size and q[Y, first] < p[Y, i] - radius:
            first += 1
        while last < size and q[Y, last] <= p[Y, i] + radius:
            last += 1
        # Place and lightness alone rule out most pairs. Each step is a loop of its own, and
        # over unsigned or adjacent places, so that the processor takes several pairs at once.
        for j in range(np.uintp(first), np.uintp(last)):
            apart[j] = _apart(p, q, i, j)
            least[j] = apart[j] + abs(_lightness_term(p[L, i], q[L, j]))
        found = 0
        for j in range(first, last):
            chosen[found] = j
            found += least[j] <= radius
        for field in range(L, len(q)):
            for k in range(found):
                near[field, k] = q[field, chosen[k]]
        for k in range(found):
            squares[k], factor[k], x[k], y[k] = _terms(p, near, i, k)
        for k in range(found):
            j = chosen[k]
            if squares[k] - max(factor[k], 0.0) <= (radius - apart[j]) ** 2 + 1e-9:
                distance = apart[j] + _finished(squares[k], factor[k], x[k], y[k])
                sources[count], targets[count], distances[count] = i, j, distance
                count += distance <= radius
    return sources[:count].copy(), targets[:count].copy(), distances[:count].copy()
