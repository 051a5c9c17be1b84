"""Colour differences by three formulas, and what a threshold or a saturation makes of them."""

import colorsys

import numpy as np

from explorer.metrics import Ground, color
from explorer.metrics.arrays import Floats
from explorer.metrics.color.spaces import Bytes, White

SWEEP_STEPS = 180


def differences(first: Bytes, second: Bytes, white: White = "D65") -> dict[str, Floats]:
    """By formula: straight lines in RGB (0 to 255) and in CIELAB, and CIEDE2000.

    >>> black, white = np.array([[0, 0, 0], [255, 255, 255]], dtype=np.uint8)
    >>> {name: round(float(d)) for name, d in differences(black, white).items()}
    {'RGB': 442, 'CIE76': 100, 'CIEDE2000': 100}
    """
    labs = color.to_lab(first, white), color.to_lab(second, white)
    return {
        "RGB": np.linalg.norm(first.astype(float) - second, axis=-1),
        "CIE76": color.cie76(*labs),
        "CIEDE2000": color.ciede2000(*labs),
    }


def from_web(codes: list[str]) -> Bytes:
    """A row of red, green and blue for each code.

    >>> from_web(["#ff8000"]).tolist()
    [[255, 128, 0]]
    """
    return np.array([list(bytes.fromhex(code[1:])) for code in codes], dtype=np.uint8)


def robust_forms(raw: Floats, threshold: float, sigma: float) -> dict[str, Floats]:
    """The differences as they are, and as a thresholded or a saturated ground would count them."""
    ground = Ground.line(1)
    return {
        "raw": raw,
        "thresholded": ground.threshold(threshold).cost_of(raw),
        "saturated": ground.saturate(sigma).cost_of(raw),
    }


def hue_sweep() -> Bytes:
    """The most vivid colours, once round from blue: red is a third of the way, and yellow half."""
    turns = 2 / 3 + np.arange(SWEEP_STEPS + 1) / SWEEP_STEPS
    return _as_bytes(255 * np.array([colorsys.hsv_to_rgb(turn % 1, 1, 1) for turn in turns]))


def saturation_sweep(target: Bytes) -> Bytes:
    """From mid-grey straight to `target`."""
    return _as_bytes(np.linspace([128, 128, 128], target, 65))


def _as_bytes(levels: Floats) -> Bytes:
    return np.rint(levels).astype(np.uint8)
