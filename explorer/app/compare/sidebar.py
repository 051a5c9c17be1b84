"""The settings of the Compare page."""

from collections.abc import Callable

import streamlit as st

from explorer.app.blocks.controls import bound, choice, parameter_control
from explorer.app.compare import chooser
from explorer.app.workspace import Workspace
from explorer.data.editing import cutoff_settings
from explorer.data.histogram import SPATIAL
from explorer.data.settings import ALPHA, MATRICES, SIGMA, THRESHOLD
from explorer.metrics import Parameter

LAYOUTS = {"line": "Line", "circle": "Circle", "grid": "Grid", "categories": "No order"}
LINE_NORMS = {"l2": "Distance", "squared": "Its square"}
GRID_NORMS = {"l1": "L1", "l2": "L2", "linf": "L∞", "squared": "L2²"}
CUTOFFS = {"none": "None", "threshold": "Threshold", "exponential": "Exponential"}
RECIPES = {"linear": "1 − D / max D", "exponential": "Exponential"}


def show(workspace: Workspace) -> Callable[[], None]:
    """Draw the switches. The result draws the sliders among them, so that a fragment can."""
    scenario, places = workspace.scenario, {}
    adjustable = scenario.adjustable

    def add_control(parameter: Parameter) -> None:
        if parameter.choices or isinstance(parameter.default, bool):
            parameter_control(workspace, parameter, key=f"set-{parameter.name}")
        elif parameter in adjustable:
            places[parameter] = st.container(key=f"place-{parameter.name}")

    def sliders() -> None:
        for parameter, place in places.items():
            with place:
                parameter_control(workspace, parameter, key=f"set-{parameter.name}")

    st.subheader("Ground distance", anchor=False)
    _geometry(workspace)
    choice(
        "Limit on far moves",
        CUTOFFS,
        scenario.settings.cutoff,
        lambda cutoff: workspace.change(**cutoff_settings(workspace.scenario, cutoff)),
        key="set-cutoff",
        help="A threshold cuts costs off at t; the exponential lets them level off smoothly.",
    )
    add_control(THRESHOLD)
    add_control(SIGMA)
    if scenario.settings.similarity is None and scenario.p.layout != "color_image":
        _setting(
            workspace,
            "recipe",
            "Similarity A",
            RECIPES,
            "How the quadratic distances turn the ground distance D into a similarity.",
        )
    add_control(ALPHA)
    for name in MATRICES:
        if getattr(scenario.settings, name) is not None:
            st.button(
                f"Stop using the {name} matrix", on_click=workspace.change, kwargs={name: None}
            )

    st.subheader("Distances", anchor=False)
    chooser.show(workspace)
    st.toggle(
        "Scale to unit mass",
        help="Compare shapes only: divide each histogram by its total first.",
        **bound(
            "set-unit-mass", scenario.settings.unit_mass, lambda on: workspace.change(unit_mass=on)
        ),
    )
    for parameter in adjustable:
        if parameter not in (THRESHOLD, SIGMA, ALPHA):
            add_control(parameter)
    return sliders


def _geometry(workspace: Workspace) -> None:
    histogram, settings = workspace.scenario.p, workspace.scenario.settings
    if settings.costs is not None:
        return
    if len(workspace.layouts) > 1:
        choice(
            "Bins lie on a",
            {layout: LAYOUTS[layout] for layout in workspace.layouts},
            histogram.layout,
            workspace.lay_out,
            key="set-layout",
            help="On a circle the last bin is next to the first. Switching back loses nothing.",
        )
    if histogram.layout not in SPATIAL:
        return
    if histogram.layout != "grid":
        choice(
            "A move costs",
            LINE_NORMS,
            "squared" if settings.norm == "squared" else "l2",
            lambda norm: workspace.change(norm=norm),
            key="set-line-norm",
            help="The norm. Along one axis L1, L2 and L∞ agree; the square favours short moves.",
        )
        return
    _setting(
        workspace,
        "norm",
        "Norm",
        GRID_NORMS,
        "Along the grid lines (L1), straight (L2), by king's moves (L∞), or straight and squared.",
    )
    st.pills(
        "Axes that wrap around",
        range(len(histogram.shape)),
        format_func=lambda axis: ("Rows", "Columns")[axis] if axis < 2 else f"Axis {axis}",
        selection_mode="multi",
        help="For angles and hues: the last bin along the axis is next to the first.",
        **bound(
            f"set-cyclic-{len(histogram.shape)}",
            list(settings.cyclic),
            lambda axes: workspace.change(cyclic=tuple(axes)),
        ),
    )


def _setting(
    workspace: Workspace, name: str, label: str, options: dict[str, str], help: str
) -> None:
    value = workspace.scenario.settings.value(name)
    choice(
        label,
        options,
        value,
        lambda new: workspace.change(**{name: new}),
        key=f"set-{name}",
        help=help,
    )
