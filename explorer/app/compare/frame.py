"""What surrounds every page that works on the current pair: settings, files and tools."""

from collections.abc import Callable
from contextlib import nullcontext

import streamlit as st

from explorer.app import previews, state
from explorer.app.blocks.text import show_noted
from explorer.app.compare import files, links, sidebar, tools
from explorer.app.workspace import Workspace
from explorer.editor.in_streamlit import Component

Content = Callable[[Workspace], None]

_MENUS = Component("explorer.app.compare", "menus")


def around(content: Content, *, with_previews: bool = False) -> None:
    workspace = state.workspace()
    links.open_link(workspace)
    with st.sidebar:
        sliders = sidebar.show(workspace)
    files.show(workspace)
    tools.show(workspace)

    @st.fragment
    def live() -> None:
        """All that follows a drag, and nothing else, so that a drag reruns little."""
        with previews.recording(workspace.scenario) if with_previews else nullcontext():
            sliders()
            content(workspace)
        links.keep(workspace)
        show_noted()

    live()
    _MENUS.show("menus", {})
