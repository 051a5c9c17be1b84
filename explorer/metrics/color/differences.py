"""How different two colours look."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.metrics.arrays import Floats
from explorer.metrics.color.spaces import as_lab


def cie76(first: ArrayLike, second: ArrayLike) -> Floats:
    """The Euclidean distance between CIELAB colours, which broadcast against each other.

    >>> float(cie76([50, 3, 0], [50, 0, 4]))
    5.0
    """
    difference: Floats = np.linalg.norm(np.subtract(*_paired(first, second)), axis=-1)
    return difference


def ciede2000(first: ArrayLike, second: ArrayLike) -> Floats:
    """CIEDE2000 between CIELAB colours, which broadcast against each other. It is no metric.

    >>> round(float(ciede2000([50, 40, 10], [50, 40, -10])), 6)
    10.975887
    """
    from skimage.color import deltaE_ciede2000

    difference: Floats = deltaE_ciede2000(*_paired(first, second))
    return difference


def _paired(first: ArrayLike, second: ArrayLike) -> tuple[Floats, ...]:
    ours, theirs = as_lab(first, "first"), as_lab(second, "second")
    try:
        return tuple(np.broadcast_arrays(ours, theirs))
    except ValueError:
        raise ValueError(
            f"Colours of shapes {ours.shape} and {theirs.shape} do not pair."
        ) from None
