"""The race between exact methods, and the approximations against exact EMD."""

from typing import Any

import plotly.graph_objects as go

from explorer.analysis.solvers import Lap, Trial
from explorer.plots import axes, style

PANELS_ACROSS = 3
ROW_GAP = 0.42  # of a row, for an axis and the next title


def race_times(laps: list[Lap]) -> go.Figure:
    """A bar for each method's time and one for its arcs; the default method stands out."""
    laps = sorted((lap for lap in laps if not lap.note), key=lambda lap: lap.seconds)
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": [lap.method.title + " (default)" * lap.is_default for lap in laps],
        "marker": {"color": [style.ACCENT if lap.is_default else style.NEUTRAL for lap in laps]},
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    times, arcs = [lap.seconds * 1e3 for lap in laps], [lap.arcs for lap in laps]
    time_labels = [f"{time:,.0f} ms" if time >= 100 else f"{time:.2g} ms" for time in times]
    return style.figure(
        [
            bars | {"x": times, "text": time_labels},
            bars | {"x": arcs, "text": [f"{count:,}" for count in arcs], "xaxis": "x2"},
        ],
        height=50 + 42 * len(laps),
        showlegend=False,
        annotations=[axes.caption("<b>Time</b>"), axes.caption("<b>Arcs</b>", 0.54)],
        xaxis=axes.HIDDEN | {"domain": [0, 0.5], "range": [0, 1.3 * max(times, default=1)]},
        xaxis2=axes.HIDDEN | {"domain": [0.54, 1], "range": [0, 1.3 * max([1, *arcs])]},
        yaxis={"autorange": "reversed", "ticksuffix": "  "},
    )


def against_exact(trials: list[Trial]) -> go.Figure:
    """A panel for each approximation, with a dot for each pair; the first pair has a ring."""
    trials = [trial for trial in trials if trial.values.size]
    rows = -(-len(trials) // PANELS_ACROSS)
    traces, titles, pitch = [], [], 1 / (rows - ROW_GAP)
    layout: dict[str, Any] = {}
    for index, trial in enumerate(trials):
        row, column = divmod(index, PANELS_ACROSS)
        number, left, top = str(index + 1) if index else "", column / PANELS_ACROSS, 1 - row * pitch
        traces += [each | {"xaxis": f"x{number}", "yaxis": f"y{number}"} for each in _panel(trial)]
        titles.append(
            axes.caption(f"<b>{trial.distance.title}</b><br>{_verdict(trial)}", left, top)
        )
        titles[-1]["align"] = "left"
        from_zero = {"rangemode": "tozero", "nticks": 5}
        layout[f"xaxis{number}"] = from_zero | {
            "domain": [left, left + 0.82 / PANELS_ACROSS],
            "anchor": f"y{number}",
            "title": {"text": "exact EMD"},
        }
        domain = [max(top - (1 - ROW_GAP) * pitch, 0), top]
        layout[f"yaxis{number}"] = from_zero | {"domain": domain, "anchor": f"x{number}"}
    return style.figure(
        traces,
        height=280 * max(rows, 1),
        showlegend=False,
        margin={"t": 64},
        annotations=titles,
        **layout,
    )


def _panel(trial: Trial) -> list[dict[str, Any]]:
    color = style.SERIES[2] if trial.distance.is_similarity else style.ACCENT
    dots = {"type": "scatter", "mode": "markers"}
    dots["hovertemplate"] = "exact %{x:.4g}<br>approximate %{y:.4g}<extra></extra>"
    ring = {"symbol": "circle-open", "size": 15, "color": style.ALERT, "line": {"width": 2}}
    traces: list[dict[str, Any]] = [
        {**dots, "x": trial.exact, "y": trial.values, "marker": {"color": color, "opacity": 0.7}},
        {**dots, "x": trial.exact[:1], "y": trial.values[:1], "marker": ring},
    ]
    if trial.factor > 0:
        end, line = trial.exact.max(), {"color": style.NEUTRAL, "width": 1, "dash": "dot"}
        fit = {"type": "scatter", "mode": "lines", "line": line, "hoverinfo": "skip"}
        traces.append(fit | {"x": [0, end], "y": [0, end * trial.factor]})
    return traces


def _verdict(trial: Trial) -> str:
    parts = ["a similarity"] if trial.distance.is_similarity else []
    if trial.factor > 0:
        parts.append(f"{trial.factor:.3g} × EMD ± {trial.error:.0%}")
    if trial.agreement >= 0:
        parts.append(f"same order {trial.agreement:.0%}")
    return "<br>".join(parts)
