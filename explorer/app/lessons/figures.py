"""The figures that a lesson can name."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.color_differences import differences, from_web, hue_sweep
from explorer.analysis.ties import with_tied_plan
from explorer.analysis.tracing import Curve, Curves
from explorer.app.lessons.numbers import number, scene_stretches
from explorer.app.lessons.scene import Scene
from explorer.app.lessons.setup import Setup
from explorer.data import Scenario
from explorer.metrics import color
from explorer.metrics.pair import unit_mass
from explorer.plots import (
    bars,
    color_sweeps,
    colors,
    embedding,
    flow,
    glyphs,
    images,
    per_bin,
    quadratic,
    similarity,
    style,
    sweeps,
)
from explorer.plots.network import networks, street_map
from explorer.plots.taylor import taylor_series
from explorer.plots.transformation import transformation_step
from explorer.plots.triangle import triangle

Figure = Callable[[Scene, int], go.Figure]

MAX_CURVE_POINTS = 100
MAX_BINS_SIDE_BY_SIDE = 24


def _of_scenario(figure: Callable[[Scenario, int], go.Figure]) -> Figure:
    return lambda scene, height: figure(scene.scenario, height)


def _of_layout(layout: str, figure: Callable[[Scenario, int], go.Figure]) -> Figure:
    def draw(scene: Scene, height: int) -> go.Figure:
        if scene.scenario.p.layout != layout:
            raise ValueError(f"This figure needs histograms with the layout {layout!r}.")
        return figure(scene.scenario, height)

    return draw


def _histograms(scene: Scene, height: int) -> go.Figure:
    """The masses that the distances see; few bars stand side by side, so that none is hidden."""
    shown = scene.histograms
    if scene["unit_mass"]:
        shown = [h.with_masses(unit_mass(h.masses, n)) for h, n in zip(shown, "PQK", strict=False)]
    figure = bars.histograms(*shown, names="PQK", height=height)
    if len(shown[0].shape) == 1 and shown[0].size <= MAX_BINS_SIDE_BY_SIDE:
        figure.update_traces(width=None, marker_opacity=1).update_layout(barmode="group")
    return figure


def _binning(scene: Scene, height: int) -> go.Figure:
    """The histograms as they were before the control `bins`, and the edges that it puts on them."""
    fine = scene.drawing.p.axes[0]
    edges = np.linspace(fine.bounds[0], fine.bounds[-1], int(scene["bins"]) + 1).tolist()
    look = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": {"color": style.NEUTRAL}}
    lines = [look | {"x0": edge, "x1": edge} for edge in edges]
    figure = _histograms(scene.at(bins=len(fine)), height)
    return figure.update_layout(shapes=lines, xaxis_title_text="value")


def _triangle(scene: Scene, height: int) -> go.Figure:
    direct, out, back = (number(scene, name).value for name in ("p_to_q", "p_to_k", "k_to_q"))
    return triangle(direct, out, back, height=height)


def _curves(scene: Scene, height: int) -> go.Figure:
    """The numbers on show, all along the first slider."""
    name = next((name for name, control in scene.controls.items() if control.span), None)
    if name is None:
        raise ValueError("The figure 'curves' needs a slider among the controls.")
    others = json.dumps({n: value for n, value in scene.values.items() if n != name})
    along = _along(scene.setup, scene.drawing, others, name)
    figure = sweeps.distance_curves(replace(along, present=scene[name]), height, relative=False)
    return figure.update_layout(yaxis_title_text="", legend_y=1.07, showlegend=True)


@lru_cache(maxsize=32)
def _along(setup: Setup, drawing: Scenario, others: str, name: str) -> Curves:
    """Kept, because dragging the slider moves only the mark on these curves."""
    scene = Scene(setup, drawing, json.loads(others))
    control = scene.controls[name]
    assert control.span is not None
    start, stop, step = control.span
    steps = np.arange(round((stop - start) / step) + 1)
    x = start + step * steps[:: -(-steps.size // MAX_CURVE_POINTS)]
    moved = [scene.at(**{name: place}) for place in x.tolist()]
    lines = {}
    for shown in setup.show:
        numbers = [number(each, shown) for each in moved]
        lines[shown] = Curve(numbers[0].label, np.array([each.value for each in numbers]))
    return Curves(control.label, x, lines)


def _hue_sweep(scene: Scene, height: int) -> go.Figure:
    hues = hue_sweep()
    raw = differences(from_web(scene.colors)[0], hues, scene["white"])["CIEDE2000"]
    threshold, title = scene["threshold"], "ΔE00 from P"
    return color_sweeps.difference_sweep(hues, raw, threshold, threshold, title, height)


def _names(scene: Scene, height: int) -> go.Figure:
    chances = color.names(from_web(scene.colors)[0])
    return color_sweeps.name_bars(chances, "chance that P is called this", height)


FIGURES: dict[str, Figure] = {
    "histograms": _histograms,
    "binning": _binning,
    "curves": _curves,
    "triangle": _triangle,
    "shares": lambda scene, height: per_bin.shares(scene.scenario, scene["distance"], height),
    "cumulative": _of_scenario(per_bin.cumulative),
    "series": lambda scene, height: taylor_series(scene.scenario, int(scene["terms"]), height),
    "matrices": _of_scenario(similarity.matrices),
    "linear_map": _of_scenario(quadratic.linear_map),
    "spectrum": _of_scenario(quadratic.spectrum),
    "ellipses": lambda scene, height: quadratic.ellipses(scene.scenario, scene.k, height),
    "chi_parts": _of_scenario(similarity.chi_parts),
    "flow": _of_scenario(flow.plan_flow),
    "plan_matrix": _of_scenario(flow.plan_matrix),
    "animation": _of_scenario(flow.moving_earth),
    "tied_plans": lambda scene, height: flow.plan_flow(
        with_tied_plan(scene.scenario, scene["plan"]), height
    ),
    "network": lambda scene, height: networks(scene.scenario, scene.solution, height),
    "streets": lambda scene, height: street_map(scene.streets, height),
    "transformation": lambda scene, height: transformation_step(scene.scenario, scene.step, height),
    "pyramid": _of_scenario(embedding.pyramid_levels),
    "distortion": lambda scene, height: embedding.distortion(scene_stretches(scene), height),
    "stars": _of_layout("sift", lambda s, height: glyphs.stars(s.p, s.q, height)),
    "image_flow": _of_layout("color_image", images.image_flow),
    "swatch_flow": _of_layout("colors", colors.swatch_flow),
    "swatches": lambda scene, height: colors.swatches(from_web(scene.colors[:3]), height=height),
    "hue_sweep": _hue_sweep,
    "names": _names,
}
