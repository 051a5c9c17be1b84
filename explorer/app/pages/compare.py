"""Draw or load two histograms, and see the distances between them."""

import importlib

import streamlit as st

from explorer.app.blocks.editors import editors
from explorer.app.blocks.table import table
from explorer.app.blocks.tabs import open_tab
from explorer.app.blocks.text import errors_shown
from explorer.app.compare import frame
from explorer.app.workspace import Workspace
from explorer.data import Scenario

VIEWS = {"Flow": "flow", "Similarity": "similarity", "Per bin": "per_bin", "Network": "network"}


def show() -> None:
    frame.around(_content, with_previews=True)


def _content(workspace: Workspace) -> None:
    scenario = workspace.scenario
    left, right = st.container(key="live").columns([7, 3], gap="medium")
    with left:
        editors(workspace, key="editors")
    with right:
        table(scenario, key="table")
        st.caption("Click a name for its formula, range and axioms.")
    with left:
        _views(scenario)


def _views(scenario: Scenario) -> None:
    is_picture = scenario.p.lab is not None or scenario.p.layout == "sift"
    views = ({"Picture": "picture"} if is_picture else {}) | VIEWS
    if scenario.p.layout == "color_image":  # its bins differ between P and Q
        del views["Similarity"], views["Per bin"]
    title, tab = open_tab(views, key=f"view-{len(views)}-{is_picture}")
    with tab, errors_shown():
        importlib.import_module(f"explorer.app.views.{views[title]}").show(scenario)
