"""Tabs of which only the open one is worked out."""

from collections.abc import Iterable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def open_tab(titles: Iterable[str], *, key: str) -> tuple[str, DeltaGenerator]:
    """The title and the body of the open tab, which is remembered across pages."""
    labels, last = list(titles), f"{key}-last"
    if key not in st.session_state and st.session_state.get(last) in labels:
        st.session_state[key] = st.session_state[last]
    tabs = dict(zip(labels, st.tabs(labels, key=key, on_change="rerun"), strict=True))
    title = st.session_state[last] = next((t for t in labels if tabs[t].open), labels[0])
    return title, tabs[title]
