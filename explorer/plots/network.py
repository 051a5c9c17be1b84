"""The network that a method solved, beside the one with an arc from every bin to every bin."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.streets import Streets
from explorer.data import Histogram, Scenario
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.solvers import METHODS, Network, Role, Solution, solve
from explorer.plots import axes, style
from explorer.plots.traces import Trace

MOST_ARCS = 1024
MOST_NODES = 2048
OUTLETS = {Role.HUB: "transshipment node", Role.SURPLUS: "surplus"}


def networks(scenario: Scenario, solution: Solution | None = None, height: int = 350) -> go.Figure:
    """Both networks with their arc counts. Of very many arcs, a sample is drawn."""
    solution = solution or solve(scenario.pair, scenario.ground)
    network, bins = solution.network, scenario.p.size
    in_plane = len(scenario.p.shape) > 1
    on_ring = scenario.p.layout == "circle" and Role.BIN in network.roles
    size = min(9, 400 / bins**0.75, 9 if in_plane else 200 / bins)
    x, y = _places(scenario.p, network)
    arcs, nodes, drawn = _solved(network, x, y, size)
    every_arc, every_bin = _full(scenario.p)
    title = f"{METHODS[solution.solver].title}: work {solution.work:.6g}"
    hidden = axes.HIDDEN | {"constrain": "domain"}
    full_x, full_y = (np.concatenate([dots[name] for dots in every_bin]) for name in "xy")
    return style.figure(
        [*every_bin, *(trace | {"xaxis": "x2", "yaxis": "y2"} for trace in nodes)],
        shapes=[every_arc, *(shape | {"xref": "x2", "yref": "y2"} for shape in arcs)],
        height=height,
        margin={"t": 44, "b": 30},
        legend={"y": 0, "yanchor": "top"},
        showlegend=True,
        annotations=[
            _heading("Every bin to every bin", bins**2, min(bins**2, MOST_ARCS), 0),
            _heading(title, network.tails.size, drawn, 0.44),
        ],
        xaxis=hidden | _around(full_x) | {"domain": [0, 0.4]},
        xaxis2=hidden | _around(x, full_x - on_ring / 2) | {"domain": [0.44, 1], "anchor": "y2"},
        yaxis=hidden | _around(full_y) | ({"scaleanchor": "x"} if in_plane else {}),
        yaxis2=hidden | _around(y, full_y) | ({"scaleanchor": "x2"} if in_plane or on_ring else {}),
    )


def street_map(streets: Streets, height: int = 350) -> go.Figure:
    """Scattered bins at their true positions, with the arcs between them."""
    y, x = streets.places.T
    arcs, nodes, _ = _solved(streets.solution.network, x, y, 16)
    plain = {"showgrid": False, "zeroline": False, "constrain": "domain"}
    down = {"scaleanchor": "x", "autorange": "reversed"}
    return style.figure(
        nodes, shapes=arcs, height=height, showlegend=True, xaxis=plain, yaxis=plain | down
    )


def _around(*places: Floats) -> axes.Layout:
    """A range with room for the largest dot at either end."""
    every = np.concatenate(places)
    return {"range": [every.min() - 0.06, every.max() + 0.06]}


def _heading(title: str, arcs: int, drawn: int, x: float) -> Trace:
    count = f"{arcs:,} arc{'s' * (arcs != 1)}" + f", {drawn:,} of them drawn" * (drawn < arcs)
    return axes.live_caption(f"<b>{title}</b><br>{count}", x, "left")


def _places(histogram: Histogram, network: Network) -> tuple[Floats, Floats]:
    """Where each node goes, about within the unit square."""
    roles, bins = network.roles, network.bins
    side = (roles == Role.SOURCE) * 1.0 - (roles == Role.SINK)
    if len(histogram.shape) > 1:
        x, y = _in_plane(histogram, network, side)
        outlet = (1.25, -0.5)
    elif histogram.layout == "circle" and Role.BIN in roles:
        angles = 2 * np.pi * bins / histogram.size
        x, y, outlet = np.sin(angles) / 2, np.cos(angles) / 2, (0.0, 0.0)
    else:
        x, y = (bins + 0.5) / histogram.size, side / 2
        outlet = (0.5, 0.5) if Role.BIN in roles else (1.12, 0.0)
    is_outlet = roles >= Role.HUB
    return np.where(is_outlet, outlet[0], x), np.where(is_outlet, outlet[1], y)


def _in_plane(histogram: Histogram, network: Network, side: Floats) -> tuple[Floats, Floats]:
    """On the first two axes. Further axes, and P's side against Q's, nudge a node in its cell."""
    rows, columns = histogram.shape[:2]
    depth = histogram.size // (rows * columns)
    cells, layer = np.divmod(network.bins, depth)
    places = np.array(np.divmod(cells, columns), dtype=np.float64)
    if network.junctions is not None:
        for index, axis in enumerate(histogram.axes[:2]):
            steps = np.interp(network.junctions[:, index], axis.positions, np.arange(len(axis)))
            places[index, network.roles == Role.JUNCTION] = steps
    is_twice = np.intersect1d(network.bins[side > 0], network.bins[side < 0]).size > 0
    angles, radius = 2 * np.pi * layer / depth, 0.3 * (depth > 1)
    places += radius * np.array([np.sin(angles), np.cos(angles)]) - 0.14 / depth * is_twice * side
    return places[1] / max(rows, columns), -places[0] / max(rows, columns)


def _full(histogram: Histogram) -> tuple[axes.Layout, list[Trace]]:
    bins = histogram.size
    tails, heads = np.divmod(_sample(bins**2, MOST_ARCS), bins)
    dots = _sample(bins, MOST_NODES // 2)
    roles = np.repeat([Role.SOURCE, Role.SINK], tails.size + dots.size)
    ends = np.concatenate([tails, dots, heads, dots])
    x, y = (v.reshape(2, -1) for v in _places(histogram, Network.of(roles, ends, ends * 0.0)))
    size, count = min(7, 250 / bins**0.75), tails.size
    line = {"color": style.translucent(style.NEUTRAL, min(0.6, 6 / count**0.5)), "width": 0.7}
    return _arcs(x.T[:count], y.T[:count], line), [
        _dots(x[0, count:], y[0, count:], style.P_COLOR, size) | {"showlegend": False},
        _dots(x[1, count:], y[1, count:], style.Q_COLOR, size) | {"showlegend": False},
    ]


def _solved(
    network: Network, x: Floats, y: Floats, size: float
) -> tuple[list[axes.Layout], list[Trace], int]:
    """Shapes for its arcs, traces for its nodes, and how many arcs are drawn."""
    shapes, traces, drawn, is_outlet = [], [], 0, network.roles >= Role.HUB
    by_outlet, used = is_outlet[network.tails] | is_outlet[network.heads], network.flows > 0
    outlet = "mass by the transshipment node" if Role.HUB in network.roles else "the surplus"
    for name, kind, color, opacity, width in (
        ("unused", ~used, style.NEUTRAL, 1, 0.7),
        (f"carries {outlet}", used & by_outlet, style.ALERT, 0.8, 1.1),
        ("carries mass", used & ~by_outlet, style.ACCENT, 3, 1.8),
    ):
        arcs = np.flatnonzero(kind)
        arcs = arcs[_sample(arcs.size, MOST_ARCS)]
        if arcs.size:
            ends = np.column_stack([network.tails[arcs], network.heads[arcs]])
            crowd = 2 ** arcs.size.bit_length()  # in steps, so that most edits leave the colour
            faded = style.translucent(color, min(1, opacity * min(1, 9.5 / crowd**0.5)))
            line = {"color": faded, "width": width}
            # A path's own legend entry is a hexagon, so a line of no length stands in for it.
            at = {"xref": "paper", "yref": "paper", "x0": 0, "x1": 0, "y0": 0, "y1": 0}
            key = {
                "type": "line",
                "name": name,
                "showlegend": True,
                "line": line | {"color": color},
            }
            shapes += [_arcs(x[ends], y[ends], line), key | at]
            drawn += arcs.size
    gives = (network.supplies > 0) | (network.roles == Role.SOURCE)
    takes = (network.supplies < 0) | (network.roles == Role.SINK)
    for name, kind, color, scale in (
        ("passes on", ~gives & ~takes, style.NEUTRAL, 0.6),
        ("gives", gives, style.P_COLOR, 1),
        ("takes", takes, style.Q_COLOR, 1),
    ):
        nodes = np.flatnonzero(kind & ~is_outlet)
        if nodes.size:
            nodes = nodes[_sample(nodes.size, MOST_NODES)]
            traces.append(_dots(x[nodes], y[nodes], color, size * scale) | {"name": name})
    for node in np.flatnonzero(is_outlet):
        dot = _dots(x[[node]], y[[node]], style.SERIES[2], 20)
        traces.append(dot | {"name": OUTLETS[Role(network.roles[node])]})
    return shapes, traces, drawn


def _arcs(x: Floats, y: Floats, line: axes.Layout) -> axes.Layout:
    """One shape, since a trace would give the browser an element for each arc."""
    ends = np.column_stack([x[:, 0], y[:, 0], x[:, 1], y[:, 1]]).round(4)
    path = "M{},{}L{},{}" * len(ends)
    shape = {"type": "path", "xref": "x", "yref": "y", "layer": "below", "line": line}
    return shape | {"path": path.format(*ends.ravel().tolist())}


def _dots(x: Floats, y: Floats, color: str, size: float) -> Trace:
    marker = {"color": color, "size": max(size, 2.5)}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "marker": marker,
        "hoverinfo": "skip",
    } | style.movable("dots")


def _sample(count: int, most: int) -> Indices:
    """All of so many things, or the same `most` of them at every call."""
    if count <= most:
        return np.arange(count)
    return np.random.default_rng(0).choice(count, most, replace=False)
