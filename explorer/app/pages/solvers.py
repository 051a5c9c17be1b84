"""The exact methods raced on the current pair, and the approximations against exact EMD."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.app import state
from explorer.app.blocks.controls import parameter_control
from explorer.app.blocks.editors import editors
from explorer.app.blocks.text import show_noted
from explorer.app.compare import files, links, sidebar, tools
from explorer.app.solver import approximations, race
from explorer.app.workspace import Workspace
from explorer.metrics import Parameter

TABS = {"Race the exact methods": race.show, "Approximations": approximations.show}


def show() -> None:
    workspace = state.workspace()
    links.open_link(workspace)
    with st.sidebar:
        slider_places = sidebar.show(workspace)
    files.show(workspace)
    tools.show(workspace)
    _live(workspace, slider_places)


@st.fragment
def _live(workspace: Workspace, slider_places: dict[Parameter, DeltaGenerator]) -> None:
    for parameter, place in slider_places.items():
        with place:
            parameter_control(workspace, parameter, key=f"set-{parameter.name}")
    with st.container(key="live"):
        editors(workspace, key="editors", height=180)
    tabs = st.tabs(list(TABS), key="solvers", on_change="rerun")
    for tab, part in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab:
                part(workspace.scenario)
    links.keep(workspace)
    show_noted()
