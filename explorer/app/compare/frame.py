"""What surrounds every page that works on the current pair: settings, files and tools."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.app import previews, state
from explorer.app.blocks.controls import parameter_control
from explorer.app.blocks.text import show_noted
from explorer.app.compare import files, links, sidebar, tools
from explorer.app.workspace import Workspace
from explorer.metrics import Parameter

Content = Callable[[Workspace], None]


def around(content: Content) -> None:
    workspace = state.workspace()
    links.open_link(workspace)
    with st.sidebar:
        slider_places = sidebar.show(workspace)
    files.show(workspace)
    tools.show(workspace)
    _live(workspace, slider_places, content)


@st.fragment
def _live(
    workspace: Workspace, slider_places: dict[Parameter, DeltaGenerator], content: Content
) -> None:
    """All that follows a drag, and nothing else, so that a drag reruns little."""
    with previews.recording(workspace.scenario):
        for parameter, place in slider_places.items():
            with place:
                parameter_control(workspace, parameter, key=f"set-{parameter.name}")
        content(workspace)
    links.keep(workspace)
    show_noted()
