"""Distances as curves along a sweep, a slide or a re-binning, and as a heat map."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.sweeps import Surface
from explorer.analysis.tracing import Curve, Curves
from explorer.data.numbers import readable
from explorer.plots import axes, style
from explorer.plots.traces import Trace

PANELS_ACROSS = 5
DASHES = ("solid", "dash", "longdashdot")
# Where infinite values are marked, above the curves at 100%.
INFINITE = 1.08


def distance_curves(result: Curves, height: int = 420, *, relative: bool = True) -> go.Figure:
    """A line for each distance. If `relative`, each is shown as a share of its own largest value.

    The legend then gives that value, and the hover labels give the true ones. Curves that come
    with references each get a panel of their own instead.
    """
    if result.reference_label:
        return _panels(result, height)
    traces: list[Trace] = []
    top = 1.0 if relative else max(map(_largest, result.by_name.values()), default=0) or 1.0
    for index, curve in enumerate(result.by_name.values()):
        traces += _lines(result, curve, index, (_largest(curve) or 1.0) if relative else None, top)
    up: dict[str, Any] = {"title": {"text": "distance"}, "rangemode": "tozero"}
    if relative:
        up |= {"title": {"text": "share of its largest value"}, "tickformat": ".0%"}
    if result.present is not None and np.isfinite(result.present):
        traces.insert(0, _now([result.present] * 2, [0, top * INFINITE], "lines+text"))
    return style.figure(
        traces,
        height=height,
        xaxis=_across(result),
        yaxis=up,
        uirevision=f"{result.label} {relative}",
    )


def distance_map(result: Surface, height: int = 420) -> go.Figure:
    """One distance over two parameters, with the present values marked."""
    across, up = result.labels
    hover = f"{across} %{{x:.4g}}<br>{up} %{{y:.4g}}<br>{result.title} %{{text}}<extra></extra>"
    values = np.where(np.isfinite(result.values), result.values, np.nan)
    shades, bar = values, axes.colorbar(result.title)
    known = values[~np.isnan(values)]
    if known.size and 0 < 4 * known.min() < known.max():  # or one corner takes all the colour
        ticks = np.geomspace(known.min(), known.max(), 5)
        labels = {"tickvals": np.log(ticks), "ticktext": [readable(tick, 2) for tick in ticks]}
        shades, bar = np.log(values), axes.colorbar(f"{result.title}<br>(log scale)", **labels)
    heatmap = {
        "type": "heatmap",
        "x": result.x,
        "y": result.y,
        "z": shades,
        "text": [[readable(value) for value in row] for row in result.values.tolist()],
        "colorscale": style.COST_SCALE,
        "colorbar": bar,
        "hovertemplate": hover,
        "hoverongaps": False,
    }
    x, y = result.present
    ring = {"size": 13, "color": "white", "line": {"color": "black", "width": 2}}
    marks = [_now([x], [y], "markers") | {"marker": ring, "showlegend": True}]
    return style.figure(
        [heatmap, *(marks if x is not None and y is not None else [])],
        height=height,
        showlegend=True,
        xaxis={"title": {"text": across}, "showgrid": False, "zeroline": False},
        yaxis={"title": {"text": up}, "showgrid": False, "zeroline": False},
        uirevision=across + up,
    )


def _panels(result: Curves, height: int) -> go.Figure:
    count = max(len(result.by_name), 1)
    rows = -(-count // PANELS_ACROSS)
    columns = -(-count // rows)
    key = {"type": "scatter", "mode": "lines", "x": [None], "y": [None]}
    traces: list[Trace] = [
        key | {"name": name, "line": {"color": style.NEUTRAL, "dash": dash}}
        for name, dash in (("P against Q", "solid"), (result.reference_label, "dot"))
    ]
    layout: dict[str, Any] = {"annotations": [], "legend": {"yref": "container", "yanchor": "top"}}
    for index, curve in enumerate(result.by_name.values()):
        suffix, (row, column) = str(index + 1) * (index > 0), divmod(index, columns)
        on = {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}", "showlegend": False}
        lines = _lines(result, curve, index % len(style.SERIES), None, _largest(curve) or 1.0)
        traces += [line | on for line in lines]
        across = [(column + 0.2) / columns, (column + 0.98) / columns]
        up = [1 - (row + (1 if row == rows - 1 else 0.7)) / rows, 1 - (row + 0.08) / rows]
        layout[f"xaxis{suffix}"] = _across(result) | {"domain": across, "anchor": f"y{suffix}"}
        layout[f"yaxis{suffix}"] = {"domain": up, "anchor": f"x{suffix}", "rangemode": "tozero"}
        title = axes.caption(lines[0]["name"], sum(across) / 2, up[1], xanchor="center")
        layout["annotations"].append(title)
    return style.figure(traces, height=max(height, 230 * rows), **layout)


def _across(result: Curves) -> dict[str, Any]:
    axis: dict[str, Any] = {"title": {"text": style.plain(result.label)}, "zeroline": False}
    if result.logarithmic:
        doublings = int(np.log2(result.x[-1]))
        ticks = 2 ** np.arange(doublings, 0, -doublings // 4)
        axis |= {"type": "log", "tickvals": ticks, "tickformat": ",d"}
    return axis


def _largest(curve: Curve) -> float:
    both = np.append(curve.values, [] if curve.reference is None else curve.reference)
    return float(np.abs(both[np.isfinite(both)]).max(initial=0))


def _lines(
    result: Curves, curve: Curve, index: int, scale: float | None, top: float
) -> list[Trace]:
    color = style.SERIES[index % len(style.SERIES)]
    dash = DASHES[index // len(style.SERIES) % len(DASHES)]
    name = curve.title
    if not np.isfinite(curve.values).any():
        name += " (∞)" if np.isinf(curve.values).any() else " (no value)"
    elif scale:
        name += f" (up to {readable(_largest(curve), 3)})"
    shared = {"type": "scatter", "legendgroup": curve.title, "showlegend": False}

    def line(values: np.ndarray, label: str, look: Trace) -> Trace:
        is_finite = np.isfinite(values)
        beside = np.pad(is_finite, 1)
        return shared | {
            "mode": "lines+markers",
            "x": result.x,
            "y": np.where(is_finite, values, np.nan) / (scale or 1.0),
            "customdata": np.where(is_finite, values, np.nan),
            "line": {"color": color, **look},
            # A value with no finite neighbour has no line to show it.
            "marker": {"size": 8 * ~(beside[:-2] | beside[2:]), "color": color, "opacity": 1},
            "hovertemplate": f"{label}: %{{customdata:.4g}} at %{{x:.4g}}<extra></extra>",
        }

    solid = line(curve.values, curve.title, {"width": 2.5, "dash": dash})
    traces = [solid | {"name": name, "showlegend": True}]
    if curve.reference is not None:
        label = f"{curve.title}, {result.reference_label}"
        traces.append(line(curve.reference, label, {"width": 2, "dash": "dot"}))
    if (infinite := result.x[np.isinf(curve.values)]).size:
        marks = {"mode": "text", "text": "∞", "textfont": {"color": color}, "hoverinfo": "skip"}
        traces.append(shared | marks | {"x": infinite, "y": np.full(infinite.size, top * 1.04)})
    return traces


def _now(x: list[Any], y: list[Any], mode: str) -> Trace:
    return {
        "type": "scatter",
        "mode": mode,
        "name": "now",
        "x": x,
        "y": y,
        "text": ["", "now"][-len(x) :],
        "textposition": "top center",
        "cliponaxis": False,
        "line": {"color": style.NEUTRAL, "width": 1.5, "dash": "dash"},
        "showlegend": False,
        "hoverinfo": "skip",
    }
