"""Experiments on the current pair: what parameters, shifts, bins and noise do to a distance."""

import streamlit as st

from explorer.app.blocks.editors import editors
from explorer.app.blocks.tabs import open_tab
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
#: The tabs that have something to show with no distance picked.
SELF_SUFFICIENT = (curves.sweep, axioms.show)
HEIGHT = 170
#: So that a whole chart fits under the editors at 1366 x 768.
TIGHT = '<style>[role="tabpanel"] [data-testid="stVerticalBlock"] { gap: 0.4rem; }</style>'


def show() -> None:
    st.html(TIGHT + picker.COMPACT)
    frame.around(_content)


def _content(workspace: Workspace) -> None:
    left, right = st.container(key="live").columns([6, 4], gap="medium")
    with left:
        editors(workspace, key="editors", height=HEIGHT)
    title, tab = open_tab(TABS, key="experiments")
    with right.container(key="picker", height=HEIGHT, border=False):
        if TABS[title] is curves.sweep:
            names = curves.picked_for_sweep(workspace.scenario)
        elif TABS[title] is axioms.show:
            names = []
            st.caption("The axioms are checked for one distance at a time. Choose it below.")
        else:
            names = picker.picked(workspace.scenario.settings.distances)
    if names or TABS[title] in SELF_SUFFICIENT:
        with tab:
            TABS[title](workspace, names)
    else:
        tab.info(picker.NONE_PICKED)
