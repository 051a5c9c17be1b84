"""A plan on a grid: arrows over the bins where P or Q has more.

Places are complex numbers: column + i row.
"""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.flows import Kind
from explorer.data import Scenario
from explorer.metrics.arrays import Floats, Indices
from explorer.plots import axes, style
from explorer.plots.flow.parts import STAYS, SURPLUS, Picture
from explorer.plots.traces import Trace, hatched, shapes

# Past this many, each block gets one arrow: to where its mass goes on average.
MAX_ARROWS = 300
MAX_LABELS = 600
MAX_THRESHOLD_LINES = 40

# The outlines of the largest marks, in cells. Rows run downwards.
SQUARE = 0.5 * np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
DISC = 0.3 * np.exp(2j * np.pi * np.arange(16) / 16)
UP = -0.36j * np.exp(2j * np.pi * np.arange(3) / 3)


def arrows(scenario: Scenario, height: int) -> go.Figure:
    picture = Picture.of(scenario)
    plan, moving = picture.moves, picture.of_kind(Kind.MOVES)
    start = _places(picture, plan.sources)
    step = picture.displacement(1) + 1j * picture.displacement(0)
    shown, notes = (start[moving], step[moving], plan.masses[moving], plan.costs[moving]), []
    if moving.size > MAX_ARROWS:
        shown, notes = _mean_moves(picture, moving, step), ["An arrow is its cell's mean move"]
    labelled = np.argsort(-plan.masses)[:MAX_LABELS]
    middles = (start + (plan.kinds == Kind.MOVES) * step / 2)[labelled]
    traces = [
        *_cells(picture),
        *(_threshold_marks(picture, start, step) if scenario.ground.is_thresholded else []),
        *_arrows(picture, *shown),
        picture.labels(middles.real, middles.imag, labelled),
        picture.cost_key(),
    ]
    across, down = axes.grid_axes(scenario.p)
    frame = {"showline": True, "mirror": True}
    layout = picture.layout(xaxis=across | frame, yaxis=down | frame, notes=notes)
    return style.figure(traces, height=height, **layout)


def _places(picture: Picture, blocks: Indices) -> np.ndarray:
    return picture.place(blocks, 1) + 1j * picture.place(blocks, 0)


def _cell_width(picture: Picture) -> float:
    return float(np.ptp(picture.scenario.p.axes[1].bounds)) / max(picture.blocks.shape[1], 12)


def _cells(picture: Picture) -> list[Trace]:
    """Where P or Q has more, and the mass that goes nowhere: it stays or is left over."""
    excess, traces = picture.p - picture.q, []
    for sign, (name, _, surplus, color) in zip((1, -1), picture.sides, strict=True):
        look = {"name": f"{name} has more", "fillcolor": style.translucent(color, 0.38)}
        traces.append(_marks(picture, SQUARE, sign * excess) | look)
        if surplus.any():
            traces.append(
                _marks(picture, SQUARE, surplus) | hatched(color, "x") | {"name": SURPLUS}
            )
    stays = _totals(picture, picture.moves.sources, Kind.STAYS)
    look = {"name": STAYS, "fillcolor": style.translucent(style.NEUTRAL, 0.7)}
    return [*traces, _marks(picture, DISC, stays) | look]


def _threshold_marks(picture: Picture, start: np.ndarray, step: np.ndarray) -> list[Trace]:
    """Where such mass leaves and arrives, joined by hairlines if there are few."""
    plan, capped = picture.moves, picture.of_kind(Kind.PAYS_THRESHOLD)
    joined = capped if capped.size <= MAX_THRESHOLD_LINES else capped[:0]
    first, last = start[joined], start[joined] + step[joined]
    aside = 0.025j * _cell_width(picture) * np.exp(1j * np.angle(step[joined]))
    lines = np.column_stack([first + aside, last + aside, last - aside, first - aside])
    solid, faint = ({"fillcolor": style.translucent(style.ALERT, level)} for level in (1, 0.35))
    leaves, arrives = (
        _marks(picture, outline, _totals(picture, bins, Kind.PAYS_THRESHOLD)) | solid
        for outline, bins in ((UP, plan.sources), (-UP, plan.targets))
    )
    return [
        shapes(lines.real, lines.imag) | faint | {"showlegend": False},
        leaves | {"name": "pays the threshold:<br>▲ leaves, ▼ arrives"},
        arrives | {"showlegend": False},
    ]


def _totals(picture: Picture, bins: Indices, kind: Kind) -> Floats:
    chosen = picture.of_kind(kind)
    masses = picture.moves.masses[chosen]
    return np.bincount(bins[chosen], masses, picture.blocks.size).astype(float)


def _marks(picture: Picture, outline: np.ndarray, masses: Floats) -> Trace:
    """A mark in each cell that has mass, with an area in proportion to it."""
    filled = np.flatnonzero(masses > 0)
    sizes, histogram = np.sqrt(masses[filled] / picture.peak), picture.scenario.p
    rows, columns = np.unravel_index(filled, picture.blocks.shape)

    def along(axis: int, cells: Indices, offsets: Floats) -> Floats:
        widths = np.diff(picture.blocks.edges(histogram, axis))[cells]
        return picture.centres(axis)[cells, None] + np.outer(sizes * widths, offsets)

    return shapes(along(1, columns, outline.real), along(0, rows, outline.imag))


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
    cell, length, ahead = _cell_width(picture), np.abs(step), np.exp(1j * np.angle(step))
    shaft = cell * (0.015 + 0.06 * masses / (masses.max(initial=0.0) or 1.0))
    barb = 0.07 * cell + 1.6 * shaft
    neck = length - np.minimum(2.2 * barb, 0.6 * length)
    side = np.column_stack([1j * shaft, neck + 1j * shaft, neck + 1j * barb])
    along_arrow = np.column_stack([side, length, side[:, ::-1].conj()])
    outline = start[:, None] + ahead[:, None] * along_arrow
    return picture.in_cost_colors(outline.real, outline.imag, costs)
