"""Compare's histograms, table and flow picture, as a plain Streamlit page would show them."""

import ot  # noqa: F401  (any such page would import the solver)
import streamlit as st

from explorer.analysis import measure
from explorer.analysis.readings import as_frame
from explorer.data import saving
from explorer.plots.bars import histograms
from explorer.plots.flow import plan_flow

scenario = saving.from_token(st.query_params["scenario"])
st.session_state.clicks = st.session_state.get("clicks", 0) + st.button("Edit")
p = scenario.p.masses.copy()
p.flat[p.size // 3] += 1 + st.session_state.clicks % 7
scenario = scenario.with_masses(p)

st.table(as_frame(measure(scenario)))
for histogram, name in ((scenario.p, "P"), (scenario.q, "Q")):
    st.plotly_chart(histograms(histogram, names=name), key=name)
st.plotly_chart(plan_flow(scenario), key="flow")
