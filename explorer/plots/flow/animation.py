"""The earth on its way from P to Q."""

from collections.abc import Callable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.flows import Kind
from explorer.data import Scenario
from explorer.metrics.arrays import Floats
from explorer.plots import axes, style
from explorer.plots.bars import bars
from explorer.plots.flow import chords
from explorer.plots.flow.parts import Picture
from explorer.plots.traces import Trace

FRAMES = 21
MAX_PIECES = 1500

#: What stands still, the pieces' look, their places at a time from 0 to 1, and the axes.
Scene = tuple[list[Trace], Trace, Callable[[float], Trace], dict[str, Any]]


def moving_earth(scenario: Scenario, height: int = 380) -> go.Figure:
    """Each move as a piece of earth, with a Play button and a slider for the time."""
    picture = Picture.of(scenario)
    scene = _on_line if len(scenario.p.shape) == 1 and scenario.p.layout != "circle" else _in_plane
    still, pieces, at, layout = scene(picture)
    times = np.linspace(0, 1, FRAMES)
    frames = [
        {"name": f"{time:.0%}", "traces": [len(still)], "data": [at(time * time * (3 - 2 * time))]}
        for time in times.tolist()
    ]
    quiet = {"hoverinfo": "skip", "showlegend": False}
    layout = picture.layout(**layout, **_controls([frame["name"] for frame in frames]))
    return style.figure([*still, pieces | quiet | at(0)], height=height, frames=frames, **layout)


def _on_line(picture: Picture) -> Scene:
    """Slices lift out of P's bars and stack up as Q's."""
    plan, histogram = picture.moves, picture.scenario.p
    start, step = picture.centres()[plan.sources], picture.displacement(0)
    low, high = (picture.stacked(bins, np.abs(step)) for bins in (plan.sources, plan.targets))
    lift = 0.25 * picture.peak * (plan.kinds == Kind.PAYS_THRESHOLD)
    widths = 0.9 * np.diff(picture.blocks.edges(histogram))

    def at(time: float) -> Trace:
        base = low + time * (high - low) + 4 * time * (1 - time) * lift
        width = (1 - time) * widths[plan.sources] + time * widths[plan.targets]
        return {"type": "bar", "x": start + time * step, "base": base, "width": width}

    still = [
        bars(histogram, picture.blocks, masses, name=name, hoverinfo="skip")
        | style.movable("bars")
        | {
            "marker": {
                "color": style.translucent(color, 0.12),
                "line": {"color": color, "width": 1},
            }
        }
        for name, masses, _, color in picture.sides
    ]
    marker = {"color": _colors(picture), "line": {"width": 0.5, "color": style.CLEAR}}
    layout: dict[str, Any] = {
        "barmode": "overlay",
        "xaxis": axes.position_axis(histogram.axes[0], range=histogram.axes[0].bounds[[0, -1]]),
        "yaxis": {"title": {"text": "mass"}, "range": [0, axes.steady(1.15 * picture.peak)]},
    }
    return still, {"y": plan.masses, "marker": marker} | style.movable("bars"), at, layout


def _in_plane(picture: Picture) -> Scene:
    """Discs, as large as their mass, travel round a circle or across a grid."""
    plan, histogram = picture.moves, picture.scenario.p
    shown = np.argsort(-plan.masses, kind="stable")[:MAX_PIECES]

    def along(axis: int, time: float) -> Floats:
        bounds = histogram.axes[axis].bounds
        place = (picture.place(plan.sources, axis) + time * picture.displacement(axis))[shown]
        return np.asarray(bounds[0] + (place - bounds[0]) % np.ptp(bounds))

    def at(time: float) -> Trace:
        if histogram.layout != "circle":
            return {"type": "scatter", "x": along(1, time), "y": along(0, time)}
        points = chords.on_circle(chords.angles(histogram, along(0, time)), 0.88)
        return {"type": "scatter", "x": points.real, "y": points.imag}

    layout: dict[str, Any]
    if histogram.layout == "circle":
        still, layout = [*chords.rim(picture), *chords.dial(histogram)], dict(chords.ROUND)
    else:
        across, down = axes.grid_axes(histogram)
        still, layout = _outlines(picture), {"xaxis": across, "yaxis": down}
    if shown.size < plan.masses.size:
        layout["notes"] = [f"The {MAX_PIECES:,} largest of {plan.masses.size:,} moves"]
    colors, sizes = _colors(picture), _sizes(picture, plan.masses[shown])
    marker = {"color": [colors[index] for index in shown], "size": sizes, "line": {"width": 0}}
    return still, {"mode": "markers", "marker": marker} | style.movable("dots"), at, layout


def _outlines(picture: Picture) -> list[Trace]:
    """P and Q on a grid as rings. A heat map would blink at every frame."""
    traces = []
    for name, masses, _, color in picture.sides:
        filled = np.flatnonzero(masses)
        marker = {"symbol": "circle-open", "color": color, "size": _sizes(picture, masses[filled])}
        at = {"x": picture.place(filled, 1), "y": picture.place(filled, 0), "hoverinfo": "skip"}
        rings = {"type": "scatter", "mode": "markers", "name": name, "marker": marker}
        traces.append(rings | at | style.movable("dots"))
    return traces


def _sizes(picture: Picture, masses: Floats) -> Floats:
    largest = 20 if len(picture.blocks.shape) == 1 else min(20, 260 / max(picture.blocks.shape))
    return np.asarray(2 + largest * np.sqrt(masses / picture.peak))


def _colors(picture: Picture) -> list[str]:
    colors = np.empty(picture.moves.costs.size, dtype=object)
    for color, chosen in picture.by_cost(picture.moves.costs):
        colors[chosen] = color
    colors[picture.of_kind(Kind.STAYS)] = style.translucent(style.NEUTRAL, 0.6)
    return list(colors)


def _controls(names: list[object]) -> dict[str, Any]:
    def animate(frames: object, milliseconds: int) -> dict[str, Any]:
        timing = {"frame": {"duration": milliseconds}, "transition": {"duration": 0}}
        return {"method": "animate", "args": [frames, timing | {"mode": "immediate"}]}

    place = {"y": 0, "yanchor": "top", "pad": {"t": 46}, "bordercolor": style.NEUTRAL}
    play = {"type": "buttons", "x": 0, "xanchor": "left", "showactive": False}
    steps = [animate([name], 0) | {"label": name} for name in names]
    slider = {"x": 0.12, "len": 0.88, "steps": steps, "currentvalue": {"visible": False}}
    slider["transition"] = {"duration": 0}  # or the handle glides on after an edit has reset it
    return {
        "updatemenus": [place | play | {"buttons": [animate(None, 70) | {"label": "▶ Play"}]}],
        "sliders": [place | slider | {"tickcolor": style.RULE, "bgcolor": style.NEUTRAL}],
    }
