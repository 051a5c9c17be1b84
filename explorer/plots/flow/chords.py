"""A plan on a circle: each bin's P and Q bars stand side by side, and chords join them."""

import numpy as np
import plotly.graph_objects as go

from explorer.data import Histogram, Scenario
from explorer.metrics.arrays import Floats
from explorer.plots import axes, style
from explorer.plots.flow.parts import Picture
from explorer.plots.traces import Trace, strokes

BAR_LENGTH = 0.25  # of the radius
ALONG = np.linspace(0, 1, 13)


def chords(scenario: Scenario, height: int) -> go.Figure:
    picture = Picture.of(scenario)
    plan, centres = picture.moves, angles(scenario.p, picture.centres())
    scale, ahead = _half_bin(picture) / picture.peak, picture.displacement(0)
    # P's half of a bin comes before its centre and Q's after, each filled from the centre out.
    start = centres[plan.sources] - scale * picture.stacked(plan.sources, -ahead)
    end = centres[plan.targets] + scale * picture.stacked(plan.targets, ahead)
    wide = scale * plan.masses
    outline = np.hstack([_chord(start, end), _chord(end + wide, start - wide)])

    traces = [*rim(picture), *picture.bands(outline.real, outline.imag), *dial(scenario.p)]
    return style.figure(traces, height=height, **picture.layout(**ROUND))


_REACH = 1.2 + BAR_LENGTH
ROUND: axes.Layout = {
    "xaxis": axes.HIDDEN | {"range": [-_REACH, _REACH]},
    "yaxis": axes.HIDDEN | {"range": [-_REACH, _REACH], "scaleanchor": "x"},
}


def angles(histogram: Histogram, positions: Floats) -> Floats:
    """Radians clockwise from the top, where the first bin is."""
    axis = histogram.axes[0]
    return 2 * np.pi * (positions - float(axis.positions[0])) / float(np.ptp(axis.bounds))


def on_circle(angle: Floats, radius: Floats | float = 1.0) -> np.ndarray:
    """Points as complex numbers."""
    return np.asarray(radius * 1j * np.exp(-1j * angle))


def rim(picture: Picture) -> list[Trace]:
    """P's and Q's bars, standing out from the ring."""
    centres, half = angles(picture.scenario.p, picture.centres()), _half_bin(picture)
    across = half * np.linspace(0, 1, 2 if half < 0.2 else 9)

    def outline(name: str, low: Floats, high: Floats) -> tuple[Floats, Floats]:
        arc = centres[:, None] + across - half * (name == "P")
        inner, outer = (1 + BAR_LENGTH * level[:, None] for level in (low, high))
        points = np.hstack([on_circle(arc, inner), on_circle(arc[:, ::-1], outer)])
        return points.real, points.imag

    return picture.bars(outline)


def dial(histogram: Histogram) -> list[Trace]:
    """The ring, and some bins' names around it."""
    axis = histogram.axes[0]
    ring = on_circle(np.linspace(0, 2 * np.pi, 97))[None]
    shown = axes.dial_bins(axis)
    places = on_circle(angles(histogram, axis.positions[shown]), 1.1 + BAR_LENGTH)
    names = [style.plain(axis.label(index)[:16]) for index in shown]
    labels = {"type": "scatter", "mode": "text", "x": places.real, "y": places.imag, "text": names}
    line = {"line": {"color": style.RULE, "width": 1.5}}
    quiet = {"showlegend": False, "hoverinfo": "skip"}
    return [strokes(ring.real, ring.imag) | line | quiet, labels | quiet]


def _chord(start: Floats, end: Floats) -> np.ndarray:
    """Curves that bow towards the centre, the more so the farther apart their ends are."""
    first, last = on_circle(start)[:, None], on_circle(end)[:, None]
    control = (first + last) / 2 * np.clip(0.85 - 0.45 * np.abs(last - first), 0, 1)
    return np.asarray(
        (1 - ALONG) ** 2 * first + 2 * ALONG * (1 - ALONG) * control + ALONG**2 * last
    )


def _half_bin(picture: Picture) -> float:
    return 0.92 * np.pi / picture.blocks.size
