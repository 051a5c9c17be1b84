"""Approximations of EMD: the pyramid of cells, and the distortion that comes with it."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.distortion import Stretches
from explorer.data import Scenario
from explorer.metrics.approximate.pyramids import pyramid
from explorer.metrics.arrays import Floats
from explorer.plots import axes, style
from explorer.plots.bars import tint

MOST_CELLS = 1024
EMPTY = style.translucent(style.NEUTRAL, 0.16)


def pyramid_levels(scenario: Scenario, height: int = 380) -> go.Figure:
    """P - Q in ever wider cells of a line, with each level's part of unshifted Indyk-Thaper."""
    if scenario.p.layout != "line":
        raise ValueError("The pyramid is drawn only for bins on a line.")
    difference = scenario.given.scaled.difference
    stacked, cells = np.stack([difference, np.ones(difference.size)]), [np.arange(difference.size)]
    traces, notes, names = [], [], []
    for level, (excess, widths) in enumerate(pyramid(stacked, cells)):
        excess = excess.round(12)
        if excess.size <= MOST_CELLS:  # narrower cells would not show
            traces.append(_cells(excess, widths, level))
        unmatched = float(np.abs(excess).sum())
        text = f"{2**level} × {unmatched:.3g} = <b>{2**level * unmatched:.3g}</b>"
        notes.append(axes.caption(text, 1, level, yref="y", yanchor="middle", xshift=8))
        names.append(f"width {2**level} ")
    return style.figure(
        traces,
        height=height,
        barmode="overlay",
        showlegend=False,
        margin={"r": 110},
        annotations=[*notes, axes.caption("Blue: P has more. Orange: Q has more.")],
        xaxis={"title": {"text": "bin"}, "showgrid": False, "zeroline": False},
        yaxis={"tickvals": list(range(len(names))), "ticktext": names}
        | {"range": [-0.5, len(names) - 0.5], "showgrid": False, "zeroline": False},
    )


def _cells(excess: Floats, widths: Floats, level: int) -> dict[str, Any]:
    colors = [
        style.translucent(style.P_COLOR if e > 0 else style.Q_COLOR, 0.4 + 0.6 * abs(e))
        if e
        else EMPTY
        for e in excess.tolist()
    ]
    return {
        "type": "bar",
        "x": widths.cumsum() - widths / 2 - 0.5,
        "y": np.full(excess.size, 0.8),
        "width": widths - 0.14,
        "base": level - 0.4,
        "marker": tint(colors),
        "customdata": excess,
        "hovertemplate": "P − Q = %{customdata:.3g}<extra></extra>",
    }


def distortion(result: Stretches, height: int = 380) -> go.Figure:
    """A point for each pair, between the lines of the least and the largest ratio to EMD."""
    far, top = float(result.exact.max()), float(result.approximate.max())
    points = {"type": "scatter", "mode": "markers", "x": result.exact, "y": result.approximate}
    traces = [points | {"name": "pairs", "marker": {"color": style.SERIES[2], "size": 9}}]
    for ratio, color in ((result.ratios.min(), style.ACCENT), (result.ratios.max(), style.ALERT)):
        line = {"type": "scatter", "mode": "lines", "line": {"color": color, "dash": "dash"}}
        traces.append(line | {"x": [0, far], "y": [0, far * ratio], "name": f"{ratio:.3g} × EMD"})
    return style.figure(
        traces,
        height=height,
        xaxis={"title": {"text": "EMD"}, "rangemode": "tozero"},
        yaxis={"title": {"text": result.title}, "range": [0, 1.1 * top]},
    )
