"""Each bin's share of a distance, and the cumulative curves."""

from functools import partial

import streamlit as st

from explorer.app import previews
from explorer.app.blocks.chart import live_chart
from explorer.app.views.picker import pick
from explorer.data import Scenario
from explorer.metrics import CATALOGUE
from explorer.plots.per_bin import cumulative, shares

BIN_TO_BIN = [name for name, record in CATALOGUE.items() if record.recipe]


def show(scenario: Scenario) -> None:
    previews.complete()
    options = ["Shares"] + ["Cumulative curves"] * (scenario.p.layout in ("line", "circle"))
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        picture = pick("Picture by bin", options, key="per-bin-figure")
    if picture != "Shares":
        live_chart(
            partial(cumulative, height=335),
            scenario,
            "chart-cumulative",
            "The cumulative curves of P and Q",
        )
        st.markdown(
            "That area is EMD at unit mass, when a move costs its length with no threshold."
        )
        return
    name = row.selectbox(
        "Distance",
        BIN_TO_BIN,
        index=BIN_TO_BIN.index("chi_squared"),
        format_func=lambda name: CATALOGUE[name].title,
        key="per-bin-distance",
        label_visibility="collapsed",
        width=240,
        persist_state="session",
    )
    record = CATALOGUE[name]
    live_chart(
        partial(shares, distance=name, height=325),
        scenario,
        "chart-shares",
        f"Each bin's term in {record.title}",
    )
    assert record.recipe is not None
    is_sum = record.recipe(**scenario.arguments(record)).is_additive
    how = "The terms add up to" if is_sum else "These terms go into"
    st.markdown(f"{how} {record.title}: ${record.formula}$")
