"""The styles of the pages beyond Compare, and columns that stack on a tablet."""

from collections.abc import Sequence
from importlib.resources import files

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

_STYLES = f"<style>{(files('explorer.app') / 'layout.css').read_text('utf-8')}</style>"


def add_styles() -> None:
    st.html(_STYLES)


def columns(*widths: float, key: str) -> Sequence[DeltaGenerator]:
    """Columns in these proportions, each of which takes a row of its own rather than be narrow."""
    return st.container(key=f"stacking-{key}").columns(widths, gap="medium")
