"""Compare's histograms, table and one of its figures, as a plain Streamlit page would show them."""

import ot  # noqa: F401  (any such page would import the solver)
import streamlit as st

from explorer.analysis import measure
from explorer.analysis.readings import as_frame
from explorer.data import saving
from explorer.plots.bars import histograms
from explorer.plots.flow import moving_earth, plan_flow, plan_matrix
from explorer.plots.network import networks
from explorer.plots.per_bin import cumulative, shares
from explorer.plots.similarity import chi_parts, matrices, rows_on_grid

FIGURES = {
    "Moves": plan_flow,
    "Plan matrix": plan_matrix,
    "Animation": moving_earth,
    "D and A": matrices,
    "Inside Quadratic-Chi": chi_parts,
    "One bin's row": lambda scenario: rows_on_grid(scenario, scenario.p.size // 2),
    "Shares": lambda scenario: shares(scenario, "chi_squared"),
    "Cumulative curves": cumulative,
    "Network": networks,
}

scenario = saving.from_token(st.query_params["scenario"])
st.session_state.clicks = st.session_state.get("clicks", 0) + st.button("Edit")
p = scenario.p.masses.copy()
p.flat[p.size // 3] += 1 + st.session_state.clicks % 7
scenario = scenario.with_masses(p).changed(threshold=4 + 3 * (st.session_state.clicks % 2))
draw = FIGURES[st.radio("Figure", list(FIGURES), horizontal=True)]

st.table(as_frame(measure(scenario)))
for histogram, name in ((scenario.p, "P"), (scenario.q, "Q")):
    st.plotly_chart(histograms(histogram, names=name), key=name)
st.plotly_chart(draw(scenario), key="figure")
