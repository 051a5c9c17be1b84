"""What the flow pictures share: how each kind of mass looks, and where each move runs.

Mass is drawn as filled outlines, in traces that are there even when empty. So an edit changes
little but coordinates, which the app can redraw many times quicker than a whole figure.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from plotly.colors import sample_colorscale

from explorer.analysis.flows import Kind, Moves, moves
from explorer.data import Scenario
from explorer.data.coarse import Blocks
from explorer.metrics.arrays import Floats, Indices
from explorer.plots import axes, style
from explorer.plots.traces import Trace, hatched, shapes

MAX_BARS = 96
MAX_CELLS_A_SIDE = 24
# A trace has one colour, so costs are drawn in this many steps.
COST_COLORS = [
    color.replace("rgb", "rgba").replace(")", ", 0.8)")
    for color in sample_colorscale([list(stop) for stop in style.COST_SCALE], 6)
]
STAYS_COLOR = style.translucent(style.NEUTRAL, 0.38)
HOVER = {"bgcolor": "#3a3f4c"}
STAYS, THRESHOLD, SURPLUS = "stays", "pays the threshold", "surplus"


@dataclass(frozen=True, eq=False)
class Picture:
    """A scenario's moves between as many blocks as a picture can show."""

    scenario: Scenario
    blocks: Blocks
    moves: Moves
    p: Floats
    q: Floats

    @classmethod
    def of(cls, scenario: Scenario) -> "Picture":
        blocks, pair = Blocks.fitting(scenario.p.shape, MAX_BARS, MAX_CELLS_A_SIDE), scenario.pair
        p, q = blocks.totals(pair.p).ravel(), blocks.totals(pair.q).ravel()
        return cls(scenario, blocks, moves(scenario).between(blocks), p, q)

    @property
    def peak(self) -> float:
        return float(max(self.p.max(), self.q.max())) or 1.0

    @property
    def sides(self) -> list[tuple[str, Floats, Floats, str]]:
        """The name, masses, surplus and colour of each histogram."""
        return [
            ("P", self.p, self.moves.p_surplus, style.P_COLOR),
            ("Q", self.q, self.moves.q_surplus, style.Q_COLOR),
        ]

    @property
    def dearest(self) -> float:
        """The cost at the top of the colour scale."""
        return float(self.moves.costs.max(initial=0.0)) or 1.0

    def centres(self, axis: int = 0) -> Floats:
        edges = self.blocks.edges(self.scenario.p, axis)
        return (edges[:-1] + edges[1:]) / 2

    def of_kind(self, kind: Kind) -> Indices:
        return np.flatnonzero(self.moves.kinds == kind)

    def by_cost(self, costs: Floats) -> list[tuple[str, Indices]]:
        """Each colour, with the places in `costs` that get it."""
        steps = np.rint(costs / self.dearest * (len(COST_COLORS) - 1)).astype(int)
        return [(color, np.flatnonzero(steps == step)) for step, color in enumerate(COST_COLORS)]

    def displacement(self, axis: int) -> Floats:
        """How far each move goes along an axis, the short way round if the axis wraps."""
        scenario, plan = self.scenario, self.moves
        start, end = (self.place(bins, axis) for bins in (plan.sources, plan.targets))
        if scenario.p.layout != "circle" and axis not in scenario.settings.cyclic:
            return end - start
        period = float(np.ptp(scenario.p.axes[axis].bounds))
        return end - start - period * np.round((end - start) / period)

    def place(self, blocks: Indices, axis: int) -> Floats:
        return self.centres(axis)[np.unravel_index(blocks, self.blocks.shape)[axis]]

    def stacked(self, bins: Indices, order: Floats) -> Floats:
        """For each move, the mass of the moves that come before it in its own bin."""
        ranking = np.lexsort((order, bins))
        masses = self.moves.masses[ranking]
        before = np.cumsum(masses) - masses
        stacked = np.empty_like(before)
        stacked[ranking] = before - before[np.searchsorted(bins[ranking], bins[ranking])]
        return stacked

    def bars(self, outline: Callable[[str, Floats, Floats], tuple[Floats, Floats]]) -> list[Trace]:
        """P's and Q's bars, any surplus hatched at their tips.

        `outline` gives x and y of each bar of "P" or "Q" between two levels, where 1 is the peak.
        """
        traces = []
        for name, masses, surplus, color in self.sides:
            moved, full = (masses - surplus) / self.peak, masses / self.peak
            x, y = outline(name, 0 * moved, moved)
            traces.append(shapes(x[moved > 0], y[moved > 0]) | {"fillcolor": color, "name": name})
            if (left := surplus > 0).any():
                x, y = outline(name, moved, full)
                traces.append(shapes(x[left], y[left]) | hatched(color, "x") | {"name": SURPLUS})
        return traces

    def bands(self, x: Floats, y: Floats) -> list[Trace]:
        """Filled shapes, given a row of outline points for each move, and their hover labels."""
        stays, moving, capped = map(self.of_kind, Kind)
        traces = [shapes(x[stays], y[stays]) | {"fillcolor": STAYS_COLOR, "name": STAYS}]
        if self.scenario.ground.is_thresholded:
            look = hatched(style.ALERT, "/") | {"name": THRESHOLD}
            traces.append(shapes(x[capped], y[capped]) | look)
        traces += self.in_cost_colors(x[moving], y[moving], self.moves.costs[moving])
        # An outline runs down one side and back up the other, so these two points face each other.
        middle = [x.shape[1] // 4, -1 - x.shape[1] // 4]
        labels = self.labels(x[:, middle].mean(axis=1), y[:, middle].mean(axis=1))
        return [*traces, labels, self.cost_key()]

    def in_cost_colors(self, x: Floats, y: Floats, costs: Floats) -> list[Trace]:
        return [
            shapes(x[chosen], y[chosen]) | {"fillcolor": color, "showlegend": False}
            for color, chosen in self.by_cost(costs)
        ]

    def labels(self, x: np.ndarray, y: np.ndarray, chosen: Indices | None = None) -> Trace:
        """Invisible points that name the moves under the pointer."""
        plan, names = self.moves, list(map(style.plain, self.blocks.names(self.scenario.p)))
        shown = np.arange(plan.masses.size) if chosen is None else chosen
        columns = (plan.sources, plan.targets, plan.masses, plan.costs)
        text = [
            f"{names[source]} → {names[target]}<br>mass {mass:.4g} × cost {cost:.4g}"
            f" = {mass * cost:.4g}"
            for source, target, mass, cost in zip(
                *(c[shown].tolist() for c in columns), strict=True
            )
        ]
        # An unseen line, since markers would each be an element for the browser to draw.
        unseen = {"type": "scatter", "mode": "lines", "line": {"width": 0}, "showlegend": False}
        unseen |= style.movable("labels")
        return unseen | {"x": x, "y": y, "text": text, "hoverinfo": "text", "hoverlabel": HOVER}

    def cost_key(self) -> Trace:
        """The colour bar, for costs as shares of the dearest."""
        scale = {"color": [0], "colorscale": style.COST_SCALE, "cmin": 0, "cmax": 1}
        ticks = axes.ends_and_middle(0, self.dearest) | {"tickvals": [0, 0.5, 1]}
        bar = axes.colorbar("cost", **ticks)
        marker = scale | {"showscale": True, "colorbar": bar}
        empty = {"type": "scatter", "mode": "markers", "x": [None], "y": [None]}
        return empty | {"marker": marker, "showlegend": False, "hoverinfo": "skip"}

    def layout(self, notes: Sequence[str] = (), **more: Any) -> dict[str, Any]:
        """Layout with the legend, and notes on anything left out or added up."""
        blocks = self.blocks
        note = ". ".join([f"Added up over {blocks.description}"] * (not blocks.are_bins) + [*notes])
        # Wide enough from the start, since Plotly draws a figure again when a margin grows.
        margin = {"r": 80, "b": 44}
        legend: axes.Layout = {}
        if "scaleanchor" in more["yaxis"]:  # a round or square picture leaves room at its side
            legend = {"orientation": "v", "xref": "container", "xanchor": "left", "yanchor": "top"}
            margin = {
                "l": 56,
                "r": 80,
                "t": 22 if note else 12,
                "b": 44 * ("title" in more["xaxis"]),
            }
        return {
            "uirevision": axes.same_bins(self.scenario.p),
            "showlegend": True,
            "legend": legend | {"traceorder": "normal"},
            "margin": margin,
            "annotations": [axes.caption(note, 1, xanchor="right")] if note else [],
        } | more
