"""The Earth Mover's plan, with the bill that adds up to the table's number."""

from functools import partial

from explorer.analysis.flows import bill
from explorer.app import previews
from explorer.app.blocks.chart import live_chart
from explorer.app.blocks.sentence import sentence
from explorer.app.views.picker import pick
from explorer.data import Scenario
from explorer.data.numbers import readable
from explorer.plots.flow import moving_earth, plan_flow, plan_matrix

FIGURES = {"Moves": plan_flow, "Plan matrix": plan_matrix, "Animation": moving_earth}


def show(scenario: Scenario) -> None:
    figure = FIGURES[pick("Picture of the plan", list(FIGURES), key="flow-figure")]
    keys = ". Enter plays it, and the left and right arrows step" * (figure is moving_earth)
    description = f"How P's mass moves to Q's bins{keys}"
    live_chart(partial(figure, height=335), scenario, f"chart-{figure.__name__}", description)
    sentence(_bill, scenario, "bill")
    previews.complete()


def _bill(scenario: Scenario) -> str:
    charges = bill(scenario)
    costs = [f"**{readable(c.cost)}** (mass {c.mass:.3g} {c.name})" for c in charges]
    total = readable(sum(charge.cost for charge in charges))
    name = "EMD" if scenario.settings.unit_mass else "EMD-hat"
    return f"{name} **{total}** = {' + '.join(costs) or 'no mass to move'}"
