"""The flow network that a method solves, beside the full one."""

import streamlit as st

from explorer.app.blocks.chart import chart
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
    solution = solve(pair, ground, None if method is default else method.name)
    chart(networks(scenario, solution, 330), "chart-network", "The full and the solved network")
    other = "" if method is default else f" The table uses “{default.title}”, to the same result."
    stays = " Shared mass stays put." * ground.space.has_no_shortcuts
    st.markdown(f"{method.summary}{stays} :gray[Work {solution.work:.6g}.{other}]")
