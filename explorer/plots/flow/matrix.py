"""A plan as the matrix F, with P and Q along its sides."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.flows import Kind
from explorer.data import Scenario
from explorer.plots import axes, style
from explorer.plots.bars import tint
from explorer.plots.flow.parts import STAYS, SURPLUS, THRESHOLD, Picture
from explorer.plots.traces import Trace


def plan_matrix(scenario: Scenario, height: int = 380) -> go.Figure:
    """Rows are P's bins and columns Q's. A mark's area is the mass that goes between them."""
    picture = Picture.of(scenario)
    plan, count = picture.moves, picture.blocks.size
    largest = np.clip(0.62 * height / count, 7, 26)
    sizes = 2 + largest * np.sqrt(plan.masses / plan.masses.max(initial=1e-300))
    shares = plan.costs[picture.of_kind(Kind.MOVES)] / picture.dearest
    by_cost = picture.cost_key()["marker"] | {"color": shares}
    looks: dict[Kind, tuple[str, Trace]] = {
        Kind.STAYS: (STAYS, {"color": style.NEUTRAL}),
        Kind.PAYS_THRESHOLD: (THRESHOLD, {"color": style.ALERT, "symbol": "diamond"}),
        Kind.MOVES: ("", by_cost),
    }
    traces = []
    for kind, (name, look) in looks.items():
        if (chosen := picture.of_kind(kind)).size:
            marker = {"symbol": "square", "size": sizes[chosen], "opacity": 1, "line": {"width": 0}}
            marks = {"mode": "markers", "marker": marker | look, "name": name}
            trace = picture.labels(plan.targets[chosen], plan.sources[chosen], chosen)
            traces.append(trace | marks | {"showlegend": bool(name)})
    for side in picture.sides:
        traces += _marginal(*side)

    bins = picture.blocks.middle_bins.reshape(picture.blocks.shape)
    ends, reach = [-0.6, count - 0.4], [0, picture.peak]
    across = axes.block_axis(scenario.p, bins, "to Q's bin", range=ends, showgrid=True)
    down = axes.block_axis(scenario.p, bins, "from P's bin", showgrid=True)
    layout = picture.layout(
        xaxis=across | {"domain": [0, 0.86]},
        yaxis=down | {"domain": [0, 0.82], "range": ends[::-1]},
        xaxis2=axes.HIDDEN | {"domain": [0.87, 1], "range": reach, "fixedrange": True},
        yaxis2=axes.HIDDEN | {"domain": [0.84, 1], "range": reach, "fixedrange": True},
    )
    return style.figure(traces, height=height, barmode="stack", bargap=0.1, **layout)


def _marginal(name: str, masses: np.ndarray, surplus: np.ndarray, color: str) -> list[Trace]:
    """P beside the rows, or Q above the columns."""
    along, place = (
        ("x", {"orientation": "h", "xaxis": "x2"}) if name == "P" else ("y", {"yaxis": "y2"})
    )
    bar = {"type": "bar", "hovertemplate": f"%{{{along}:.4g}}", **place}
    traces = [bar | {along: masses - surplus, "name": name, "marker": tint(color)}]
    if surplus.any():
        pattern = {"pattern": {"shape": "x", "size": 5, "fillmode": "replace"}}
        traces.append(bar | {along: surplus, "name": SURPLUS, "marker": tint(color) | pattern})
    return traces
