"""Experiments on the current pair: what parameters, shifts, bins and noise do to a distance."""

import streamlit as st

from explorer.app.blocks.editors import editors
from explorer.app.compare import frame
from explorer.app.experiment import axioms, closer, curves, noise, picker
from explorer.app.workspace import Workspace

TABS = {
    "Sweep a parameter": curves.sweep,
    "Slide Q": curves.slide,
    "Re-bin": curves.rebin,
    "More than noise?": noise.show,
    "Which is closer?": closer.show,
    "Axioms": axioms.show,
}
#: The tabs that can choose distances of their own.
SELF_SUFFICIENT = (curves.sweep, axioms.show)


def show() -> None:
    frame.around(_content)


def _content(workspace: Workspace) -> None:
    left, right = st.container(key="live").columns([6, 4], gap="medium")
    with left:
        editors(workspace, key="editors", height=200)
    with right:
        names = picker.picked(workspace.scenario)
    # The tabs' own state is dropped on a visit to another page, so the choice is kept apart.
    if "experiments" not in st.session_state and "experiment" in st.session_state:
        st.session_state.experiments = st.session_state.experiment
    tabs = st.tabs(list(TABS), key="experiments", on_change="rerun")
    for tab, (title, experiment) in zip(tabs, TABS.items(), strict=True):
        if tab.open:
            st.session_state.experiment = title
            with tab:
                if names or experiment in SELF_SUFFICIENT:
                    experiment(workspace, names)
                else:
                    st.info("Pick at least one distance to show.")
