"""How different two colours are, and what people would call them."""

import streamlit as st

from explorer.app.colour import differences, names

PARTS = {
    "Differences": differences.show,
    "A colour's names": names.show_color,
    "A picture's names": names.show_picture,
}


def show() -> None:
    # All three are drawn, as a closed tab would otherwise forget its colours and its upload.
    for tab, part in zip(st.tabs(list(PARTS)), PARTS.values(), strict=True):
        with tab:
            part()
