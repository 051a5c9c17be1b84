"""A plan on a grid: arrows over the bins where P or Q has more."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.flows import Kind
from explorer.data import Scenario
from explorer.metrics.arrays import Floats, Indices
from explorer.plots import axes, style
from explorer.plots.flow.parts import STAYS, SURPLUS, THRESHOLD, Picture, Trace, shapes, strokes

# Past this many, each block gets one arrow: to where its mass goes on average.
MAX_ARROWS = 300
MAX_THRESHOLD_LINES = 40


def arrows(scenario: Scenario, height: int) -> go.Figure:
    picture = Picture.of(scenario)
    plan, moving = picture.moves, picture.of_kind(Kind.MOVES)
    start = _places(picture, plan.sources)
    step = picture.displacement(1) + 1j * picture.displacement(0)
    notes = []
    if moving.size <= MAX_ARROWS:
        shown = (start[moving], step[moving], plan.masses[moving], plan.costs[moving])
        labelled = moving
    else:
        shown = _mean_moves(picture, moving, step)
        labelled = moving[np.argsort(-plan.masses[moving])[:MAX_ARROWS]]
        notes = ["An arrow is the mean move from its cell"]
    middles = (start + step / 2)[labelled]
    traces = [
        *_background(picture),
        *_marks(picture, start, step),
        *_arrows(picture, *shown),
        picture.labels(middles.real, middles.imag, labelled),
        picture.cost_key(),
    ]
    across, down = axes.grid_axes(scenario.p)
    layout = picture.layout(xaxis=across, yaxis=down, notes=notes)
    return style.figure(traces, height=height, **layout)


def _background(picture: Picture) -> list[Trace]:
    """P - Q in their two colours, and the legend's entries for them."""
    excess = picture.p - picture.q
    colors = [style.translucent(c, 0.5) for c in (style.Q_COLOR, style.P_COLOR)]
    scale = [[0, colors[0]], [0.5, style.translucent(style.NEUTRAL, 0.06)], [1, colors[1]]]
    most = float(np.abs(excess).max()) or 1.0
    look = {"colorscale": scale, "zmin": -most, "zmax": most, "showscale": False}
    key = {"type": "scatter", "mode": "markers", "x": [None], "y": [None]}
    return [
        axes.grid_heatmap(picture.scenario.p, picture.blocks, excess, hoverinfo="skip", **look),
        key
        | {"name": "P has more", "marker": {"symbol": "square", "size": 12, "color": colors[1]}},
        key
        | {"name": "Q has more", "marker": {"symbol": "square", "size": 12, "color": colors[0]}},
    ]


def _places(picture: Picture, blocks: Indices) -> np.ndarray:
    """Blocks' centres as complex numbers: column + i row."""
    return picture.place(blocks, 1) + 1j * picture.place(blocks, 0)


def _mean_moves(
    picture: Picture, moving: Indices, step: np.ndarray
) -> tuple[np.ndarray, np.ndarray, Floats, Floats]:
    plan = picture.moves
    sources, into = np.unique(plan.sources[moving], return_inverse=True)
    masses = np.bincount(into, plan.masses[moving]).astype(float)
    weights = plan.masses[moving] / masses[into]
    across, down, costs = (
        np.bincount(into, weights * values[moving]).astype(float)
        for values in (step.real, step.imag, plan.costs)
    )
    return _places(picture, sources), across + 1j * down, masses, costs


def _arrows(
    picture: Picture, start: np.ndarray, step: np.ndarray, masses: Floats, costs: Floats
) -> list[Trace]:
    cell = float(np.ptp(picture.scenario.p.axes[1].bounds)) / max(picture.blocks.shape[1], 12)
    # Filled shapes rather than lines: a trace has one line width, and many traces draw slowly.
    length, ahead = np.abs(step), np.exp(1j * np.angle(step))
    shaft = cell * (0.015 + 0.06 * masses / (masses.max(initial=0.0) or 1.0))
    barb = 0.07 * cell + 1.6 * shaft
    neck = length - np.minimum(2.2 * barb, 0.6 * length)
    side = np.column_stack([1j * shaft, neck + 1j * shaft, neck + 1j * barb])
    outline = start[:, None] + ahead[:, None] * np.column_stack(
        [side, length, side[:, ::-1].conj()]
    )
    return [
        shapes(outline[chosen].real, outline[chosen].imag)
        | {"fillcolor": color, "showlegend": False}
        for color, chosen in picture.by_cost(costs)
    ]


def _marks(picture: Picture, start: np.ndarray, step: np.ndarray) -> list[Trace]:
    """The mass that takes no arrow: it stays, pays the threshold or is left over."""
    plan, size = picture.moves, picture.blocks.size
    stays, capped = picture.of_kind(Kind.STAYS), picture.of_kind(Kind.PAYS_THRESHOLD)

    def totals(bins: Indices, chosen: Indices) -> Floats:
        return np.bincount(bins[chosen], plan.masses[chosen], size).astype(float)

    kinds = (
        (STAYS, totals(plan.sources, stays), "circle", style.translucent(style.NEUTRAL, 0.5)),
        (f"leaves, {THRESHOLD}", totals(plan.sources, capped), "triangle-up", style.ALERT),
        ("arrives that way", totals(plan.targets, capped), "triangle-down-open", style.ALERT),
        (f"P's {SURPLUS}", plan.p_surplus, "x", style.P_COLOR),
        (f"Q's {SURPLUS}", plan.q_surplus, "x", style.Q_COLOR),
    )
    largest = min(14, 130 / max(picture.blocks.shape))
    traces = []
    for name, masses, symbol, color in kinds:
        if (filled := np.flatnonzero(masses)).size:
            at, sizes = _places(picture, filled), 2 + largest * np.sqrt(masses / picture.peak)
            marker = {"symbol": symbol, "color": color, "size": sizes[filled], "opacity": 1}
            traces.append(
                {"type": "scatter", "mode": "markers", "x": at.real, "y": at.imag, "name": name}
                | {"marker": marker | {"line": {"width": 1, "color": color}}}
                | {"customdata": masses[filled], "hovertemplate": "mass %{customdata:.4g}"}
            )
    if 0 < capped.size <= MAX_THRESHOLD_LINES:
        lines = np.column_stack([start, start + step])[capped]
        dotted = {"color": style.translucent(style.ALERT, 0.6), "width": 1, "dash": "dot"}
        traces.append(strokes(lines.real, lines.imag) | {"line": dotted, "showlegend": False})
    return traces
