"""The exact methods raced on the current pair, and the approximations against exact EMD."""

import streamlit as st

from explorer.app.blocks.editors import editors
from explorer.app.blocks.tabs import open_tab
from explorer.app.compare import frame
from explorer.app.solver import approximations, race
from explorer.app.workspace import Workspace

TABS = {"Race the exact methods": race.show, "Approximations": approximations.show}


def show() -> None:
    frame.around(_content)


def _content(workspace: Workspace) -> None:
    with st.container(key="live"):
        editors(workspace, key="editors", height=180)
    title, tab = open_tab(TABS, key="solvers")
    with tab:
        TABS[title](workspace.scenario)
