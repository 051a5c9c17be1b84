"""The geometry of the quadratic form: its linear map, its eigenvalues and its ellipses."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.linear_map import eigenvalues, mapped, square_root
from explorer.data import Histogram, Scenario
from explorer.data.coarse import Blocks
from explorer.plots import axes, style
from explorer.plots.bars import COLORS, bars, tint


def linear_map(scenario: Scenario, height: int = 380) -> go.Figure:
    """WP and WQ for bins in a row. Their Euclidean distance is the quadratic form."""
    histogram = scenario.p
    if len(histogram.shape) != 1:
        raise ValueError("The linear map is drawn only for bins in a row.")
    blocks = Blocks(histogram.shape, (1,))
    traces = [
        bars(histogram, blocks, values, name=name, marker=tint(color, 0.7))
        for values, name, color in zip(mapped(scenario), ("WP", "WQ"), COLORS, strict=False)
    ]
    across, up = axes.position_axis(histogram.axes[0]), {"title": {"text": "after the map W"}}
    return style.figure(traces, height=height, barmode="overlay", xaxis=across, yaxis=up)


def spectrum(scenario: Scenario, height: int = 380) -> go.Figure:
    """The similarity matrix's eigenvalues in order, with the negative ones set apart."""
    values = eigenvalues(scenario.similarity)
    ranks, size = np.arange(1, values.size + 1), 12 if values.size <= 32 else 6
    traces = [
        {"type": "scatter", "mode": "markers", "x": ranks[chosen], "y": values[chosen]}
        | {"name": f"{chosen.sum()} {name}", "marker": {"color": color, "size": size}}
        for name, chosen, color in (
            ("negative", values < 0, style.ALERT),
            ("zero", values == 0, style.SERIES[2]),
            ("positive", values > 0, style.ACCENT),
        )
    ]
    zero_line = {"rangemode": "tozero", "zerolinecolor": style.NEUTRAL}
    return style.figure(
        traces,
        height=height,
        showlegend=True,
        xaxis={"title": {"text": "eigenvalues of A, from the least"}, "showgrid": False},
        yaxis={"title": {"text": "eigenvalue"}} | zero_line,
    )


def ellipses(scenario: Scenario, third: Histogram, height: int = 380) -> go.Figure:
    """Two-bin histograms as points, with the rings 1, 2 and 3 from P in Mahalanobis distance."""
    if scenario.p.size != 2:
        raise ValueError("Ellipses are drawn only for histograms of two bins.")
    angles = np.linspace(0, 2 * np.pi, 121)
    ring = square_root(scenario.covariance) @ [np.cos(angles), np.sin(angles)]
    centre = scenario.pair.p
    line = {"type": "scatter", "mode": "lines", "hoverinfo": "skip"}
    traces = [
        line | {"x": x, "y": y, "line": {"color": style.translucent(style.P_COLOR, 1 - radius / 4)}}
        for radius in (1, 2, 3)
        for x, y in [centre[:, None] + radius * ring]
    ]
    points = (centre, scenario.pair.q, scenario.with_masses(q=third.masses).pair.q)
    for name, (x, y), color in zip("PQK", points, COLORS, strict=True):
        look = {"marker": {"color": color, "size": 15}, "textposition": "top right"}
        text = {"mode": "markers+text", "text": f"<b>{name}</b>", "name": name}
        traces.append({"type": "scatter", "x": [x], "y": [y]} | text | look)
    return style.figure(
        traces,
        height=height,
        showlegend=False,
        annotations=[axes.caption("Rings: 1, 2 and 3 from P", 0.5, xanchor="center")],
        xaxis={"title": {"text": "mass in bin 0"}, "constrain": "domain"},
        yaxis={"title": {"text": "mass in bin 1"}, "scaleanchor": "x", "constrain": "domain"},
    )
