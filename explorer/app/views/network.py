"""The flow network that a method solves, beside the full one."""

import plotly.graph_objects as go
import streamlit as st

from explorer.app import previews
from explorer.app.blocks.chart import live_chart
from explorer.app.views.picker import pick
from explorer.data import Scenario
from explorer.metrics.solvers import METHODS, methods_for, quickest, solve
from explorer.plots.network import networks

# Up to here every method is quick enough to follow a drag.
MAX_BINS_WITH_A_CHOICE = 1024


def show(scenario: Scenario) -> None:
    pair, ground = scenario.pair, scenario.ground
    method = default = quickest(pair, ground)
    if scenario.p.size <= MAX_BINS_WITH_A_CHOICE:
        # The thresholded network comes first, as it shows best what the threshold does.
        methods = methods_for(pair, ground)
        methods.sort(key=lambda each: (each is not METHODS["thresholded"], each is not default))
        by_title = {each.title: each for each in methods}
        key = "-".join(["network", *sorted(each.name for each in methods)])
        method = by_title[pick("Method", list(by_title), key=key)]

    def draw(shown: Scenario) -> go.Figure:
        name = None if method is quickest(shown.pair, shown.ground) else method.name
        return networks(shown, solve(shown.pair, shown.ground, name), 330)

    live_chart(draw, scenario, "chart-network", "The full and the solved network")
    other = f" :gray[The table uses “{default.title}”, to the same result.]"
    stays = " Shared mass stays put." * ground.space.has_no_shortcuts
    st.markdown(method.summary + stays + other * (method is not default))
    previews.complete()
