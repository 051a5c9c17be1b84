"""Histograms themselves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from explorer.data import Histogram
from explorer.data.coarse import Blocks
from explorer.plots import axes, style

MAX_BARS = 512
MAX_CELLS_A_SIDE = 128
COLORS = (style.P_COLOR, style.Q_COLOR, style.ACCENT)


def histograms(*shown: ArrayLike, names: Sequence[str] = "PQR", height: int = 280) -> go.Figure:
    """One to three histograms on the same bins: overlaid bars, or grids side by side."""
    each = [h if isinstance(h, Histogram) else Histogram.of(h) for h in shown]
    first, blocks = each[0], visible_blocks(each[0])
    series = zip(each, map(style.plain, names), COLORS[: len(each)], strict=False)
    layout: dict[str, Any] = {"annotations": axes.coarse_note(blocks)}
    if len(blocks.shape) == 1:
        traces = [
            bars(first, blocks, blocks.totals(h.masses), name=name, marker=tint(color, 0.7))
            for h, name, color in series
        ]
        layout |= {"xaxis": axes.position_axis(first.axes[0]), "yaxis": {"title": {"text": "mass"}}}
        return style.figure(traces, height=height, barmode="overlay", **layout)
    traces = []
    for index, (histogram, name, color) in enumerate(series):
        suffix, left = str(index + 1) * (index > 0), index / len(each)
        on = {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}", "name": name, "showscale": False}
        masses = blocks.totals(histogram.masses)
        traces.append(axes.grid_heatmap(first, blocks, masses, **shades(color), **on))
        across, down = axes.grid_axes(first, f"x{suffix}")
        domain = [left + 0.04, left + 1 / len(each) - 0.04]
        layout[f"xaxis{suffix}"] = across | {"domain": domain, "anchor": f"y{suffix}"}
        layout[f"yaxis{suffix}"] = down | {"anchor": f"x{suffix}"}
        layout["annotations"].append(axes.caption(name, sum(domain) / 2, xanchor="center"))
    return style.figure(traces, height=height, **layout)


def visible_blocks(histogram: Histogram) -> Blocks:
    """The bins, added up in blocks if there are more than a figure can show."""
    return Blocks.fitting(histogram.shape, MAX_BARS, MAX_CELLS_A_SIDE)


def bars(histogram: Histogram, blocks: Blocks, values: np.ndarray, **more: Any) -> dict[str, Any]:
    """A bar trace of one value for each block of a line, each as wide as its bins."""
    edges = blocks.edges(histogram)
    widths = np.diff(edges) * (0.9 if blocks.size <= 128 else 1.0)
    return {"type": "bar", "x": (edges[:-1] + edges[1:]) / 2, "y": values, "width": widths, **more}


def tint(color: str | list[str], opacity: float = 1.0) -> dict[str, Any]:
    """A marker with no outline."""
    return {"color": color, "opacity": opacity, "line": {"width": 0}}


def shades(color: str, strongest: float = 1.0) -> dict[str, Any]:
    """Heat map settings that run from nearly clear at 0 to `color`."""
    scale = [[0, style.translucent(color, 0.04)], [1, style.translucent(color, strongest)]]
    return {"colorscale": scale, "zmin": 0}
