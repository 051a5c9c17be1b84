"""A collection at a glance: its distance matrix and its map."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.all_pairs import DistanceMatrix
from explorer.analysis.arrangement import Map
from explorer.data.collection import Collection
from explorer.metrics.arrays import Indices
from explorer.plots import axes, style

#: A larger matrix shows evenly spread rows and columns; it has more than the screen has pixels.
MOST_ROWS = 400
MOST_NAMED_ROWS = 24
MOST_IN_LEGEND = 24
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross")


def shown_items(order: Indices) -> Indices:
    """The item at each row and column of `ordered_matrix`."""
    places = np.linspace(0, len(order) - 1, min(len(order), MOST_ROWS))
    return np.asarray(order[places.round().astype(int)])


def ordered_matrix(matrix: DistanceMatrix, order: Indices, height: int = 460) -> go.Figure:
    """The matrix in this order, with each row's label as a strip of colour at its side."""
    items, collection = shown_items(order), matrix.collection
    values = matrix.values[np.ix_(items, items)]
    finite = np.isfinite(values)
    top = float(np.quantile(values[finite], 0.99)) if finite.any() else 1.0
    names = [style.plain(collection.names[item]) for item in items]
    heat = {
        "type": "heatmap",
        "z": np.where(finite, values, np.nan),
        "zmin": float(values.min(where=finite, initial=top)),
        "zmax": top,
        "colorscale": "Viridis",
        "reversescale": not matrix.distance.is_similarity,
        "colorbar": axes.colorbar(""),
        "hoverongaps": True,
        "hovertemplate": "P: %{y}<br>Q: %{x}<br>%{z:.4g}<extra></extra>",
    }
    named = len(items) <= MOST_NAMED_ROWS
    ticks = {"tickvals": list(range(len(items))), "ticktext": names, "tickfont": {"size": 11}}
    axis = {"showgrid": False, "zeroline": False, "ticks": "", "showticklabels": named, **ticks}
    colors = {label: _look(number)["color"] for number, label in enumerate(collection.groups)}
    strip = {
        "type": "bar",
        "orientation": "h",
        "y": np.arange(len(items)),
        "x": np.full(len(items), len(items) / 36),
        "base": -0.5 - len(items) / 30,
        "width": 1,
        "marker": {
            "color": [colors.get(collection.labels[item], style.CLEAR) for item in items],
            "line": {"width": 0},
        },
        "hovertext": [style.plain(collection.labels[item]) for item in items],
        "hoverinfo": "text",
    }
    part = f" ({len(items)} of {len(order):,} items)" if len(items) < len(order) else ""
    return style.figure(
        [heat, strip] if colors else [heat],
        height=height,
        showlegend=False,
        bargap=0,
        uirevision=len(order),
        annotations=[axes.caption(f"{matrix.distance.title}, ordered by cluster{part}")],
        xaxis=axis,
        yaxis=axis | {"autorange": "reversed"},
    )


def item_map(
    collection: Collection, placed: Map, pair: tuple[int, ...] = (), height: int = 460
) -> go.Figure:
    """A point for each item, by label, with `pair` ringed. A point's customdata is its item."""
    labels, traces = np.array(collection.labels)[placed.items], []
    listed = list(collection.groups) if len(collection.groups) <= MOST_IN_LEGEND else []
    sets = [(label, labels == label, _look(number)) for number, label in enumerate(listed)]
    rest = "other items" if listed else "items", ~np.isin(labels, listed), {"color": style.NEUTRAL}
    for name, chosen, look in [*sets, rest]:
        items = placed.items[chosen].tolist()
        traces.append(
            _points(placed, chosen, look | {"size": 8 if len(labels) < 500 else 5, "opacity": 0.8})
            | {"name": style.plain(name), "customdata": items, "hoverinfo": "text"}
            | {"hovertext": [style.plain(described(collection, item)) for item in items]}
        )
    for item, name, color in zip(pair, "PQ", (style.P_COLOR, style.Q_COLOR), strict=False):
        ring = {"symbol": "circle-open", "size": 17, "color": color, "line": {"width": 3}}
        traces.append(
            _points(placed, placed.items == item, ring) | {"name": name, "hoverinfo": "skip"}
        )
    bare = {"showticklabels": False, "zeroline": False}
    title = {"text": f"Distances on this map correlate {placed.fit:.2f} with the true ones"}
    return style.figure(
        traces,
        height=height,
        uirevision=float(np.abs(placed.points).sum()),
        xaxis=bare | {"title": title | {"font": {"size": 13}}},
        yaxis=bare | {"scaleanchor": "x"},
    )


def described(collection: Collection, item: int) -> str:
    """An item's name, and its label unless the name starts with it."""
    name, label = collection.names[item], collection.labels[item]
    return name if name.startswith(label) else f"{name} ({label})"


def _points(placed: Map, chosen: np.ndarray, marker: dict[str, Any]) -> dict[str, Any]:
    x, y = placed.points[chosen].T
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": marker}


def _look(group: int) -> dict[str, Any]:
    return {
        "color": style.SERIES[group % len(style.SERIES)],
        "symbol": SYMBOLS[group % len(SYMBOLS)],
    }
