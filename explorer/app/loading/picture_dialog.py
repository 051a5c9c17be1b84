"""The dialog that turns two pictures into P and Q."""

import plotly.graph_objects as go
import streamlit as st

from explorer.app import state
from explorer.app.blocks.chart import chart
from explorer.app.loading.picture_source import choose_picture
from explorer.data import Histogram
from explorer.data.pictures import KINDS, Kind, Patch, Picture
from explorer.editor.in_streamlit import Message
from explorer.plots.bars import histograms
from explorer.plots.colors import colored_bars
from explorer.plots.glyphs import stars
from explorer.plots.images import color_images, photo

FIRST_EXAMPLES = {"P": "coffee", "Q": "chelsea"}
#: Patch's fields: each slider's label, least value and first value, in per cent.
PATCH_SLIDERS = {"x": ("Across", 0, 50), "y": ("Down", 0, 50), "side": ("Size", 2, 25)}


def show() -> None:
    name = st.pills(
        "Each picture becomes",
        list(KINDS),
        default="lab",
        required=True,
        format_func=lambda name: KINDS[name].title,
        key="picture-kind",
        persist_state="session",
    )
    kind = KINDS[name or "lab"]
    *sides, result = st.columns([3, 3, 4], gap="medium")
    with result:
        st.caption(kind.summary)
        size = kind.size
        if len(kind.sizes) > 1:
            size = st.select_slider(
                kind.size_label,
                kind.sizes,
                size,
                key=f"picture-size-{name}",
                persist_state="session",
            )
    chosen = []
    for side, column in zip(FIRST_EXAMPLES, sides, strict=True):
        with column:
            chosen.append(_choose(side, kind))
    (first, second), patches = zip(*chosen, strict=True)
    if first is None or second is None:
        return
    scenario = kind.scenario(first, second, size, patches)
    p, q = scenario.p, scenario.q
    for side, column, picture, histogram in zip("PQ", sides, (first, second), (p, q), strict=True):
        if not histogram.masses.any():
            clear = picture.alpha is not None and not picture.alpha.any()
            column.warning(
                f"{side} has no mass: {'it is transparent' if clear else kind.empty_when}."
            )
    with result:
        chart(_preview(p, q), f"picture-preview-{name}", "The two histograms")
        ready = p.masses.any() and q.masses.any()
        if st.button("Open in Compare", type="primary", disabled=not ready, width="stretch"):
            caption = f"{kind.title}: {p.name} (P) and {q.name} (Q)."
            state.open_scenario(scenario, caption)
            st.rerun()


def _choose(side: str, kind: Kind) -> tuple[Picture | None, Patch | None]:
    key = f"picture-{side}"
    chosen = choose_picture(f"Picture {side}", FIRST_EXAMPLES[side], key=key)
    if chosen is None:
        return None, None
    picture, thumbnail = chosen
    patch = _choose_patch(thumbnail, key) if kind.takes_patch else None
    if patch is None:
        chart(photo(thumbnail), f"{key}-photo", f"Picture {side}")
    return picture, patch


def _choose_patch(thumbnail: Picture, key: str) -> Patch:
    def move_to(point: Message) -> None:
        for field, length in zip("yx", thumbnail.shape, strict=True):
            st.session_state[f"{key}-{field}"] = min(
                max(round(100 * point[field] / length), 0), 100
            )

    place, fractions = st.container(), {}
    for column, field in zip(st.columns(3), PATCH_SLIDERS, strict=True):
        (label, least, first), own = PATCH_SLIDERS[field], f"{key}-{field}"
        st.session_state.setdefault(own, first)
        percent = column.slider(label, least, 100, format="%d%%", key=own, persist_state="session")
        fractions[field] = percent / 100
    patch = Patch(**fractions)
    with place:
        chart(photo(thumbnail, patch), f"{key}-patch", "The picture and its patch", move_to)
        st.caption("Click the picture to move the patch.")
    return patch


def _preview(p: Histogram, q: Histogram, height: int = 250) -> go.Figure:
    if p.layout == "sift":
        return stars(p, q, height)
    if p.layout == "color_image":
        return color_images(p, q, height)
    return histograms(p, q, height=height) if p.lab is None else colored_bars(p, q, height)
