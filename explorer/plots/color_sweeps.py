"""Differences and names along a run of colours, which lies under the curves as their axis."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.color_differences import robust_forms
from explorer.metrics import color
from explorer.metrics.arrays import Floats
from explorer.metrics.color.spaces import Bytes
from explorer.plots import axes, style
from explorer.plots.colors import OUTLINE
from explorer.plots.traces import Trace

TERM_CODES = color.to_hex(color.TERM_COLORS)
LANDMARKS = {"#ff0000": "red", "#ffff00": "yellow", "#00ff00": "green"}
_CHANCE_AXIS = {"title": {"text": "probability"}, "range": [0, 1], "tickformat": ".0%"}


def difference_sweep(
    colors: Bytes, raw: Floats, threshold: float, sigma: float, title: str, height: int = 380
) -> go.Figure:
    """The difference to each colour: raw, thresholded, and saturated to the same ceiling."""
    forms, codes = robust_forms(raw, threshold, sigma), color.to_hex(colors)
    forms["saturated, times t"] = threshold * forms.pop("saturated")
    traces = [
        {"type": "scatter", "mode": "lines", "x": np.arange(len(codes)), "y": values, "name": name}
        | {"line": {"color": ink, "width": 2.5}, "text": codes}
        | {"hovertemplate": "%{text}: %{y:.2f}"}
        for (name, values), ink in zip(forms.items(), style.SERIES[2::-1], strict=True)
    ]
    marks = [
        {"x": place, "y": raw[place], "text": f"{LANDMARKS[code]}: {raw[place]:.0f}"}
        | {"ax": 0, "ay": -26, "arrowcolor": style.NEUTRAL, "arrowwidth": 1}
        for place, code in enumerate(codes)
        if code in LANDMARKS
    ]
    values = {"title": {"text": title}, "range": [0, 1.15 * float(raw.max()) or 1.0]}
    return _over(codes, traces, values, height, annotations=marks, uirevision=title)


def name_sweep(colors: Bytes, height: int = 300) -> go.Figure:
    """The 11 probabilities of each colour, stacked."""
    codes = color.to_hex(colors)
    traces = [
        {"type": "scatter", "mode": "lines", "x": np.arange(len(codes)), "y": chances, "name": term}
        | {"stackgroup": "terms", "fillcolor": code, "line": OUTLINE, "text": codes}
        | {"hovertemplate": "%{text}: %{y:.0%}", "showlegend": bool(chances.max() > 0.03)}
        for term, code, chances in zip(color.TERMS, TERM_CODES, color.names(colors).T, strict=True)
    ]
    return _over(codes, traces, _CHANCE_AXIS, height)


def name_bars(chances: Floats, title: str = "probability", height: int = 260) -> go.Figure:
    """A bar for each of the 11 terms, in the term's own colour."""
    bars = {"type": "bar", "x": color.TERMS, "y": chances, "hoverinfo": "skip"}
    labels = {"texttemplate": "%{y:.0%}", "textposition": "outside", "cliponaxis": False}
    return style.figure(
        [bars | labels | {"marker": {"color": TERM_CODES, "line": OUTLINE}}],
        height=height,
        yaxis=_CHANCE_AXIS
        | {"title": {"text": title}, "range": [0, min(1, max(0.2, 1.2 * chances.max()))]},
    )


def _over(
    codes: list[str], traces: list[Trace], values: axes.Layout, height: int, **layout: Any
) -> go.Figure:
    strip = {
        "type": "bar",
        "y": np.ones(len(codes)),
        "yaxis": "y2",
        "width": 1.0,
        "showlegend": False,
    }
    look = {"marker": {"color": codes, "line": {"color": codes, "width": 1}}}
    return style.figure(
        [*traces, strip | look | {"hovertext": codes, "hoverinfo": "text"}],
        height=height,
        xaxis=axes.HIDDEN | {"range": [-0.5, len(codes) - 0.5]},
        yaxis=values | {"domain": [0.12, 1]},
        yaxis2=axes.HIDDEN | {"domain": [0, 0.1], "range": [0, 1], "fixedrange": True},
        **layout,
    )
