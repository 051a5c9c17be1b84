"""The Earth Mover's plan, with the bill that adds up to the table's number."""

import streamlit as st

from explorer.analysis.flows import bill
from explorer.app.blocks.chart import chart
from explorer.app.views.picker import pick
from explorer.data import Scenario
from explorer.data.numbers import readable
from explorer.plots.flow import moving_earth, plan_flow, plan_matrix

FIGURES = {"Moves": plan_flow, "Plan matrix": plan_matrix, "Animation": moving_earth}


def show(scenario: Scenario) -> None:
    figure = FIGURES[pick("Picture of the plan", list(FIGURES), key="flow-figure")]
    chart(figure(scenario, 335), f"chart-{figure.__name__}", "How P's mass moves to Q's bins")
    charges = bill(scenario)
    costs = [f"**{readable(c.cost)}** :gray[(mass {c.mass:.3g} {c.name})]" for c in charges]
    total = readable(sum(charge.cost for charge in charges))
    name = "EMD" if scenario.settings.unit_mass else "EMD-hat"
    st.markdown(f"{name} **{total}** = {' + '.join(costs) or 'no mass to move'}")
