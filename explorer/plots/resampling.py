"""Each observed distance against the values that sampling noise alone gives it."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.noise import NoiseTest
from explorer.data.numbers import readable
from explorer.plots import style

BARS = 80
# Where infinite values go on an axis whose finite values run from 0 to 1.
INFINITE = 1.08


def noise(tests: Mapping[str, NoiseTest], height: int | None = None) -> go.Figure:
    """A row for each distance, on its own scale: the draws, the observed value and its p-value."""
    traces: list[dict[str, Any]] = []
    notes = []
    for row, test in enumerate(tests.values()):
        if not math.isnan(test.observed):
            traces += _row(test, -row, in_legend=not traces)
        verdict = "no value" if math.isnan(test.observed) else f"p = {test.p_value:.3g}"
        place = {"xref": "paper", "x": 1, "xanchor": "left", "y": 0.3 - row, "showarrow": False}
        notes.append(place | {"text": f"<b>{verdict}</b>" if test.p_value <= 0.05 else verdict})
    names = [
        test.distance.title + "<br>(higher is closer)" * test.distance.is_similarity
        for test in tests.values()
    ]
    has_infinite = any(np.isinf(np.append(t.draws, t.observed)).any() for t in tests.values())
    return style.figure(
        traces,
        height=height or 85 + 38 * len(tests),
        barmode="overlay",
        margin={"r": 84},
        annotations=notes,
        xaxis={
            "title": {"text": "share of each row's own largest value"},
            "tickvals": [0, 0.5, 1, INFINITE][: 3 + has_infinite],
            "ticktext": ["0", "50%", "100%", "∞"][: 3 + has_infinite],
            "range": [-0.02, INFINITE + 0.03],
        },
        yaxis={
            "tickvals": 0.3 - np.arange(len(tests)),
            "ticktext": names,
            "range": [0.9 - len(tests), 0.9],
            "showgrid": False,
            "zeroline": False,
        },
    )


def _row(test: NoiseTest, level: int, in_legend: bool) -> list[dict[str, Any]]:
    values = np.append(test.draws, test.observed)
    scale = float(np.abs(values[np.isfinite(values)]).max(initial=0)) or 1.0
    finite = test.draws[np.isfinite(test.draws)] / scale
    counts, edges = np.histogram(finite.clip(0, 1), BARS, (0, 1))
    counts = np.append(counts, np.isinf(test.draws).sum())
    middles, filled = (edges[:-1] + edges[1:]) / 2, counts > 0
    about = np.array([*(readable(value, 3) for value in middles * scale), "∞"])
    draws = {
        "type": "bar",
        "name": "noise alone",
        "x": np.append(middles, INFINITE)[filled],
        "y": 0.75 * counts[filled] / max(counts.max(), 1),
        "base": level,
        "width": 1 / BARS,
        "marker": {"color": style.NEUTRAL, "line": {"width": 0}},
        "hovertext": [
            f"{n} draws near {x}" for n, x in zip(counts[filled], about[filled], strict=True)
        ],
    }
    place = min(test.observed / scale, INFINITE)
    observed = {
        "type": "scatter",
        "mode": "lines+text",
        "name": "your P and Q",
        "x": [place] * 3,
        "y": [level, level + 0.4, level + 0.8],
        "text": ["", f" {readable(test.observed)} ", ""],
        "textposition": "middle left" if place > 0.8 else "middle right",
        "textfont": {"color": style.ALERT},
        "line": {"color": style.ALERT, "width": 3},
        "hovertext": f"{test.exceedances:,} of {test.draws.size:,} draws are at least as far apart",
    }
    shared = {"showlegend": in_legend, "hoverinfo": "text"}
    return [each | shared | {"legendgroup": each["name"]} for each in (draws, observed)]
