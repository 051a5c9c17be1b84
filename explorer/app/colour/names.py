"""The 11 basic colour terms: of one colour, and of a whole picture."""

import streamlit as st

from explorer.analysis.color_differences import saturation_sweep
from explorer.app.blocks import layout
from explorer.app.blocks.chart import chart
from explorer.app.colour.picker import pick_color
from explorer.app.loading.picture_source import choose_picture
from explorer.data.pictures import KINDS
from explorer.data.pictures.tones import repainted
from explorer.metrics import color
from explorer.plots.color_sweeps import name_bars, name_sweep

CREDIT = (
    "The idea is van de Weijer, Schmid and Verbeek's. This model is fitted to other data than "
    "theirs: the answers to Randall Munroe's colour survey, as tallied by Heer and Stone (2012)."
)


@st.fragment
def show_color() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("What would people call it?", anchor=False)
        picker, verdict = st.columns([1, 2], vertical_alignment="center")
        with picker:
            rgb = pick_color("Colour", "#ff00ff", key="colour-named")
        chances = color.names(rgb)
        best = [f"**{color.TERMS[i]}** {chances[i]:.0%}" for i in (-chances).argsort()[:2]]
        verdict.markdown("Most likely {}, then {}.".format(*best))
        chart(name_bars(chances, height=300), "colour-chances", "The probability of each term")
    with right:
        st.subheader("Over-saturated colours", anchor=False)
        st.write(
            "The tutorial calls (255, 0, 255) purple, and warns that names learnt from photos fail "
            "there, since photos have no such colours. This model learnt from people looking at "
            "screens, and they split it between pink and purple. Here is the way from grey to "
            "your colour."
        )
        chart(
            name_sweep(saturation_sweep(rgb)), "colour-saturation", "Names from grey to the colour"
        )
    st.caption(CREDIT)


@st.fragment
def show_picture() -> None:
    left, pictures = layout.columns(1, 2, key="picture-names")
    with left:
        chosen = choose_picture("Picture", "astronaut", key="colour-picture")
    if chosen is None:
        return
    picture, thumbnail = chosen
    middle, right = pictures.columns(2, gap="medium")
    middle.image(thumbnail.image(), "As it is", width="stretch")
    right.image(
        repainted(thumbnail).image(),
        "Each pixel in the colour of its likeliest name",
        width="stretch",
        output_format="PNG",
    )
    masses = KINDS["names"].histogram(picture).masses
    with left:
        figure = name_bars(masses / (masses.sum() or 1.0), "share of the picture")
        chart(figure, "colour-shares", "The picture's histogram of names")
    st.caption(CREDIT)
