"""How distances do on a collection: the leaderboard, a parameter's curve, and the groups."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.groups import Box, GroupComparison
from explorer.analysis.tuning import Tuning
from explorer.metrics.arrays import Floats
from explorer.plots import style

if TYPE_CHECKING:
    import pandas as pd

MEASURES = {"map": "Mean average precision", "accuracy": "Nearest-neighbour accuracy"}
MOST_BOXES = 30


def ranking(table: "pd.DataFrame") -> go.Figure:
    """Both scores of each distance in a leaderboard, with their 95% intervals."""
    table, traces = table.dropna(subset="map"), []
    for number, (column, name) in enumerate(MEASURES.items()):
        scores = table[[column, f"{column}_low", f"{column}_high"]].to_numpy(dtype=float)
        color = style.SERIES[2 * number]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": name,
                "error_x": _errors(scores, color),
            }
            | {"x": scores[:, 0], "y": np.arange(len(table)) + 0.3 * number - 0.15}
            | {"marker": {"color": color, "size": 9, "symbol": ("circle", "diamond")[number]}}
            | {"hovertemplate": "%{x:.3f}"}
        )
    names = {"tickvals": list(range(len(table))), "ticktext": list(table["title"])}
    return style.figure(
        traces,
        height=90 + 30 * len(table),
        uirevision=str(table["map"].sum()),
        yaxis=names | {"range": [len(table) - 0.5, -0.5], "zeroline": False},
    )


def tuning_curve(tuning: Tuning, height: int = 380) -> go.Figure:
    """The score at each value, on the half that chose the best one and on the held-out half."""
    line = {"type": "scatter", "mode": "lines+markers", "x": tuning.values}
    held_out = {
        "name": "Held-out half",
        "y": tuning.held_out[:, 0],
        "line": {"color": style.ACCENT},
    }
    ring = {"symbol": "circle-open", "size": 18, "color": style.ALERT, "line": {"width": 3}}
    traces: list[dict[str, Any]] = [
        line
        | {"name": "Training half", "y": tuning.training[:, 0], "line": {"color": style.SERIES[2]}},
        line
        | held_out
        | {"error_y": _errors(tuning.held_out, style.translucent(style.ACCENT, 0.5))},
        {"type": "scatter", "mode": "lines", "name": "Held-out, as set now"}
        | {"x": tuning.values[[0, -1]], "y": [tuning.before] * 2}
        | {"line": {"color": style.NEUTRAL, "dash": "dash"}},
        {"type": "scatter", "mode": "markers", "name": "Best in training", "marker": ring}
        | {"x": [tuning.best], "y": [tuning.training[tuning.best_index, 0]]},
    ]
    ticks = {"tickvals": tuning.values, "ticktext": [f"{value:.3g}" for value in tuning.values]}
    scale = {"type": "log" if tuning.values[0] > 0 else "linear", "zeroline": False}
    return style.figure(
        traces,
        height=height,
        uirevision=f"{tuning.distance.name} {tuning.values}",
        xaxis={"title": {"text": tuning.parameter.label}, **ticks, **scale},
        yaxis={"title": {"text": MEASURES["map"]}},
    )


def group_boxes(comparison: GroupComparison, title: str = "distance") -> go.Figure:
    """Quartiles and extremes. Whatever is infinite is drawn at the largest finite value."""
    boxes = [box for within in (True, False) for box in _some(comparison, within)]
    top = max((value for box in boxes for value in box[3:] if math.isfinite(value)), default=1.0)
    traces = []
    for within, name, color in ((True, "Within", style.ACCENT), (False, "Between", style.ALERT)):
        places = [place for place, box in enumerate(boxes) if box.within is within]
        figures = np.minimum([boxes[place][3:] for place in places], top).T
        traces.append(
            {"type": "box", "orientation": "h", "name": f"{name} groups", "y": places}
            | dict(zip(("lowerfence", "q1", "median", "q3", "upperfence"), figures, strict=True))
            | {"line": {"color": color, "width": 1.5}, "fillcolor": style.translucent(color, 0.25)}
        )
    names = [style.plain(box.name) + " (up to ∞)" * math.isinf(box.largest) for box in boxes]
    return style.figure(
        traces,
        height=110 + 30 * len(boxes),
        uirevision=f"{top} {len(boxes)}",
        xaxis={"title": {"text": title}, "rangemode": "tozero"},
        yaxis={"tickvals": list(range(len(boxes))), "ticktext": names}
        | {"autorange": "reversed", "zeroline": False},
    )


def _some(comparison: GroupComparison, within: bool) -> list[Box]:
    return [box for box in comparison.boxes if box.within is within][:MOST_BOXES]


def _errors(scores: Floats, color: str) -> dict[str, Any]:
    mean, low, high = scores.T
    return {"array": high - mean, "arrayminus": mean - low, "color": color, "width": 0}
