"""A plan on a line: P above, Q below, and ribbons between them as wide as the mass."""

import numpy as np
import plotly.graph_objects as go

from explorer.data import Scenario
from explorer.metrics.arrays import Floats
from explorer.plots import axes, style
from explorer.plots.flow.parts import Picture

BAR_HEIGHT = 0.42  # of the space between the two rows of bars
DOWN = np.linspace(0, 1, 9)
EASED = DOWN * DOWN * (3 - 2 * DOWN)


def ribbons(scenario: Scenario, height: int) -> go.Figure:
    picture = Picture.of(scenario)
    plan, centres = picture.moves, picture.centres()
    widths = np.diff(picture.blocks.edges(scenario.p))
    # As wide as can be without a bin's ribbons spilling over its bar.
    crowding = (np.maximum(picture.p, picture.q) / picture.peak / widths).max()
    scale = 0.9 / (crowding or 1.0)

    def left_ends(bins: np.ndarray, others: np.ndarray, moved: Floats) -> Floats:
        offsets = (picture.stacked(bins, others) - moved[bins] / 2) / picture.peak
        return np.asarray(centres[bins] + scale * offsets)

    top = left_ends(plan.sources, plan.targets, picture.p - plan.p_surplus)
    bottom = left_ends(plan.targets, plan.sources, picture.q - plan.q_surplus)
    left = top[:, None] + (bottom - top)[:, None] * EASED
    x = np.hstack([left, left[:, ::-1] + scale * (plan.masses / picture.peak)[:, None]])
    y = np.broadcast_to(np.concatenate([1 - DOWN, 1 - DOWN[::-1]]), x.shape)

    def bar(name: str, low: Floats, high: Floats) -> tuple[Floats, Floats]:
        corners = centres[:, None] + 0.45 * widths[:, None] * np.array([-1, 1, 1, -1])
        levels = BAR_HEIGHT * np.column_stack([low, low, high, high])
        return corners, (1 + levels if name == "P" else -levels)

    traces = [*picture.bars(bar), *picture.bands(x, y)]
    ends = scenario.p.axes[0].bounds[[0, -1]].tolist()
    layout = picture.layout(
        xaxis=axes.position_axis(scenario.p.axes[0], range=ends),
        yaxis=axes.HIDDEN | {"range": [-BAR_HEIGHT - 0.02, BAR_HEIGHT + 1.02], "fixedrange": True},
    )
    return style.figure(traces, height=height, **layout)
