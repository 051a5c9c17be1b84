"""The triangle inequality as two routes."""

import math

import plotly.graph_objects as go

from explorer.plots import axes, style
from explorer.plots.bars import tint


def triangle(direct: float, first: float, second: float, height: int = 240) -> go.Figure:
    """D(P, Q) beside D(P, K) and D(K, Q) laid end to end, with the verdict."""
    legs = [
        ("direct", "P to Q", direct, style.SERIES[2]),
        ("by way of K", "P to K", first, style.P_COLOR),
        ("by way of K", "K to Q", second, style.Q_COLOR),
    ]
    bar = {"type": "bar", "orientation": "h", "insidetextanchor": "middle", "hoverinfo": "x+name"}
    traces = [
        bar | {"y": [route], "x": [length], "name": name, "text": name, "marker": tint(color)}
        for route, name, length, color in legs
    ]
    detour = first + second
    if math.isnan(direct + detour):
        verdict, color = "One of the three distances has no value", style.NEUTRAL
    elif math.isclose(direct, detour, rel_tol=1e-9):
        verdict, color = "The two routes are equally long", style.ACCENT
    elif direct < detour:
        verdict, color = "The detour is longer, as the inequality asks", style.ACCENT
    else:
        verdict, color = "The detour is shorter: the inequality fails", style.ALERT
    return style.figure(
        traces,
        height=height,
        barmode="stack",
        showlegend=False,
        xaxis={"title": {"text": "distance"}, "rangemode": "tozero"},
        yaxis={"autorange": "reversed"},
        annotations=[axes.caption(f"<b>{verdict}</b>", font={"color": color})],
    )
