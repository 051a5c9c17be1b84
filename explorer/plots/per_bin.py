"""Where a distance comes from: each bin's share, and the gap between the cumulative curves."""

import numpy as np
import plotly.graph_objects as go

from explorer.data import Scenario
from explorer.metrics import UndefinedDistance, find
from explorer.plots import axes, style
from explorer.plots.bars import bars, tint, visible_blocks


def shares(scenario: Scenario, distance: str, height: int = 380) -> go.Figure:
    """Each bin's term in a bin-to-bin distance; infinite terms are marked ∞."""
    record, histogram, blocks = find(distance), scenario.p, visible_blocks(scenario.p)
    terms = record.shares(scenario.pair, **scenario.arguments(record))
    finite = blocks.totals(np.where(np.isfinite(terms), terms, 0.0))
    infinite = np.nonzero(blocks.totals(np.isinf(terms) + 0.0))
    edges = [blocks.edges(histogram, axis) for axis in range(finite.ndim)]
    places = [((e[:-1] + e[1:]) / 2)[at] for e, at in zip(edges, infinite, strict=True)]
    most = float(np.abs(finite).max()) or 1.0
    marks = {"type": "scatter", "mode": "text", "text": "∞", "hoverinfo": "skip", "x": places[-1]}
    marks["textfont"] = {"color": style.ALERT, "size": 18}
    if finite.ndim == 1:
        is_p = blocks.totals(scenario.pair.difference) > 0
        traces = [
            bars(histogram, blocks, np.where(side, finite, np.nan), name=name, marker=tint(color))
            | style.movable("bars")
            for name, side, color in (
                ("P has more", is_p, style.P_COLOR),
                ("Q has more", ~is_p, style.Q_COLOR),
            )
        ]
        low, high = axes.steady(finite.min(initial=0)), axes.steady(most)
        traces.append(marks | {"y": np.full(len(places[0]), 0.94 * high), "showlegend": False})
        across = axes.position_axis(histogram.axes[0], range=edges[0][[0, -1]].tolist())
        down = {"title": {"text": "the bin's term"}, "range": [low, high]}
    else:
        look = {"colorscale": style.SIGNED_SCALE, "zmin": -most, "zmax": most}
        if finite.min() >= 0:
            look = {"colorscale": style.AMOUNT_SCALE, "zmin": 0, "zmax": most}
        heatmap = axes.grid_heatmap(
            histogram, blocks, finite, colorbar=axes.colorbar("term"), **look
        )
        traces = [heatmap | {"name": ""}, marks | {"y": places[0], "showlegend": False}]
        across, down = axes.grid_axes(histogram)
    return style.figure(
        traces,
        height=height,
        barmode="overlay",
        xaxis=across,
        yaxis=down,
        annotations=axes.coarse_note(blocks),
        uirevision=axes.same_bins(histogram) + distance,
    )


def cumulative(scenario: Scenario, height: int = 380) -> go.Figure:
    """The running totals of P and Q at unit mass. The area between them is the plain 1-D EMD.

    On a circle, Q's curve is raised by the amount that makes that area least.
    """
    histogram, pair = scenario.p, scenario.given.scaled
    if histogram.layout not in ("line", "circle"):
        raise UndefinedDistance("Cumulative curves need bins on a line or a circle.")
    axis, p, q = histogram.axes[0], np.cumsum(pair.p), np.cumsum(pair.q)
    end, name = axis.bounds[-1], "Q"
    if histogram.layout == "circle":
        end, lift = axis.positions[0] + np.ptp(axis.bounds), float(np.median(p - q))
        q, name = q + lift, f"Q {'+' if lift >= 0 else '−'} {abs(lift):.3g}"
    x = np.append(axis.positions, end)
    area = float(np.abs(p - q) @ np.diff(x))
    blocks = visible_blocks(histogram)
    shown = np.append(np.arange(0, len(axis), blocks.steps[0]), len(axis))

    def curve(totals: np.ndarray, name: str, color: str) -> dict[str, object]:
        line = {"shape": "hv", "color": color, "width": 2.5}
        y = totals[shown.clip(max=len(axis) - 1)]
        return {
            "type": "scatter",
            "mode": "lines",
            "x": x[shown],
            "y": y,
            "name": name,
            "line": line,
        }

    gap = {"fill": "tonexty", "fillcolor": style.translucent(style.NEUTRAL, 0.25)}
    note = axes.caption(f"The area between the curves is {area:.4g}", 1, xanchor="right")
    return style.figure(
        [curve(p, "P", style.P_COLOR), curve(q, name, style.Q_COLOR) | gap],
        height=height,
        xaxis=axes.position_axis(axis),
        yaxis={"title": {"text": "share of the mass so far"}},
        legend={"traceorder": "normal"},
        annotations=[note, *axes.coarse_note(blocks, "Drawn in")],
        uirevision=axes.same_bins(histogram),
    )
