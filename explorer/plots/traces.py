"""Many lines or filled shapes in one trace, as Plotly's time grows with the number of traces."""

from typing import Any

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.plots import style

Trace = dict[str, Any]


def shapes(x: Floats, y: Floats) -> Trace:
    """One trace of closed shapes, from a row of outline points for each."""
    if not len(x):  # one of no size, or Plotly would give the trace no colour and no legend entry
        x = y = np.zeros((1, 1))
    return strokes(x, y) | {"mode": "none", "fill": "toself"} | style.movable("outlines")


def strokes(x: Floats, y: Floats) -> Trace:
    """One trace of separate lines, from a row of points for each."""
    x, y = (np.column_stack([rows, np.full(len(rows), np.nan)]).ravel() for rows in (x, y))
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "hoverinfo": "skip"}


def hatched(color: str, shape: str) -> Trace:
    pattern = {"shape": shape, "size": 5, "solidity": 0.35, "fgcolor": color, "fgopacity": 0.9}
    return {"fillpattern": pattern | {"bgcolor": style.translucent(color, 0.1)}}
