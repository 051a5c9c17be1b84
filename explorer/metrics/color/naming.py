"""The chance that someone calls a colour by each of Berlin and Kay's 11 basic terms.

The model is a softmax of cubic polynomials in CIELAB, fitted by scripts/fit_color_names.py.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.metrics.arrays import Floats
from explorer.metrics.color.fitted import TYPICAL_COLORS, WEIGHTS
from explorer.metrics.color.palette import MANY_PIXELS, palette_of
from explorer.metrics.color.spaces import BLOCK, Bytes, as_rgb, to_lab
from explorer.metrics.limits import require_at_most

TERMS = tuple(WEIGHTS)
#: A row for each term: the sRGB colour that stands for it in pictures.
TERM_COLORS: Bytes = np.array([TYPICAL_COLORS[term] for term in TERMS], dtype=np.uint8)
MAX_NAMED_COLORS = 2**26  # the answer takes 88 bytes a colour

_WEIGHTS = np.array(list(WEIGHTS.values()))
_PRODUCTS = [
    axes for degree in range(4) for axes in combinations_with_replacement(range(3), degree)
]
#: Each monomial but the first is an earlier one times a coordinate.
_FACTORS = [(_PRODUCTS.index(axes[:-1]), axes[-1]) for axes in _PRODUCTS[1:]]


def names(rgb: ArrayLike) -> Floats:
    """Each colour's probabilities, along a last axis in the order of TERMS.

    >>> TERMS[names([250, 140, 10]).argmax()]
    'orange'
    """
    colors = as_rgb(rgb)
    require_at_most(colors.size // 3, MAX_NAMED_COLORS, "colours to name")
    if colors.dtype == np.uint8 and colors.size // 3 >= MANY_PIXELS:
        palette, rows = palette_of(colors)
        return _all_chances(palette).take(rows, axis=0)
    return _all_chances(colors.reshape(-1, 3)).reshape(*colors.shape[:-1], len(TERMS))


def likeliest(rgb: ArrayLike) -> Bytes:
    """Each colour's likeliest term, as its place in TERMS, in a byte for each colour.

    >>> [TERMS[term] for term in likeliest([[0, 0, 0], [255, 255, 255]])]
    ['black', 'white']
    """
    colors = as_rgb(rgb)
    palette, rows = (
        palette_of(colors) if colors.dtype == np.uint8 else (colors.reshape(-1, 3), None)
    )
    terms = np.empty(len(palette), dtype=np.uint8)
    for block, scores in _scores(palette):
        terms[block] = scores.argmax(axis=0)
    return terms.reshape(colors.shape[:-1]) if rows is None else terms[rows]


def named_mass(colors: Bytes, masses: Floats) -> Floats:
    """The mass that each term gets when each row of `colors` shares out its own."""
    shares = (softmax(scores) @ masses[block] for block, scores in _scores(colors))
    return sum(shares, np.zeros(len(TERMS)))


def monomials(lab: Floats) -> Floats:
    """The 20 products of up to three of (L - 50) / 50, a / 50 and b / 50; a column a colour."""
    coordinates = np.ascontiguousarray(lab.T) / 50
    coordinates[0] -= 1
    products = np.ones((len(_PRODUCTS), len(lab)))
    for row, (earlier, axis) in enumerate(_FACTORS, start=1):
        np.multiply(products[earlier], coordinates[axis], out=products[row])
    return products


def softmax(scores: Floats) -> Floats:
    """Probabilities from a row of scores for each term."""
    chances: Floats = np.exp(scores - scores.max(axis=0))
    chances *= 1 / chances.sum(axis=0)
    return chances


def _scores(colors: NDArray[Any]) -> Iterator[tuple[slice, Floats]]:
    for first in range(0, len(colors), BLOCK):
        block = slice(first, first + BLOCK)
        yield block, _WEIGHTS @ monomials(to_lab(colors[block]))


def _all_chances(colors: NDArray[Any]) -> Floats:
    chances = np.empty((len(colors), len(TERMS)))
    for block, scores in _scores(colors):
        chances[block] = softmax(scores).T
    return chances
