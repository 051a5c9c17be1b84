"""Three histograms: which of two is closer to the first, and a counterexample to an axiom."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.axioms import Counterexample
from explorer.analysis.closer import Verdict
from explorer.data import Axis, Histogram
from explorer.data.histogram import SPATIAL
from explorer.data.numbers import readable
from explorer.plots import axes, style
from explorer.plots.bars import COLORS, bars, histograms, tint, visible_blocks

# Empty bins shown on either side of a counterexample.
MARGIN_BINS = 2
MAX_WINDOW_BINS = 24


def closer(verdicts: Mapping[str, Verdict], height: int | None = None) -> go.Figure:
    """A bar for each distance, leaning towards the histogram that it finds closer to P."""
    each = list(verdicts.values())
    leans = [_lean(verdict) for verdict in each]
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": leans,
        "y": -np.arange(len(each)),
        "marker": tint([style.Q_COLOR if lean < 0 else style.ACCENT for lean in leans]),
        "hoverinfo": "skip",
    }
    notes = [
        axes.caption("<b>Q is closer</b>", 0.48, xanchor="right", font={"color": style.Q_COLOR}),
        axes.caption("<b>R is closer</b>", 0.52, font={"color": style.ACCENT}),
    ]
    return style.figure(
        [trace],
        height=height or 90 + 38 * len(each),
        annotations=notes,
        xaxis={
            "title": {"text": "closer by this share of the larger value"},
            "range": [-1.1, 1.1],
            "tickvals": [-1, -0.5, 0, 0.5, 1],
            "ticktext": ["100%", "50%", "0", "50%", "100%"],
            "showgrid": False,
            "zerolinecolor": style.NEUTRAL,
        },
        yaxis={
            "tickvals": trace["y"],
            "ticktext": [_label(verdict) for verdict in each],
            "showgrid": False,
            "zeroline": False,
        },
    )


def side_by_side(*shown: Histogram, height: int = 200) -> go.Figure:
    """P, Q and perhaps R, each in a panel of its own."""
    first, blocks = shown[0], visible_blocks(shown[0])
    if len(first.shape) > 1:
        repeated = {f"yaxis{index + 1}": axes.HIDDEN for index in range(1, len(shown))}
        return histograms(*shown, height=height).update_layout(repeated)
    across = axes.position_axis(first.axes[0], title={"text": ""})
    traces = []
    layout: dict[str, Any] = {"annotations": axes.coarse_note(blocks), "showlegend": False}
    for index, (histogram, name, color) in enumerate(zip(shown, "PQR", COLORS, strict=False)):
        suffix, left = str(index + 1) * (index > 0), index / len(shown)
        masses = blocks.totals(histogram.masses)
        traces.append(
            bars(first, blocks, masses, name=name, marker=tint(color), xaxis=f"x{suffix}")
        )
        domain = [left + 0.01, left + 1 / len(shown) - 0.03]
        layout[f"xaxis{suffix}"] = across | {"domain": domain}
        look: dict[str, Any] = {"xanchor": "center", "font": {"color": color, "size": 16}}
        layout["annotations"].append(axes.caption(f"<b>{name}</b>", sum(domain) / 2, **look))
    return style.figure(traces, height=height, yaxis={"title": {"text": "mass"}}, **layout)


def counterexample(example: Counterexample, height: int = 200) -> go.Figure:
    """The two or three histograms that break an axiom, without the empty bins around them."""
    shown = list(example.histograms.values())
    first, filled = shown[0], np.nonzero(np.any([h.masses for h in shown], axis=0))
    if not filled[0].size:
        return side_by_side(*shown, height=height)
    box = tuple(slice(max(at.min() - MARGIN_BINS, 0), at.max() + MARGIN_BINS + 1) for at in filled)
    window = first.masses[box]
    if first.layout in SPATIAL and window.ndim < 3 and max(window.shape) <= MAX_WINDOW_BINS:
        cut = tuple(
            Axis(axis.positions[part], axis.name, axis.labels[part])
            for axis, part in zip(first.axes, box, strict=True)
        )
        cropped = [Histogram(h.masses[box], "grid" if cut[1:] else "line", cut) for h in shown]
    else:  # only the bins with mass, by name
        names = tuple(map(first.bin_name, np.ravel_multi_index(filled, first.shape).tolist()))
        named = Axis(np.arange(len(names), dtype=np.float64), labels=names)
        cropped = [Histogram(h.masses[filled], "categories", (named,)) for h in shown]
    return side_by_side(*cropped, height=height)


def _label(verdict: Verdict) -> str:
    values = f"to Q {readable(verdict.to_q, 3)}, to R {readable(verdict.to_r, 3)}"
    return f"<b>{verdict.distance.title}</b><br>{'a tie: ' * (verdict.closer == 'tie')}{values}"


def _lean(verdict: Verdict) -> float:
    """From -1 (Q is far closer) to 1 (R is)."""
    if verdict.closer in ("tie", "undefined"):
        return 0.0
    smaller, larger = sorted((abs(verdict.to_q), abs(verdict.to_r)))
    return math.copysign(1 - smaller / larger, 1 if verdict.closer == "R" else -1)
