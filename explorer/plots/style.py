"""The look that all figures share. It reads on a light and on a dark page alike.

Backgrounds are transparent and lines are mid-grey, so no figure needs to know the theme.
"""

import html
import importlib
from collections.abc import Sequence
from typing import Any, Literal

import plotly.graph_objects as go

# From Okabe and Ito's palette, which stays distinct under colour blindness.
P_COLOR = "#2b8cd6"
Q_COLOR = "#e8890c"
NEUTRAL = "#8a919e"
ACCENT = "#009e73"
ALERT = "#d6457f"
RULE = "rgba(138, 145, 158, 0.22)"
CLEAR = "rgba(0, 0, 0, 0)"

#: For series that are neither P nor Q.
SERIES = ("#009e73", "#d6457f", "#8c6fe0", "#a39a1c", "#19a7b8", "#b5653c", "#8a919e", "#c36bd1")
#: From cheap to dear, and from little to much.
COST_SCALE = ((0.0, "#3fc1a5"), (0.5, "#8c6fe0"), (1.0, "#d6457f"))
AMOUNT_SCALE = ((0.0, "rgba(140, 111, 224, 0.04)"), (1.0, "rgba(124, 88, 230, 1)"))
SIGNED_SCALE = ((0.0, ACCENT), (0.5, "rgba(138, 145, 158, 0.06)"), (1.0, "#7c58e6"))

_AXIS = {
    "gridcolor": RULE,
    "linecolor": RULE,
    "zerolinecolor": RULE,
    "automargin": True,
    "title": {"standoff": 6, "font": {"size": 13}},
}
_TEMPLATE = {
    "layout": {
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "font": {"color": NEUTRAL, "size": 13},
        "colorway": SERIES,
        "margin": {"l": 8, "r": 8, "t": 32, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}


def figure(
    traces: list[dict[str, Any]],
    *,
    height: int = 380,
    frames: Sequence[dict[str, Any]] = (),
    **layout: Any,
) -> go.Figure:
    """A figure from plain, fully nested dicts (no `marker_color` shorthand).

    Plotly's validation is skipped, as it costs more than everything else in a live update;
    the tests validate each kind of figure instead.
    """
    layout = {"template": _TEMPLATE, "height": height, **layout}
    contents = {"data": traces, "layout": layout, "frames": frames}
    try:
        return go.Figure(contents, _validate=False)
    except AttributeError:  # Plotly looks into pandas even while another thread is loading it
        importlib.import_module("pandas")  # waits for that thread
        return go.Figure(contents, _validate=False)


def movable(
    kind: Literal["outlines", "labels", "curve", "dots", "bars", "matrix"],
) -> dict[str, Any]:
    """Marks a trace that the app may move during a drag without asking Plotly to redraw it all.

    Its axes need fixed ranges. A matrix has single precision, row 0 on top, `zmin` and `zmax`.
    """
    return {"meta": kind}


def plain(text: str) -> str:
    """A user's text for a title, tick or hover label, where Plotly would read tags."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def translucent(color: str, opacity: float) -> str:
    """
    >>> translucent("#ff8000", 0.5)
    'rgba(255, 128, 0, 0.5)'
    """
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red}, {green}, {blue}, {opacity:g})"
