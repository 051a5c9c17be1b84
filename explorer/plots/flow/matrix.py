"""A plan as the matrix F, with P and Q along its sides."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.flows import Kind
from explorer.data import Scenario
from explorer.metrics.arrays import Floats
from explorer.plots import axes, style
from explorer.plots.flow.parts import STAYS, THRESHOLD, Picture
from explorer.plots.traces import shapes

SQUARE = np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]]) / 2
DIAMOND = np.array([[0, 1, 0, -1], [-1, 0, 1, 0]]) / 2**0.5


def plan_matrix(scenario: Scenario, height: int = 380) -> go.Figure:
    """Rows are P's bins and columns Q's. The larger a mark, the more mass goes between."""
    picture = Picture.of(scenario)
    plan, count = picture.moves, picture.blocks.size
    stays, moving, capped = map(picture.of_kind, Kind)
    sides = 0.2 + 0.7 * np.sqrt(plan.masses / plan.masses.max(initial=1e-300))[:, None]
    is_capped = plan.kinds[:, None] == Kind.PAYS_THRESHOLD
    corners = np.where(is_capped, DIAMOND[:, None], SQUARE[:, None])
    # The largest mark nearly fills its cell, or outgrows a cell that is too small to see.
    x = plan.targets[:, None] + max(1, count / 60) * sides * corners[0]
    y = plan.sources[:, None] + max(1, count / 24) * sides * corners[1]
    traces = [shapes(x[stays], y[stays]) | {"fillcolor": style.NEUTRAL, "name": STAYS}]
    if scenario.ground.is_thresholded:
        traces.append(shapes(x[capped], y[capped]) | {"fillcolor": style.ALERT, "name": THRESHOLD})
    traces += picture.in_cost_colors(x[moving], y[moving], plan.costs[moving])
    traces += [picture.labels(plan.targets, plan.sources), picture.cost_key()]

    def bar(name: str, low: Floats, high: Floats) -> tuple[Floats, Floats]:
        """P beside the rows, or Q above the columns."""
        along = np.arange(count)[:, None] + 0.9 * SQUARE[0]
        out = count * 0.18 * np.column_stack([low, low, high, high])
        if name == "P":
            return 1.01 * count - 0.5 + out, along
        return along, -0.02 * count - 0.5 - out

    bins = picture.blocks.middle_bins.reshape(picture.blocks.shape)
    across = axes.block_axis(scenario.p, bins, "to Q's bin", showgrid=True)
    down = axes.block_axis(scenario.p, bins, "from P's bin", showgrid=True)
    layout = picture.layout(
        xaxis=across | {"range": [-0.5 - 0.01 * count, 1.19 * count - 0.5]},
        yaxis=down | {"range": [1.02 * count - 0.5, -0.5 - 0.2 * count]},
    )
    return style.figure([*picture.bars(bar), *traces], height=height, **layout)
