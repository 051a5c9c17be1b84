"""The weighted wavelet coefficients of a difference of histograms."""

import math

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.errors import UndefinedDistance
from explorer.metrics.ground.lattice import Lattice
from explorer.metrics.limits import MAX_BINS, require_at_most


def wavelet_norm(difference: Floats, grid: Lattice, moments: int) -> float:
    """The sum of 2^(k (1 + n/2)) |coefficient| over levels k from 1, the finest, in n dimensions.

    Levels go on until a wavelet's step spans the grid. What is left of the smooth part then
    counts like the last details, so that only equal histograms come to 0.
    """
    import pywt

    if not math.isclose(min(grid.spacing), max(grid.spacing)):
        raise UndefinedDistance("It needs bins that are equally wide along every axis.")
    # Past an open end there is no mass, and the coefficients spill over by a filter's length.
    spilled = math.prod(max(length, 2 * moments) for length in grid.shape)
    require_at_most(spilled, 2 * MAX_BINS, "wavelet coefficients", "Use fewer moments.")
    wavelet = pywt.Wavelet(f"sym{moments}" if moments > 1 else "haar")
    smooth, weight, total = difference.reshape(grid.shape), 1.0, 0.0
    for _ in range(math.ceil(math.log2(max(grid.shape)))):
        axes = [axis for axis, length in enumerate(smooth.shape) if length > 1]
        modes = ["periodization" if grid.cyclic[axis] else "zero" for axis in axes]
        # A circle of odd length gets an empty bin, where PyWavelets would repeat the last mass.
        odd = [n % 2 * (n > 1) * wraps for n, wraps in zip(smooth.shape, grid.cyclic, strict=True)]
        if any(odd):
            smooth = np.pad(smooth, [(0, extra) for extra in odd])
        parts = pywt.dwtn(smooth, wavelet, modes, axes)
        smooth = parts.pop("a" * len(axes))
        weight *= 2 ** (1 + len(axes) / 2)
        total += weight * sum(float(np.abs(details).sum()) for details in parts.values())
    return (total + weight * float(np.abs(smooth).sum())) * grid.spacing[0]
