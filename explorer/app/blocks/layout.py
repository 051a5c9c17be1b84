"""Columns that stack on a tablet."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def columns(*widths: float, key: str) -> Sequence[DeltaGenerator]:
    """Columns in these proportions, each of which takes a row of its own rather than be narrow."""
    return st.container(key=f"stacking-{key}").columns(widths, gap="medium")
