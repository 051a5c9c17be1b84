"""One step of the flow network's transformation: P's bins above, Q's below, the hub at the side."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.transformation import Step
from explorer.data import Scenario
from explorer.metrics.solvers import Role
from explorer.plots import axes, style
from explorer.plots.traces import strokes

LARGEST_NODE = 44


def transformation_step(scenario: Scenario, step: Step, height: int = 380) -> go.Figure:
    """A node keeps its place from step to step, and its area is the mass that it has or needs."""
    network, bins, toll = step.network, scenario.p.size, scenario.ground.largest
    is_hub = network.roles == Role.HUB
    x = np.where(is_hub, bins + 0.5, network.bins)
    y = np.where(is_hub, 0.5, network.roles == Role.SOURCE)
    ends = np.column_stack([network.tails, network.heads])
    by_hub, dear = is_hub[ends].any(axis=1), network.costs >= toll
    kinds = (
        ("costs t", dear & ~by_hub, style.translucent(style.ALERT, 0.35), 1),
        ("into the node, free", ~dear & by_hub, style.translucent(style.NEUTRAL, 0.7), 1.2),
        ("out of it, t", dear & by_hub, style.translucent(style.ALERT, 0.7), 1.2),
        ("below t", ~dear & ~by_hub, style.ACCENT, 2.5),
    )
    traces = [
        strokes(x[ends[chosen]], y[ends[chosen]])
        | {"name": name, "line": {"color": color, "width": width}}
        for name, chosen, color, width in kinds
        if chosen.any()
    ]
    masses, pair = np.abs(network.supplies), scenario.given.scaled
    sizes = LARGEST_NODE * np.sqrt(masses / max(pair.p.max(), pair.q.max()))
    colors = np.select([is_hub, y == 1], [style.SERIES[2], style.P_COLOR], style.Q_COLOR)
    marker = {
        "size": np.where(is_hub, LARGEST_NODE, sizes.clip(min=9)),
        "color": colors.tolist(),
        "symbol": np.where((masses > 0) | is_hub, "circle", "circle-open").tolist(),
        "opacity": 1,
        "line": {"width": np.where(masses > 0, 0, 2)},
    }
    nodes = {"type": "scatter", "mode": "markers", "x": x, "y": y, "showlegend": False}
    hub = {"text": "transshipment<br>node", "x": bins + 0.5, "y": 0.5, "showarrow": False}
    hub |= {"xanchor": "left", "xshift": LARGEST_NODE / 2}
    title = axes.caption(f"<b>{step.title}</b>", yshift=32, font={"size": 18})
    hover = {"customdata": masses, "hovertemplate": "mass %{customdata:.3g}<extra></extra>"}
    unruled = {"showgrid": False, "zeroline": False}
    return style.figure(
        [*traces, nodes | hover | {"marker": marker}],
        height=height,
        showlegend=True,
        margin={"t": 64},
        annotations=[title, hub] if is_hub.any() else [title],
        xaxis={"title": {"text": "bin"}, "range": [-0.7, 1.3 * bins + 1.2]}
        | {"tickvals": list(axes.tick_bins(scenario.p.axes[0], 16))}
        | unruled,
        yaxis={"tickvals": [0, 1], "ticktext": ["Q", "P"], "range": [-0.12, 1.12]} | unruled,
    )
