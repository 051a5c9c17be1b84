"""Pictures of a transport plan."""

import plotly.graph_objects as go

from explorer.data import Scenario
from explorer.plots.flow.animation import moving_earth
from explorer.plots.flow.arrows import arrows
from explorer.plots.flow.chords import chords
from explorer.plots.flow.matrix import plan_matrix
from explorer.plots.flow.ribbons import ribbons

__all__ = ["moving_earth", "plan_flow", "plan_matrix"]


def plan_flow(scenario: Scenario, height: int = 380) -> go.Figure:
    """The plan as suits the bins: ribbons on a line, chords on a circle, arrows on a grid."""
    if len(scenario.p.shape) > 1:
        return arrows(scenario, height)
    return (chords if scenario.p.layout == "circle" else ribbons)(scenario, height)
