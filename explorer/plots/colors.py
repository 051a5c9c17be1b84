"""Colours, and histograms whose bins have colours, drawn in those colours."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.flows import Kind, moves
from explorer.data import Histogram, Scenario
from explorer.data.coarse import Blocks
from explorer.data.grounds import lab_of
from explorer.metrics import color
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.color.spaces import Bytes
from explorer.plots import axes, style
from explorer.plots.flow.parts import THRESHOLD, Picture
from explorer.plots.flow.ribbons import DOWN, EASED
from explorer.plots.traces import Trace, hatched, shapes

MAX_BARS = 64
MAX_RIBBONS = 400
STRIP = 0.3  # the height of a strip of swatches, where the ribbons are 1 high
#: Keeps a white bar apart from a light page, and a black one from a dark page.
OUTLINE = {"color": style.translucent(style.NEUTRAL, 0.9), "width": 1}
#: Below this CIELAB lightness, a ribbon needs an outline to show on a dark page.
DARK = 25


def swatches(colors: Bytes, names: Sequence[str] = "PQK", height: int = 200) -> go.Figure:
    """A patch for each row of `colors`, under its name."""
    codes = color.to_hex(colors)
    labels = [f"<b>{style.plain(n)}</b> {code}" for n, code in zip(names, codes, strict=False)]
    patches = {"type": "bar", "x": labels, "y": [1] * len(labels), "hoverinfo": "skip"}
    return style.figure(
        [patches | {"marker": {"color": codes, "line": OUTLINE}}],
        height=height,
        bargap=0.03,
        xaxis={"side": "top", "fixedrange": True},
        yaxis=axes.HIDDEN | {"range": [0, 1], "fixedrange": True},
    )


def colored_bars(p: Histogram, q: Histogram, height: int = 320) -> go.Figure:
    """Each bin's share of the mass: P upwards and Q downwards, or on a circle as two wheels."""
    shares = [h.masses / (h.masses.sum() or 1.0) for h in (p, q)]
    if p.layout == "circle":
        return _wheels(p, shares, height)
    shown, notes = np.arange(p.size), []
    if p.size > MAX_BARS:
        shown = np.sort(np.argsort(-sum(shares), kind="stable")[:MAX_BARS])
        held = "{:.0%} of P and {:.0%} of Q".format(*(share[shown].sum() for share in shares))
        notes = [axes.caption(f"The {MAX_BARS} fullest of {p.size:,} bins: {held}")]
    traces = [
        {"type": "bar", "y": sign * share[shown], "name": name, **_look(p, shown, share)}
        for name, sign, share in zip("PQ", (1, -1), shares, strict=True)
    ]
    labels = {"tickvals": np.arange(shown.size), "ticktext": _names(p, shown)}
    if few := p.size <= 16:
        written = {"texttemplate": "%{customdata:.0%}", "textposition": "outside"}
        traces = [trace | written | {"cliponaxis": False} for trace in traces]
    top = 1.15 * float(np.max(shares)) or 1.0
    sides = {"tickvals": [top / 2, -top / 2], "ticktext": ["P", "Q"], "range": [-top, top]}
    return style.figure(
        traces,
        height=height,
        barmode="overlay",
        bargap=0.12,
        showlegend=False,
        annotations=notes,
        xaxis=labels if few else axes.HIDDEN,
        yaxis=sides | {"showgrid": False},
    )


def swatch_flow(scenario: Scenario, height: int = 380) -> go.Figure:
    """P and Q as strips of swatches as wide as their masses, and the plan as ribbons between."""
    pair, histogram, plan = scenario.pair, scenario.p, moves(scenario)
    picture = Picture(scenario, Blocks(histogram.shape, (1,)), plan, pair.p, pair.q)
    starts = [np.cumsum(masses) - masses for masses in (pair.p, pair.q)]
    shown = np.sort(np.argsort(-plan.masses, kind="stable")[:MAX_RIBBONS])
    leaving = starts[0][plan.sources] + picture.stacked(plan.sources, plan.targets.astype(float))
    arriving = starts[1][plan.targets] + picture.stacked(plan.targets, plan.sources.astype(float))
    left = leaving[shown, None] + (arriving - leaving)[shown, None] * EASED
    right = left + plan.masses[shown, None]

    def outlines(chosen: np.ndarray, part: slice) -> tuple[Floats, Floats]:
        x = np.hstack([left[chosen, part], right[chosen, part][:, ::-1]])
        return x, np.broadcast_to(1 - np.r_[DOWN[part], DOWN[part][::-1]], x.shape)

    traces, capped, middle = [], plan.kinds[shown] == Kind.PAYS_THRESHOLD, DOWN.size // 2
    if capped.any():
        look = hatched(style.NEUTRAL, "/") | {"name": THRESHOLD, "opacity": 0.6}
        traces.append(shapes(*outlines(capped, slice(None))) | look)
    # A ribbon leaves in the colour of its source, and arrives in that of its target.
    ends = ((plan.sources[shown], slice(middle + 1)), (plan.targets[shown], slice(middle, None)))
    used = np.unique([bins[~capped] for bins, _ in ends])
    for index, code in zip(used, _codes(histogram, used), strict=True):
        halves = [outlines((bins == index) & ~capped, part) for bins, part in ends]
        look = {"fillcolor": style.translucent(code, 0.7), "showlegend": False}
        if lab_of(histogram)[index, 0] < DARK:
            look |= {"mode": "lines", "line": OUTLINE | {"width": 0.6}}
        traces.append(shapes(*np.concatenate(halves, axis=1)) | look)
    for name, masses, start, y in zip("PQ", (pair.p, pair.q), starts, (1, 0), strict=True):
        filled = np.flatnonzero(masses)
        look = _look(histogram, filled, masses / (masses.sum() or 1.0))
        place = {"base": start[filled], "x": masses[filled], "y": np.full(filled.size, y)}
        strip = {"type": "bar", "orientation": "h", "width": STRIP, "offset": (y - 1) * STRIP}
        traces.append(strip | place | look | {"name": name, "showlegend": False})
    labels = picture.labels((left + right)[:, middle] / 2, np.full(shown.size, 0.5), shown)

    note = f"The {MAX_RIBBONS} largest of {plan.masses.size:,} moves"
    sides = {"tickvals": [1 + STRIP / 2, -STRIP / 2], "ticktext": ["P ", "Q "], "zeroline": False}
    return style.figure(
        [*traces, labels],
        height=height,
        barmode="overlay",
        showlegend=True,
        annotations=[axes.caption(note, 1, xanchor="right")] * (shown.size < plan.masses.size),
        xaxis=axes.HIDDEN | {"range": [0, float(max(pair.p.sum(), pair.q.sum())) or 1.0]},
        yaxis=sides
        | {"range": [-STRIP - 0.01, 1.01 + STRIP], "showgrid": False, "fixedrange": True},
    )


def _wheels(histogram: Histogram, shares: list[Floats], height: int) -> go.Figure:
    every, traces = np.arange(histogram.size), []
    layout: dict[str, Any] = {"annotations": [], "showlegend": False, "margin": {"t": 44, "b": 24}}
    top, step = float(np.sqrt(np.max(shares))) or 1.0, 360 / histogram.size
    ticks = np.array(axes.tick_bins(histogram.axes[0], 6))
    around = {"tickvals": step * ticks, "ticktext": _names(histogram, ticks), "rotation": 90}
    around |= {"direction": "clockwise", "gridcolor": style.RULE, "linecolor": style.RULE}
    for name, share, polar, left in zip("PQ", shares, ("polar", "polar2"), (0, 0.5), strict=True):
        # The root makes a wedge's area, not its length, proportional to its mass.
        wedges = {"type": "barpolar", "r": np.sqrt(share), "theta": step * every, "width": step}
        traces.append(wedges | {"subplot": polar, "name": name, **_look(histogram, every, share)})
        layout[polar] = {
            "domain": {"x": [left + 0.05, left + 0.45]},
            "bgcolor": style.CLEAR,
            "radialaxis": axes.HIDDEN | {"range": [0, top]},
            "angularaxis": around,
        }
        layout["annotations"].append(axes.caption(name, left + 0.25, xanchor="center", yshift=22))
    return style.figure(traces, height=height, **layout)


def _look(histogram: Histogram, bins: Indices, shares: Floats) -> Trace:
    return {
        "marker": {"color": _codes(histogram, bins), "line": OUTLINE},
        "hovertext": _names(histogram, bins),
        "customdata": shares[bins],
        "hovertemplate": "%{hovertext}: %{customdata:.2%}",
    }


def _codes(histogram: Histogram, bins: Indices) -> list[str]:
    return color.to_hex(color.to_rgb(lab_of(histogram)[bins]))


def _names(histogram: Histogram, bins: Indices) -> list[str]:
    return [style.plain(histogram.bin_name(index)) for index in bins.tolist()]
