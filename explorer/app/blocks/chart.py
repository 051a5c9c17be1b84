"""A Plotly figure on a page, quick enough to follow a drag."""

from collections.abc import Callable

import plotly.graph_objects as go
import plotly.io as pio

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
    contents = figure.to_dict()
    data = {
        "figure": pio.to_json(contents, validate=False),
        "height": contents["layout"].get("height", 380),
        "description": description,
        "clickable": on_click is not None,
    }
    _CHART.show(key, data, on_click)
