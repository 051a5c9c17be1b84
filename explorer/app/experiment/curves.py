"""The tabs that draw distances as curves: a sweep, a slide and a re-binning."""

from collections.abc import Callable

import streamlit as st

from explorer import analysis, plots
from explorer.analysis.sweeps import SWEEPABLE, affected_by
from explorer.app.blocks.chart import chart
from explorer.app.blocks.text import literal
from explorer.app.experiment.running import notes, run_and_show
from explorer.app.workspace import Workspace
from explorer.data.settings import SIGMA, THRESHOLD
from explorer.metrics.progress import Progress

BOTH = "threshold and m"
HEIGHT = 340


def sweep(workspace: Workspace, names: list[str]) -> None:
    scenario = workspace.scenario
    usual = [THRESHOLD.name, SIGMA.name, "alpha", "m", "penalty", "order", "smoothing"]
    own = [each.name for each in scenario.adjustable if each.name in SWEEPABLE]
    labels = {name: SWEEPABLE[name].label for name in usual + own} | {BOTH: "Threshold against m"}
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
    st.write(f"{literal(SWEEPABLE[parameter].help)} Where a curve is flat, the choice is safe.")
    shown = [name for name in names if name in affected_by(parameter)] or None
    _curves(
        "sweep",
        lambda progress: analysis.sweep(scenario, parameter, shown, progress=progress),
        workspace,
        (parameter, shown),
    )


def slide(workspace: Workspace, names: list[str]) -> None:
    scenario, axis = workspace.scenario, len(workspace.scenario.p.shape) - 1
    st.write(
        "Once P and Q stop overlapping, bin-to-bin distances go flat and EMD keeps growing; "
        "thresholded EMD and the quadratic distances lie in between."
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
        figure = plots.distance_curves(result, HEIGHT)
        chart(figure, key=f"{name}-chart", description=f"Distances against {result.label}")
        notes(result.note, {curve.title: curve.note for curve in result.by_name.values()})

    run_and_show(name, work, show, follows=workspace.scenario, options=options)


def _show_map(result: analysis.Surface) -> None:
    description = f"{result.title} against {' and '.join(result.labels)}"
    chart(plots.distance_map(result, HEIGHT), key="map-chart", description=description)
    notes(result.note, {})
