"""Histograms that come from pictures, drawn as what they are."""

import streamlit as st

from explorer.app.blocks.chart import chart
from explorer.app.views.picker import pick
from explorer.data import Scenario
from explorer.plots.colors import colored_bars, swatch_flow
from explorer.plots.glyphs import stars
from explorer.plots.images import image_flow

HEIGHT = 350


def show(scenario: Scenario) -> None:
    p, q = scenario.p, scenario.q
    if p.layout == "sift":
        name, figure = "stars", stars(p, q, HEIGHT)
        caption = "A star for each cell. A ray points to the brighter side, and its length is mass."
    elif len(p.shape) > 1:
        name, figure = "images", image_flow(scenario, HEIGHT)
        caption = (
            "Arrows show where a sample of P's pixels go, and where a sample of Q's come from. "
            "A pixel pays its distance in pixels plus its change of colour (CIEDE2000)."
        )
    elif pick("Picture of the colours", ["Swatches", "Bars"], key="color-figure") == "Swatches":
        name, figure = "swatches", swatch_flow(scenario, HEIGHT)
        caption = (
            "A swatch is as wide as its mass. Each ribbon repaints some of P in a colour of Q."
        )
    else:
        name, figure = f"bars-{p.layout}", colored_bars(p, q, HEIGHT)
        caption = "Each bin's share of the mass, in the bin's own colour."
    chart(figure, f"chart-picture-{name}", caption)
    st.caption(caption)
