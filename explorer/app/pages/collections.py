"""Which distance is best for my data? Many histograms at once."""

import streamlit as st

from explorer.app.blocks.controls import parameter_control
from explorer.app.blocks.text import show_noted
from explorer.app.collection import groups, leaderboard, neighbours, overview, search, source
from explorer.app.compare import sidebar

TABS = {
    "Matrix and map": overview.show,
    "Neighbours": neighbours.show,
    "Leaderboard": leaderboard.show,
    "Tune": search.show,
    "Groups": groups.show,
}


def show() -> None:
    if not (study := source.chosen()):
        return
    # A switch that first appears as a job ends would miss a value sent only once, and turn off.
    for key, value in st.session_state.to_dict().items():
        if key.startswith("set-") and isinstance(value, bool | str | float | list):
            st.session_state[key] = value
    with st.sidebar:
        for parameter, place in sidebar.show(study.workspace).items():
            with place:
                parameter_control(study.workspace, parameter, key=f"set-{parameter.name}")
    # The tabs' own state is dropped on a visit to another page, so the choice is kept apart.
    if "collection-tabs" not in st.session_state and "tab" in study.choices:
        st.session_state["collection-tabs"] = study.choices["tab"]
    tabs = st.tabs(list(TABS), key="collection-tabs", on_change="rerun")
    for tab, (title, part) in zip(tabs, TABS.items(), strict=True):
        if tab.open:
            study.choices["tab"] = title
            with tab:
                part(study)
    show_noted()
