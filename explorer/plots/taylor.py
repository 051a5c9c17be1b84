"""The partial sums of the Jensen-Shannon series, and where they end up."""

import numpy as np
import plotly.graph_objects as go

from explorer import metrics
from explorer.analysis.taylor import printed_series
from explorer.data import Scenario
from explorer.plots import style

LEAST_TERMS_SHOWN = 12


def taylor_series(scenario: Scenario, terms: int, height: int = 380) -> go.Figure:
    """The first `terms` partial sums, against the divergence and twice the divergence."""
    sums = printed_series(scenario.p, scenario.q, terms)
    divergence = metrics.find("jensen_shannon").on_pair(scenario.given)
    ends = [0.5, max(terms, LEAST_TERMS_SHOWN) + 0.5]
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "x": np.arange(1, terms + 1),
            "y": sums,
            "name": "the series",
            "line": {"color": style.SERIES[2], "width": 3},
            "marker": {"size": 10},
        }
    ]
    for name, level, color in (
        ("JS", divergence, style.ACCENT),
        ("2 × JS", 2 * divergence, style.ALERT),
    ):
        line = {"type": "scatter", "mode": "lines", "line": {"color": color, "dash": "dash"}}
        traces.append(line | {"x": ends, "y": [level, level], "name": name})
    return style.figure(
        traces,
        height=height,
        xaxis={"title": {"text": "terms added up"}, "range": ends, "showgrid": False},
        yaxis={"title": {"text": "nats"}, "rangemode": "tozero"},
    )
