"""How histograms, scenarios, grounds and plans appear as the last value of a notebook's cell."""

import html
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis import measure
from explorer.data import Histogram, Scenario
from explorer.data.numbers import readable
from explorer.metrics import Ground, Plan
from explorer.plots import axes, style
from explorer.plots.bars import MAX_CELLS_A_SIDE, histograms


def ground_costs(ground: Ground, height: int = 340) -> go.Figure:
    """A ground's cost matrix; of a large one, evenly spread rows and columns."""
    rows, columns = (np.arange(0, size, _step(size)) for size in ground.space.sizes)
    is_sampled = rows.size < ground.space.sizes[0]
    title = repr(ground).strip("<>") + " (a sample of its bins)" * is_sampled
    costs = ground.between(rows[:, None], columns)
    return _matrix(rows, columns, costs, title, "cost", style.COST_SCALE, height)


def plan_masses(plan: Plan, height: int = 340) -> go.Figure:
    """A plan's flow matrix; of a large one, the totals of blocks of bins."""
    moves, steps = plan.flow.tocoo(), [_step(size) for size in plan.flow.shape]
    rows, columns = (np.arange(0, n, step) for n, step in zip(moves.shape, steps, strict=True))
    masses = np.zeros((rows.size, columns.size))
    np.add.at(masses, (moves.row // steps[0], moves.col // steps[1]), moves.data)
    title = f"Plan: work {plan.work:.6g}, by the “{plan.solver}” method"
    title += f" (in blocks of {steps[0]:,} × {steps[1]:,} bins)" * (max(steps) > 1)
    return _matrix(rows, columns, masses, title, "mass", style.AMOUNT_SCALE, height)


def table_html(scenario: Scenario) -> str:
    """The scenario's distances as an HTML table."""
    left = 'style="text-align: left"'
    rows = "".join(
        f"<tr><td {left}>{html.escape(each.distance.title)}</td>"
        f'<td data-distance="{each.distance.name}" data-value="{float(each.value)!r}">'
        f"{readable(each.value)}</td><td {left}>{html.escape(each.note or each.units)}</td></tr>"
        for each in measure(scenario)
    )
    return f'<table class="tex2jax_ignore mathjax_ignore">{rows}</table>'


def register() -> None:
    """Teach a running IPython kernel these displays; anywhere else, do nothing."""
    ipython: Any = sys.modules.get("IPython")
    shell: Any = ipython.get_ipython() if ipython else None
    if not hasattr(shell, "kernel"):
        return
    views: dict[type, Callable[[Any], list[object]]] = {
        Histogram: lambda h: [histograms(h, names=[h.name or "mass"], height=220)],
        Scenario: lambda s: [histograms(s.p, s.q, height=240), ipython.display.HTML(table_html(s))],
        Ground: lambda ground: [ground_costs(ground)],
        Plan: lambda plan: [plan_masses(plan)],
    }
    for kind, view in views.items():
        shell.display_formatter.ipython_display_formatter.for_type(
            kind, lambda value, view=view: ipython.display.display(*view(value))
        )


def _step(bins: int) -> int:
    return -(-bins // MAX_CELLS_A_SIDE)


def _matrix(
    rows: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    title: str,
    quantity: str,
    scale: object,
    height: int,
) -> go.Figure:
    heatmap = {"type": "heatmap", "x": columns, "y": rows, "z": values, "name": "", "zmin": 0}
    bare = {"showgrid": False, "zeroline": False, "constrain": "domain"}
    return style.figure(
        [heatmap | {"colorscale": scale, "colorbar": axes.colorbar(quantity)}],
        height=height,
        width=height + 180,
        title={"text": style.plain(title), "font": {"size": 13}, "x": 0.01},
        xaxis=bare | {"title": {"text": "to Q's bin"}},
        yaxis=bare | {"title": {"text": "from P's bin"}, "autorange": "reversed"},
    )
