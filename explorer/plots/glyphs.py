"""SIFT descriptors as stars: one in each cell, with a ray for each orientation."""

import numpy as np
import plotly.graph_objects as go

from explorer.data import Histogram
from explorer.plots import axes, style
from explorer.plots.traces import Trace, shapes, strokes

LONGEST_RAY = 0.48  # of a cell's side
GAP = 0.5


def stars(p: Histogram, q: Histogram, height: int = 320) -> go.Figure:
    """P, Q, and the outlines of both in one grid. A ray points to where the patch gets brighter."""
    rows, columns, orientations = p.shape
    row, column, turn = np.indices(p.shape).reshape(3, -1)
    centres = column + 0.5 - 1j * (row + 0.5)
    scale = LONGEST_RAY / (max(p.masses.max(), q.masses.max()) or 1.0)
    lefts = np.arange(3) * (columns + GAP)
    traces = [_grid(left, rows, columns) for left in lefts]
    sides = zip("PQ", (p, q), (style.P_COLOR, style.Q_COLOR), lefts, strict=False)
    for name, histogram, color, left in sides:
        masses = histogram.masses.ravel()
        tips = centres + scale * masses * np.exp(2j * np.pi * turn / orientations)
        rays = np.column_stack([centres, tips]) + left
        outlines = tips.reshape(-1, orientations)[:, np.r_[:orientations, 0]] + lefts[2]
        fill = {"mode": "lines", "fillcolor": style.translucent(color, 0.25)}
        traces += [
            strokes(rays.real, rays.imag) | {"line": {"color": color, "width": 2}},
            shapes(outlines.real, outlines.imag) | fill | {"line": {"color": color, "width": 1}},
            {
                "type": "scatter",
                "mode": "markers",
                "name": name,
                "x": tips.real + left,
                "y": tips.imag,
                "marker": {"color": color, "size": 3},
                "customdata": np.column_stack([row, column, 360 * turn / orientations, masses]),
                "hovertemplate": "cell (%{customdata[0]}, %{customdata[1]}), "
                "%{customdata[2]}°: %{customdata[3]:.3g}",
            },
        ]
    titles = [
        axes.caption(title, left + columns / 2, 0, xref="x", yref="y", xanchor="center")
        for title, left in zip(("P", "Q", "Both"), lefts.tolist(), strict=True)
    ]
    return style.figure(
        traces,
        height=height,
        showlegend=False,
        annotations=titles,
        xaxis=axes.HIDDEN | {"range": [-0.05, lefts[2] + columns + 0.05]},
        yaxis=axes.HIDDEN | {"range": [-rows - 0.05, 0.05], "scaleanchor": "x"},
    )


def _grid(left: float, rows: int, columns: int) -> Trace:
    across = -1j * np.arange(rows + 1)[:, None] + [0, columns]
    down = np.arange(columns + 1)[:, None] + np.array([0, -1j * rows])
    lines = np.vstack([across, down]) + left
    look = {"color": style.translucent(style.NEUTRAL, 0.4), "width": 1}
    return strokes(lines.real, lines.imag) | {"line": look}
