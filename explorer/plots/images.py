"""Pictures themselves, and the plan between two colour images as arrows over them."""

import base64
import io
import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.flows import Kind, moves
from explorer.data import Histogram, Scenario
from explorer.data.grounds import lab_of
from explorer.data.pictures import Patch, Picture
from explorer.metrics import color
from explorer.metrics.arrays import Indices
from explorer.plots import axes, style
from explorer.plots.flow.parts import THRESHOLD
from explorer.plots.traces import Trace, strokes

ARROWS_A_SIDE = 8
GAP = 0.06  # between the two images, in widths
MOVE_LABEL = "moves %{customdata[0]:.3g} pixels, costs %{customdata[1]:.3g}<extra></extra>"


def photo(picture: Picture, patch: Patch | None = None, height: int = 220) -> go.Figure:
    """A picture (pass a thumbnail), with any patch outlined. Positions are in its pixels."""
    file = io.BytesIO()
    picture.image().save(file, "WEBP", quality=90, method=0)
    source = f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
    traces = [{"type": "image", "source": source, "x0": 0.5, "y0": 0.5, "hoverinfo": "none"}]
    if patch:
        left, top, right, bottom = patch.box(picture.shape)
        x, y = np.array([[left, right, right, left, left], [top, top, bottom, bottom, top]])
        traces += _stand_out((x + 1j * y)[None], 2)
    layout = _frame(*picture.shape, fixedrange=True)
    return style.figure(
        traces, height=height, showlegend=False, margin=dict.fromkeys("lrtb", 0), **layout
    )


def color_images(p: Histogram, q: Histogram, height: int = 320) -> go.Figure:
    """Two colour images side by side."""
    return _side_by_side(p, q, [], height)


def image_flow(scenario: Scenario, height: int = 380) -> go.Figure:
    """Over P, where some of its pixels go; over Q, where some of its own come from."""
    plan, shape, traces = moves(scenario), scenario.p.shape, []
    start, end = (_centres(bins, shape) for bins in (plan.sources, plan.targets))
    stride = math.ceil(max(shape) / ARROWS_A_SIDE)
    capped, dots = plan.kinds == Kind.PAYS_THRESHOLD, []
    heaviest_first = np.argsort(-plan.masses, kind="stable")
    for bins, left in ((plan.sources, 0.0), (plan.targets, shape[1] * (1 + GAP))):
        main = heaviest_first[np.unique(bins[heaviest_first], return_index=True)[1]]
        own = _centres(bins, shape) + left
        dots.append(own[main[capped[main]]])
        row, column = np.unravel_index(bins[main], shape)
        sampled = (row % stride == stride // 2) & (column % stride == stride // 2)
        shown = main[sampled & ~capped[main]]
        tail, tip = start[shown] + left, end[shown] + left
        back = 0.022 * max(shape) * np.exp(1j * np.angle(tip - tail)) * (tip != tail)
        arrows = np.column_stack([tail, tip, tip - back * (1 + 0.5j), tip, tip - back * (1 - 0.5j)])
        pixels = np.abs(tip - tail)
        traces += [
            *_stand_out(arrows, 1.2),
            _dots(own[shown], {"color": "white", "size": 5, "line": {"color": "black", "width": 1}})
            | {"customdata": np.column_stack([pixels, plan.costs[shown]]), "showlegend": False}
            | {"hovertemplate": MOVE_LABEL},
        ]
    if capped.any():
        marker = {"color": style.ALERT, "size": min(8, max(2.5, 110 / max(shape)))}
        traces.insert(
            0, _dots(np.concatenate(dots), marker) | {"name": THRESHOLD, "hoverinfo": "skip"}
        )
    return _side_by_side(scenario.p, scenario.q, traces, height)


def _side_by_side(p: Histogram, q: Histogram, marks: list[Trace], height: int) -> go.Figure:
    (rows, columns), images, titles = p.shape, [], []
    for name, histogram, left in zip("PQ", (p, q), (0, columns * (1 + GAP)), strict=True):
        opacity = np.rint(255 * histogram.masses / (histogram.masses.max() or 1.0))
        pixels = np.dstack([color.to_rgb(lab_of(histogram)), opacity.astype(np.uint8)]).tolist()
        place = {"x0": left + 0.5, "y0": 0.5, "hoverinfo": "skip"}
        images.append({"type": "image", "z": pixels, "colormodel": "rgba256", **place})
        titles.append(
            axes.caption(name, left + columns / 2, 0, xref="x", yref="y", xanchor="center")
        )
    layout = _frame(rows, columns * (2 + GAP))
    layout["legend"] = {"y": 0, "yanchor": "top"}
    return style.figure(
        [*images, *marks], height=height, annotations=titles, showlegend=True, **layout
    )


def _frame(rows: float, columns: float, **more: Any) -> dict[str, Any]:
    common = axes.HIDDEN | {"constrain": "domain", **more}
    return {
        "xaxis": common | {"range": [0, columns]},
        "yaxis": common | {"range": [rows, 0], "scaleanchor": "x"},
        "uirevision": f"{rows} {columns}",
    }


def _centres(bins: Indices, shape: tuple[int, ...]) -> np.ndarray:
    """Pixels' centres as complex numbers: column + i row."""
    row, column = np.unravel_index(bins, shape)
    return np.asarray(column + 0.5 + 1j * (row + 0.5))


def _dots(places: np.ndarray, marker: Trace) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": places.real,
        "y": places.imag,
        "marker": marker,
    }


def _stand_out(lines: np.ndarray, width: float) -> list[Trace]:
    """White lines on black ones, which show over any colour."""
    return [
        strokes(lines.real, lines.imag)
        | {"line": {"color": ink, "width": wide}, "showlegend": False}
        for ink, wide in (("rgba(0, 0, 0, 0.65)", width + 1.8), ("white", width))
    ]
