"""Picking one colour."""

import numpy as np
import streamlit as st

from explorer.metrics import color
from explorer.metrics.color.spaces import Bytes, White


def pick_color(label: str, code: str, *, key: str, white: White = "D65") -> Bytes:
    rgb = np.frombuffer(bytes.fromhex(st.color_picker(label, code, key=key)[1:]), np.uint8)
    st.caption(
        "RGB {}, {}, {}  \nLab {:.0f}, {:.0f}, {:.0f}".format(*rgb, *color.to_lab(rgb, white))
    )
    return rgb
