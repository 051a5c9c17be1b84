"""Axes that name bins as the user's data names them."""

import math
from typing import Any

import numpy as np

from explorer.data import Axis, Histogram
from explorer.data.coarse import Blocks
from explorer.plots.style import NEUTRAL, plain

Layout = dict[str, Any]

HIDDEN: Layout = {"visible": False}


def tick_bins(axis: Axis, most: int) -> list[int]:
    """At most so many bins to label, none crowding the one before it.

    >>> tick_bins(Axis.numbered(32), 4), tick_bins(Axis(np.array([0, 1, 2, 50, 99.0])), 8)
    ([0, 8, 16, 24], [0, 3, 4])
    """
    gap, bins = 0.999 * np.ptp(axis.bounds) / most, [0]
    while True:
        after = max(int(axis.positions.searchsorted(axis.positions[bins[-1]] + gap)), bins[-1] + 1)
        if after == len(axis):
            return bins
        bins.append(after)


def dial_bins(axis: Axis) -> list[int]:
    """The bins to label round a circle: evenly all the way round, where their number allows."""
    return tick_bins(axis, next((n for n in (8, 6, 7, 5) if len(axis) % n == 0), 8))


def position_axis(axis: Axis, **more: Any) -> Layout:
    """An axis in the user's units, with their labels where they have any."""
    layout: Layout = {"title": {"text": plain(axis.name)}, "showgrid": False, "zeroline": False}
    if axis.labels or len(axis) < 9:
        shown = tick_bins(axis, 16)
        layout["tickvals"] = axis.positions[shown].tolist()
        layout["ticktext"] = [plain(axis.label(index)[:24]) for index in shown]
    return layout | more


def block_axis(histogram: Histogram, bins: np.ndarray, title: str, **more: Any) -> Layout:
    """An axis with a step for each of `bins` in C order, as along the side of a matrix."""
    step = -(-bins.size // 8)
    if bins.ndim == 2:  # the first bins of a grid's rows
        step = bins.shape[1] * -(-bins.shape[0] // 4)
    shown = list(range(0, bins.size, step))
    names = [plain(histogram.bin_name(index)[:16]) for index in bins.ravel()[shown].tolist()]
    layout = {"title": {"text": title}, "tickvals": shown, "ticktext": names}
    return layout | {"showgrid": False, "zeroline": False, "constrain": "domain"} | more


def grid_axes(histogram: Histogram, x: str = "x") -> tuple[Layout, Layout]:
    """Columns across and rows downwards, in proportion, for the subplot whose x axis is `x`."""
    rows, columns = histogram.axes[:2]
    ratio = np.ptp(rows.bounds) / np.ptp(columns.bounds)
    across = position_axis(columns, range=columns.bounds[[0, -1]].tolist(), constrain="domain")
    down = position_axis(rows, range=rows.bounds[[-1, 0]].tolist(), constrain="domain")
    return across, down | ({"scaleanchor": x} if 0.1 < ratio < 10 else {})


def grid_heatmap(histogram: Histogram, blocks: Blocks, values: np.ndarray, **more: Any) -> Layout:
    """A heat map trace of one value for each block of a grid."""
    edges = {"x": blocks.edges(histogram, 1), "y": blocks.edges(histogram, 0)}
    return {"type": "heatmap", "z": values.reshape(blocks.shape), **edges, **more}


def colorbar(title: str, **more: Any) -> Layout:
    look = {"thickness": 10, "len": 0.8, "outlinewidth": 0}
    return {"title": {"text": title, "font": {"size": 13}}, **look, **more}


def ends_and_middle(low: float, high: float) -> Layout:
    """A colour bar's ticks. They stay where they are as its range changes."""
    values = [low, low / 2 + high / 2, high]
    return {"tickvals": values, "ticktext": [f"{value:.3g}" for value in values]}


def steady(value: float) -> float:
    """An end for an axis, a little past `value`, that small changes of the value leave in place.

    >>> steady(3), steady(3.5), steady(-0.4), steady(0)
    (4.0, 4.0, -0.5, 0.0)
    """
    fraction, power = math.frexp(1.1 * min(max(value, -1e307), 1e307))
    return math.ldexp(math.copysign(math.ceil(4 * abs(fraction)) / 4, value), power)


def caption(text: str, x: float = 0.0, y: float = 1.0, **more: Any) -> Layout:
    """An annotation placed on the figure's paper, above `y`."""
    place = {"xref": "paper", "yref": "paper", "x": x, "y": y, "yanchor": "bottom"}
    return {"text": text, "showarrow": False, "xanchor": "left", **place, **more}


def live_caption(text: str, x: float, side: str) -> Layout:
    """A caption, free of users' text, whose numbers the app may rewrite in place during a drag."""
    return caption(text, x, xanchor=side, align=side, name="numbers")


def coarse_note(blocks: Blocks, verb: str = "Added up over") -> list[Layout]:
    """The annotation, if one is needed, that says a picture shows blocks and not bins."""
    note = caption(f"{verb} {blocks.description}", 1, xanchor="right", font={"color": NEUTRAL})
    return [] if blocks.are_bins else [note | {"yshift": 18}]


def same_bins(histogram: Histogram) -> str:
    """A `uirevision` that keeps the zoom for as long as the bins are the same."""
    return f"{histogram.layout} {histogram.shape} {histogram.axes[0].positions[[0, -1]]}"
