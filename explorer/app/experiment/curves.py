"""The tabs that draw distances as curves: a sweep, a slide and a re-binning."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from explorer import analysis, plots
from explorer.analysis.sweeps import SWEEPABLE, affected_by
from explorer.app.blocks.chart import chart
from explorer.app.blocks.text import literal
from explorer.app.experiment import picker
from explorer.app.experiment.running import notes, run_and_show
from explorer.app.workspace import Workspace
from explorer.data import Scenario
from explorer.data.settings import SIGMA, THRESHOLD
from explorer.metrics.progress import Progress

BOTH = "threshold and m"
HEIGHT = 270


def picked_for_sweep(scenario: Scenario) -> list[str]:
    """Offers only the distances that the swept parameter can change."""
    parameter = st.session_state.get("swept", THRESHOLD.name)
    if parameter == BOTH:
        st.caption("The map is of Quadratic-Chi, the one distance that has both parameters.")
        return []
    if parameter not in _parameters(scenario):
        parameter = st.session_state.swept = THRESHOLD.name
    affected = affected_by(parameter)
    offered = [name for name in scenario.settings.distances if name in affected] or affected
    return picker.picked(offered, "Distances that this parameter can change", parameter)


def _parameters(scenario: Scenario) -> list[str]:
    usual = [THRESHOLD.name, SIGMA.name, "alpha", "m", "penalty", "order", "smoothing"]
    return usual + [each.name for each in scenario.adjustable if each.name in SWEEPABLE]


def sweep(workspace: Workspace, names: list[str]) -> None:
    scenario = workspace.scenario
    labels = {name: SWEEPABLE[name].label for name in _parameters(scenario)}
    labels[BOTH] = "Threshold against m"
    parameter = st.segmented_control(
        "Parameter",
        list(labels),
        format_func=labels.__getitem__,
        default=THRESHOLD.name,
        required=True,
        label_visibility="collapsed",
        key="swept",
        persist_state="session",
    )
    if parameter == BOTH:
        st.write("Where the colour changes slowly, Quadratic-Chi hardly depends on your choice.")
        run_and_show(
            "sweep",
            lambda progress: analysis.sweep_two(scenario, progress=progress),
            _show_map,
            follows=scenario,
            options=BOTH,
        )
        return
    if parameter == "penalty" and not scenario.given.surplus:
        st.info(
            "The penalty has no effect here: it charges for surplus, and P and Q have equal "
            "totals. Draw more mass on one, or open “Unequal mass” under Presets."
        )
    elif not names:
        st.info(picker.NONE_PICKED)
    else:
        st.write(f"{literal(SWEEPABLE[parameter].help)} Where a curve is flat, the choice is safe.")
        _curves(
            "sweep",
            lambda progress: analysis.sweep(scenario, parameter, names, progress=progress),
            workspace,
            (parameter, names),
        )


def slide(workspace: Workspace, names: list[str]) -> None:
    scenario, axis = workspace.scenario, len(workspace.scenario.p.shape) - 1
    st.write(
        "Once P and Q stop overlapping, bin-to-bin distances go flat. EMD grows with the shift, "
        "up to a threshold or, on an axis that wraps, up to half a turn."
    )
    if axis and scenario.p.layout != "color_image":
        axis = st.segmented_control(
            "Slide along",
            range(axis + 1),
            format_func=lambda index: literal(scenario.p.axes[index].name),
            default=axis,
            required=True,
            key=f"slid-axis-{axis}",
        )
    _curves(
        "slide",
        lambda progress: analysis.slide(scenario, names, axis=axis, progress=progress),
        workspace,
        (names, axis),
    )


def rebin(workspace: Workspace, names: list[str]) -> None:
    scenario = workspace.scenario
    st.write(
        "Good bins keep the solid curve high (P and Q are told apart) "
        "and the dotted curve low (a nudge to P does not count)."
    )
    _curves(
        "rebin",
        lambda progress: analysis.rebin(scenario, names, progress=progress),
        workspace,
        names,
    )


def _curves(
    name: str, work: Callable[[Progress], analysis.Curves], workspace: Workspace, options: object
) -> None:
    def show(result: analysis.Curves) -> None:
        curves = result.by_name.values()
        if all(np.isnan(curve.values).all() for curve in curves):
            st.info(literal(" ".join(dict.fromkeys(curve.note for curve in curves))))
            return
        figure = plots.distance_curves(result, HEIGHT)
        chart(figure, key=f"{name}-chart", description=f"Distances against {result.label}")
        notes(result.note, {curve.title: curve.note for curve in curves})

    run_and_show(name, work, show, follows=workspace.scenario, options=options)


def _show_map(result: analysis.Surface) -> None:
    if np.isnan(result.values).all():
        st.info(literal(result.note))
        return
    description = f"{result.title} against {' and '.join(result.labels)}"
    chart(plots.distance_map(result, HEIGHT), key="map-chart", description=description)
    notes(result.note, {})
