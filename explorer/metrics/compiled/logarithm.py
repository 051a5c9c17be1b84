"""Logarithms made of arithmetic alone. A call to the C library's would keep a loop scalar."""

import math

import numpy as np

from explorer.metrics.compiled import fused

ROOT_HALF_BITS = int(np.float64(math.sqrt(0.5)).view(np.int64))
ONE_BITS = int(np.float64(1.0).view(np.int64))
SMALLEST_NORMAL = 2.0**-1022
LOG_2 = math.log(2)


@fused
def _split(x: float) -> tuple[float, float]:
    """(k, m) with x = 2**k * m and m between sqrt(1/2) and sqrt(2), for a normal x above 0."""
    bits = np.float64(x).view(np.int64)
    exponent = np.int64(np.uint64(bits + (ONE_BITS - ROOT_HALF_BITS)) >> np.uint64(52))
    mantissa = np.int64(bits - (exponent << 52) + ONE_BITS).view(np.float64)
    # Read as the low bits of 2**52, since AVX2 cannot convert 64-bit integers.
    return np.int64(exponent | (1075 << 52)).view(np.float64) - (2.0**52 + 1023), mantissa


@fused
def _joined(x: float, k: float, f: float) -> float:
    """log(x), where x = 2**k * (1 + f), by the series of 2 artanh(f / (2 + f))."""
    s = f / (2 + f)
    z = s * s
    w = z * z
    # In pairs (Estrin's scheme), since the length of the chain of operations is what takes time.
    low = (2 + z * (2 / 3)) + w * (2 / 5 + z * (2 / 7))
    high = (2 / 9 + z * (2 / 11)) + w * (2 / 13 + z * (2 / 15)) + (w * w) * (2 / 17 + z * (2 / 19))
    value = (k * LOG_2 + s * low) + (s * (w * w)) * high
    special = -math.inf if x == 0 else x if x > 0 else math.nan
    return value if (x > 0) & (x < math.inf) else special


@fused
def log(x: float) -> float:
    subnormal = x < SMALLEST_NORMAL
    k, mantissa = _split(x * 2.0**54 if subnormal else x)
    return _joined(x, k - 54 if subnormal else k, mantissa - 1)


@fused
def log1p(x: float) -> float:
    k, mantissa = _split(1 + x)
    return _joined(1 + x, k, x if k == 0 else mantissa - 1)
