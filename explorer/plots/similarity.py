"""The ground matrix D, the similarity matrix A, and what Quadratic-Chi makes of them."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.similarity import normaliser, pair_shares, similarity_between
from explorer.data import Scenario
from explorer.data.coarse import Blocks
from explorer.plots import axes, style
from explorer.plots.bars import bars, shades, tint, visible_blocks
from explorer.plots.traces import Trace

MAX_ROWS = 256
MAX_CELLS_A_SIDE = 16
D_SCALE = ((0.0, "rgba(214, 69, 127, 0.04)"), (1.0, style.ALERT))
SECOND = {"xaxis": "x2", "yaxis": "y2"}


def matrices(scenario: Scenario, height: int = 380) -> go.Figure:
    """D and A side by side, with the curve that turns a distance into a cost."""
    blocks, ground = _matrix_blocks(scenario), scenario.ground
    bins, notes = blocks.middle_bins, axes.coarse_note(blocks, "One bin from each of the")
    if notes and ground.is_thresholded:  # bins a block apart would all be past the threshold
        bins = blocks.central_bins
        notes[0]["text"] = f"The {' × '.join(map(str, blocks.shape))} bins in the middle"
    costs, alike = ground.between(bins[:, None], bins), similarity_between(scenario, bins, bins)
    # All the way, so that the knee moves with the threshold, unless it would be too small to see.
    largest = scenario.plain_ground.largest or 1.0
    farthest = largest if largest < 40 * ground.reach else axes.steady(4 * ground.reach)
    distances = np.union1d(np.linspace(0, farthest, 200), min(ground.reach, farthest))
    curve = {"type": "scatter", "mode": "lines", "x": distances, "xaxis": "x3", "yaxis": "y3"}
    curve |= style.movable("curve")
    traces = [
        _matrix(costs, "D", D_SCALE, _span(costs), _bar_under(0.0, 0.3)),
        _matrix(alike, "A", style.AMOUNT_SCALE, _span(alike), _bar_under(0.36, 0.66)) | SECOND,
        curve | {"y": ground.cost_of(distances), "name": "cost", "line": {"color": style.ALERT}},
    ]
    if scenario.settings.cutoff == "threshold":
        dotted = {"color": style.NEUTRAL, "dash": "dot", "width": 1}
        traces.append(curve | {"y": distances, "name": "without the threshold", "line": dotted})
    highest = 1.0 if scenario.settings.cutoff == "exponential" else farthest
    moved = {"title": {"text": "distance moved"}, "range": [0, farthest]}
    titles = [("Ground distance D", 0.15), ("Similarity A", 0.51), ("Cost of a move", 0.88)]
    return style.figure(
        traces,
        height=height,
        showlegend=False,
        uirevision=axes.same_bins(scenario.p),
        annotations=_titles(titles) + notes,
        margin={"t": 42, "l": 48, "r": 16, "b": 42},
        **_matrix_axes(scenario, bins, blocks, "", [0.0, 0.3], [0.2, 1]),
        **_matrix_axes(scenario, bins, blocks, "2", [0.36, 0.66], [0.2, 1], labelled=False),
        xaxis3={"domain": [0.76, 1], "anchor": "y3"} | moved,
        yaxis3={"domain": [0.2, 1], "anchor": "x3", "range": [0, 1.04 * highest]},
    )


def chi_parts(scenario: Scenario, height: int = 380) -> go.Figure:
    """QC's normaliser for each bin, and each pair of bins' share of its square."""
    histogram, blocks = scenario.p, _matrix_blocks(scenario)
    shares, shown = pair_shares(scenario, blocks), visible_blocks(histogram)
    divisor = shown.means(normaliser(scenario).clip(min=0) ** scenario.settings.value("m"))
    hover = {"name": "Zᵐ", "hovertemplate": "%{y:.4g}" if divisor.ndim == 1 else "%{z:.4g}"}
    if divisor.ndim == 1:
        left = bars(histogram, shown, divisor, marker=tint(style.NEUTRAL, 0.8))
        left |= style.movable("bars")
        across = axes.position_axis(histogram.axes[0], range=shown.edges(histogram)[[0, -1]])
        down = {"title": {"text": "Zᵐ"}, "range": [0, axes.steady(divisor.max()) or 1.0]}
    else:
        look = shades(style.ACCENT) | {"colorbar": axes.colorbar("", x=0.39)}
        left = axes.grid_heatmap(histogram, shown, divisor, **look)
        across, down = axes.grid_axes(histogram)
    most = float(np.abs(shares).max()) or 1.0
    right = _matrix(shares, "share", style.SIGNED_SCALE, (-most, most), axes.colorbar("share"))
    total = f"Pairs of bins: the shares add up to QC² = {shares.sum():.4g}"
    titles = _titles([("Normaliser: each difference is divided by Zᵐ", 0.2)])
    titles.append(axes.live_caption(total, 0.78, "center"))
    return style.figure(
        [left | hover, right | SECOND],
        height=height,
        showlegend=False,
        uirevision=axes.same_bins(histogram),
        annotations=titles + axes.coarse_note(blocks, "Shares added up over"),
        margin={"t": 42},
        xaxis=across | {"domain": [0, 0.39]},
        yaxis=down,
        **_matrix_axes(scenario, blocks.middle_bins, blocks, "2", [0.58, 1], [0, 1]),
    )


def rows_on_grid(scenario: Scenario, index: int, height: int = 380) -> go.Figure:
    """One bin's rows of D and A, each laid out on the grid."""
    histogram, blocks = scenario.p, visible_blocks(scenario.p)
    chosen, everyone = np.array([index]), np.arange(histogram.size)
    costs = blocks.means(scenario.ground.between(chosen, everyone))
    alike = blocks.means(similarity_between(scenario, chosen, everyone))
    row, column = np.unravel_index(index, histogram.shape)[:2]
    at = {"x": [histogram.axes[1].positions[column]], "y": [histogram.axes[0].positions[row]]}
    ring = {"symbol": "square-open", "size": 11, "color": style.NEUTRAL, "line": {"width": 2}}
    mark = {"type": "scatter", "mode": "markers", "marker": ring, "hoverinfo": "skip", **at}
    d_look = {"colorscale": D_SCALE, "zmin": 0, "colorbar": axes.colorbar("D", x=0.4)}
    a_look = {"colorscale": style.AMOUNT_SCALE, "colorbar": axes.colorbar("A")}
    traces = [
        axes.grid_heatmap(histogram, blocks, costs, name="D", **d_look),
        axes.grid_heatmap(histogram, blocks, alike, name="A", **a_look) | SECOND,
    ]
    name = style.plain(histogram.bin_name(index))
    titles = [(f"Cost from bin {name}", 0.2), (f"Similarity to bin {name}", 0.8)]
    (across, down), (across2, down2) = axes.grid_axes(histogram), axes.grid_axes(histogram, "x2")
    return style.figure(
        [*traces, mark, mark | SECOND],
        height=height,
        showlegend=False,
        uirevision=axes.same_bins(histogram),
        annotations=_titles(titles) + axes.coarse_note(blocks, "Means of"),
        margin={"t": 42},
        xaxis=across | {"domain": [0, 0.4]},
        yaxis=down,
        xaxis2=across2 | {"domain": [0.6, 1], "anchor": "y2"},
        yaxis2=down2 | {"anchor": "x2"},
    )


def _matrix_blocks(scenario: Scenario) -> Blocks:
    return Blocks.fitting(scenario.p.shape, MAX_ROWS, MAX_CELLS_A_SIDE)


def _span(values: np.ndarray) -> tuple[float, float]:
    return float(values.min(initial=0)), float(values.max(initial=0)) or 1.0


def _matrix(
    values: np.ndarray, name: str, colors: object, span: tuple[float, float], bar: axes.Layout
) -> Trace:
    hover = "row %{y}, column %{x}: %{z:.4g}"
    trace: Trace = {"type": "heatmap", "name": name, "hovertemplate": hover}
    trace |= {"colorscale": colors, "zmin": span[0], "zmax": span[1]}
    trace |= {"z": values, "colorbar": bar | axes.ends_and_middle(*span)}
    if 1e-30 < span[1] - span[0] < 1e30:  # within single precision's range
        trace |= {"z": values.astype(np.float32)} | style.movable("matrix")
    return trace


def _matrix_axes(
    scenario: Scenario,
    bins: np.ndarray,
    blocks: Blocks,
    suffix: str,
    across: list[float],
    up: list[float],
    labelled: bool = True,
) -> dict[str, Any]:
    ends = [-0.5, blocks.size - 0.5]
    x = axes.block_axis(scenario.p, bins.reshape(blocks.shape), "bin j", domain=across, range=ends)
    y = axes.block_axis(
        scenario.p, bins.reshape(blocks.shape), "bin i" * labelled, domain=up, range=ends[::-1]
    )
    square = {"scaleanchor": f"x{suffix}", "constraintoward": "top", "showticklabels": labelled}
    return {
        f"xaxis{suffix}": x | {"anchor": f"y{suffix}"},
        f"yaxis{suffix}": y | {"anchor": f"x{suffix}", **square},
    }


def _bar_under(left: float, right: float) -> dict[str, Any]:
    place = {"orientation": "h", "x": left, "xanchor": "left", "y": -0.01, "yanchor": "top"}
    return axes.colorbar("", len=right - left, xpad=0, ypad=0, **place)


def _titles(titles: list[tuple[str, float]]) -> list[dict[str, Any]]:
    return [axes.caption(text, x, xanchor="center") for text, x in titles]
