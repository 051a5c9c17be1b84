"""The matrices behind the cross-bin distances."""

import numpy as np
import streamlit as st

from explorer.analysis.similarity import similarity_facts
from explorer.app.blocks.chart import chart
from explorer.app.views.picker import pick
from explorer.data import Scenario
from explorer.editor.in_streamlit import Message
from explorer.plots.similarity import chi_parts, matrices, rows_on_grid

HEIGHT = 350


def show(scenario: Scenario) -> None:
    options = ["D and A", "Inside Quadratic-Chi"] + ["One bin's row"] * (len(scenario.p.shape) > 1)
    match pick("Picture of the similarity", options, key="similarity-figure"):
        case "D and A":
            chart(matrices(scenario, HEIGHT), "chart-matrices", "The matrices D and A")
        case "Inside Quadratic-Chi":
            chart(chi_parts(scenario, HEIGHT), "chart-chi", "QC's normaliser and shares")
        case _:
            _show_row(scenario)
    st.markdown(_facts(scenario))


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
        figure = rows_on_grid(scenario, int(np.ravel_multi_index(place, scenario.p.shape)), 280)
        chart(figure, "chart-row", "One bin's costs and similarities", choose)


def _facts(scenario: Scenario) -> str:
    facts = similarity_facts(scenario)
    density, least = f"**{100 * facts.density:.5g}%** of A is not 0.", facts.least_eigenvalue
    if least is None:
        return f"{density} It is too large to find its least eigenvalue here."
    if least < 0:
        meaning = "not positive semidefinite, so QF and QC can be undefined"
    elif least == 0:
        meaning = "positive semidefinite, so QF is a pseudo-metric"
    else:
        meaning = "positive definite, so QF is a metric"
    return f"{density} Its least eigenvalue is **{least:.3g}**: {meaning}."
