"""The matrices behind the cross-bin distances."""

from functools import partial

import numpy as np
import streamlit as st

from explorer.analysis.similarity import similarity_facts
from explorer.app import previews
from explorer.app.blocks.chart import live_chart
from explorer.app.blocks.sentence import sentence
from explorer.app.views.picker import pick
from explorer.data import Scenario
from explorer.editor.in_streamlit import Message
from explorer.plots.similarity import chi_parts, matrices, rows_on_grid

HEIGHT = 335


def show(scenario: Scenario) -> None:
    options = ["D and A", "Inside Quadratic-Chi"] + ["One bin's row"] * (len(scenario.p.shape) > 1)
    match pick("Picture of the similarity", options, key="similarity-figure"):
        case "D and A":
            live_chart(
                partial(matrices, height=HEIGHT), scenario, "chart-matrices", "The matrices D and A"
            )
        case "Inside Quadratic-Chi":
            live_chart(
                partial(chi_parts, height=HEIGHT),
                scenario,
                "chart-chi",
                "QC's normaliser and shares",
            )
        case _:
            _show_row(scenario)
    sentence(_facts, scenario, "similarity-facts")
    previews.complete()


def _show_row(scenario: Scenario) -> None:
    axes = scenario.p.axes
    keys = [f"row-bin-{index}-{len(axis)}" for index, axis in enumerate(axes)]

    def choose(point: Message) -> None:
        for key, axis, value in zip(keys, axes, (point["y"], point["x"]), strict=False):
            st.session_state[key] = int(np.abs(axis.positions - value).argmin())

    figure_place, place = st.container(), []
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for index, (key, axis) in enumerate(zip(keys, axes, strict=True)):
            st.session_state.setdefault(key, len(axis) // 2)
            label = ("Row", "Column")[index] if index < 2 else f"Axis {index}"
            place.append(st.number_input(label, 0, len(axis) - 1, key=key, width=120))
        st.caption("Or click a bin in the picture.")
    with figure_place:
        figure = partial(
            rows_on_grid, index=int(np.ravel_multi_index(place, scenario.p.shape)), height=280
        )
        live_chart(figure, scenario, "chart-row", "One bin's costs and similarities", choose)


def _facts(scenario: Scenario) -> str:
    facts = similarity_facts(scenario)
    percent, least = 100 * facts.density, facts.least_eigenvalue
    digits = 5 if percent > 99.9 else 3  # so that a few zeros do not round away
    density = f"**{percent:.{digits}g}%** of A is not 0."
    if least is None:
        return f"{density} It is too large to find its least eigenvalue here."
    if least < 0:
        meaning = "not positive semidefinite, so QF and QC can be undefined"
    elif least == 0:
        meaning = "positive semidefinite, so QF is a pseudo-metric"
    else:
        meaning = "positive definite, so QF is a metric"
    return f"{density} Its least eigenvalue is **{least:.3g}**: {meaning}."
