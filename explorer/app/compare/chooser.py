"""Choosing which distances the table shows."""

import streamlit as st

from explorer.app.blocks.controls import bound
from explorer.app.workspace import Workspace
from explorer.metrics import CATALOGUE, Family
from explorer.metrics.catalogue import featured_distances


def show(workspace: Workspace) -> None:
    count = len(workspace.scenario.settings.distances)
    label = f"Choose distances ({count} of {len(CATALOGUE)})"
    if st.button(label, icon=":material/checklist:", width="stretch", key="choose-distances"):
        _dialog(workspace)


@st.dialog("Choose distances", width="large", on_dismiss="rerun")
def _dialog(workspace: Workspace) -> None:
    with st.container(horizontal=True):
        if st.button("Done", type="primary"):
            st.rerun()
        sets = {"The usual ones": featured_distances(), "All": tuple(CATALOGUE), "None": ()}
        for label, names in sets.items():
            st.button(label, on_click=workspace.change, kwargs={"distances": names})
    for family in Family:
        _family(workspace, family)


def _family(workspace: Workspace, family: Family) -> None:
    members = [name for name, record in CATALOGUE.items() if record.family is family]

    def choose(picked: list[str]) -> None:
        others = [name for name in workspace.scenario.settings.distances if name not in members]
        workspace.change(distances=(*others, *picked))

    chosen = [name for name in workspace.scenario.settings.distances if name in members]
    st.pills(
        family.value,
        members,
        format_func=lambda name: CATALOGUE[name].title,
        selection_mode="multi",
        **bound(f"choose-{family.name}", chosen, choose),
    )
