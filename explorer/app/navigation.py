"""The pages, in the order of the menu. Each is imported when it is first visited."""

import importlib

import streamlit as st
from streamlit.navigation.page import StreamlitPage

TITLES = ("Compare", "Experiments", "Lessons", "Solvers", "Colour", "Collections")


def page(name: str) -> StreamlitPage:
    def show() -> None:
        # Plotly fails to change a figure while another thread is loading pandas. Compare changes
        # none, and so opens without it.
        if name != "compare":
            importlib.import_module("pandas")
        importlib.import_module(f"explorer.app.pages.{name}").show()

    return st.Page(show, title=name.title(), url_path=name, default=name == "compare")


def pages() -> list[StreamlitPage]:
    return [page(title.lower()) for title in TITLES]
