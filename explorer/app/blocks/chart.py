"""A Plotly figure on a page, quick enough to follow a drag."""

import base64
from collections.abc import Callable
from typing import Any

import msgspec
import plotly.graph_objects as go

from explorer.app import previews, state
from explorer.data import Scenario
from explorer.editor.in_streamlit import Component, Message

# Not isolated: Plotly puts its own styles in the page's head.
_CHART = Component("explorer.app.blocks", "chart", uses=["redraw"], isolated=False)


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
    """A chart of the scenario that also follows previews. Opening another one resets its zoom."""
    opened = state.times_opened()

    def data_of(shown: Scenario) -> Message:
        return _data(draw(shown), description, on_click is not None) | {"opened": opened}

    previews.show(_CHART, key, scenario, data_of, on_click)


def _data(figure: go.Figure, description: str, clickable: bool) -> Message:
    # Part by part, as Plotly's own to_json takes longer than building the figure did.
    layout = figure.layout.to_plotly_json()
    data, frames = (
        [part.to_plotly_json() for part in parts] for parts in (figure.data, figure.frames)
    )
    contents = {"data": data, "layout": layout, "frames": frames or None}
    return {
        "figure": msgspec.json.encode(contents, enc_hook=_plain).decode(),
        "height": layout.get("height", 380),
        "description": description,
        "clickable": clickable,
    }


def _plain(value: Any) -> object:
    """NumPy's values for JSON, with matrices of floats in plotly.js's binary form."""
    if value.dtype.kind != "f" or value.ndim < 2:
        return value.tolist()
    packed = {"dtype": f"f{value.itemsize}", "bdata": base64.b64encode(value.tobytes()).decode()}
    return packed | {"shape": ",".join(map(str, value.shape))}
