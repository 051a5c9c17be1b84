"""Picking one colour."""

import streamlit as st

from explorer.analysis.color_differences import from_web
from explorer.metrics import color
from explorer.metrics.color.spaces import Bytes, White


def pick_color(label: str, code: str, *, key: str, white: White = "D65") -> Bytes:
    rgb: Bytes = from_web([st.color_picker(label, code, key=key)])[0]
    st.caption(
        "RGB {}, {}, {}  \nLab {:.0f}, {:.0f}, {:.0f}".format(*rgb, *color.to_lab(rgb, white))
    )
    return rgb
