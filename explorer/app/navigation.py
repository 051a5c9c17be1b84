"""The pages, in the order of the menu. Each is imported when it is first visited."""

import importlib

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from explorer.app import startup

TITLES = ("Compare", "Experiments", "Lessons", "Solvers", "Colour", "Collections")


def page(name: str) -> StreamlitPage:
    def show() -> None:
        if name != "compare":  # which shows its numbers first
            startup.before_figures()
        importlib.import_module(f"explorer.app.pages.{name}").show()

    return st.Page(show, title=name.title(), url_path=name, default=name == "compare")


def pages() -> list[StreamlitPage]:
    return [page(title.lower()) for title in TITLES]
