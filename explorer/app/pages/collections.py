"""Which distance is best for my data? Many histograms at once."""

import streamlit as st

from explorer.app.blocks.tabs import open_tab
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
    with st.sidebar:
        sliders = sidebar.show(study.workspace)
    sliders()
    title, tab = open_tab(TABS, key="collection-tabs")
    with tab:
        TABS[title](study)
    show_noted()
