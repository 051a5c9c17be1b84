"""A Plotly figure on a page, quick enough to follow a drag."""

from collections.abc import Callable

import plotly.graph_objects as go
import plotly.io as pio

from explorer.app import previews
from explorer.data import Scenario
from explorer.editor.in_streamlit import Component, Message

# Not isolated: Plotly puts its own styles in the page's head.
_CHART = Component("explorer.app.blocks", "chart", isolated=False)


def chart(
    figure: go.Figure,
    key: str,
    description: str = "",
    on_click: Callable[[Message], None] | None = None,
) -> None:
    """Show `figure`. `on_click` gets a point's x, y, customdata, curveNumber and pointNumber.

    The zoom is kept for as long as the layout's `uirevision` stays the same.
    """
    _CHART.show(key, _data(figure, description, on_click is not None), on_click)


def live_chart(
    draw: Callable[[Scenario], go.Figure],
    scenario: Scenario,
    key: str,
    description: str,
    on_click: Callable[[Message], None] | None = None,
) -> None:
    """A chart of the scenario that also follows previews."""

    def data_of(shown: Scenario) -> Message:
        return _data(draw(shown), description, on_click is not None)

    previews.show(_CHART, key, scenario, data_of, on_click)


def _data(figure: go.Figure, description: str, clickable: bool) -> Message:
    contents = figure.to_dict()
    return {
        "figure": pio.to_json(contents, validate=False),
        "height": contents["layout"].get("height", 380),
        "description": description,
        "clickable": clickable,
    }
