"""The tab with a third histogram R, on which distances may disagree."""

from dataclasses import replace

import streamlit as st

from explorer import analysis, plots
from explorer.app.blocks import layout
from explorer.app.blocks.chart import chart
from explorer.app.blocks.text import literal
from explorer.app.experiment.running import notes, run_and_show
from explorer.app.workspace import MAX_UNDO_STEPS, Workspace
from explorer.data import Histogram, Scenario
from explorer.metrics.progress import Progress

Outcome = tuple[Scenario, Histogram, dict[str, analysis.Verdict]]


def show(workspace: Workspace, names: list[str]) -> None:
    _follow_undo(workspace)
    scenario, third = workspace.scenario, _third(workspace.scenario)
    st.write("Is Q or R closer to P? Where the bars point different ways, the distances disagree.")
    with st.container(horizontal=True):
        st.button(
            "Swap Q and R",
            help="R moves into Q's editor, where you can draw it.",
            on_click=_swap,
            args=[workspace],
            disabled=scenario.p.layout == "color_image",
        )
        st.button(
            "Copy Q to R",
            help="Keep this Q, then draw another.",
            on_click=lambda: _choose(workspace.scenario.q),
            disabled=scenario.p.layout == "color_image",
        )
        st.button(
            "Suggest an R", help="P, with a part moved far away.", on_click=_choose, args=[None]
        )

    def work(progress: Progress) -> Outcome:
        r = analysis.rival(scenario) if third is None else third
        return scenario, r, analysis.which_is_closer(scenario, r, names, progress=progress)

    def show_outcome(outcome: Outcome) -> None:
        if outcome[0] is scenario and third is None:
            _keep(outcome[1])  # so that R holds still while P and Q are drawn
        _show_outcome(*outcome)

    run_and_show("closer", work, show_outcome, follows=(scenario, third), options=names)


def _third(scenario: Scenario) -> Histogram | None:
    """The visitor's R, as long as it is on the scenario's bins."""
    third: Histogram | None = st.session_state.get("third")
    if third is not None:
        try:
            replace(scenario, q=third)
        except ValueError:
            return None
    return third


def _keep(third: Histogram | None) -> None:
    st.session_state.third = third


def _choose(third: Histogram | None) -> None:
    """An R chosen after a swap stays, even if that swap is undone."""
    _keep(third)
    st.session_state.swaps = []


def _swap(workspace: Workspace) -> None:
    scenario = workspace.scenario
    if (third := _third(scenario)) is not None:
        _keep(scenario.q)
        workspace.edit(replace(scenario, q=third))
        st.session_state.setdefault("swaps", []).append((workspace.history[-1], third))


def _follow_undo(workspace: Workspace) -> None:
    """Undo knows only P and Q, so R goes back here once a swap's step has left the history."""
    swaps = st.session_state.get("swaps", [])
    while swaps and not any(step is swaps[-1][0] for step in workspace.history):
        _, third = swaps.pop()
        if len(workspace.history) < MAX_UNDO_STEPS:  # or the step only grew too old
            _keep(third)


def _show_outcome(scenario: Scenario, r: Histogram, verdicts: dict[str, analysis.Verdict]) -> None:
    sides = {
        side: ", ".join(each.distance.title for each in verdicts.values() if each.closer == side)
        for side in "QR"
    }
    summary = " ".join(f"{side} is closer by {by}." for side, by in sides.items() if by)
    left, right = layout.columns(1, 1, key="closer")
    with left:
        figure = plots.side_by_side(scenario.p, scenario.q, r, height=200)
        chart(figure, key="three-chart", description="P, Q and R")
        st.write(literal(summary or "No distance finds one closer than the other."))
    with right:
        chart(plots.closer(verdicts), key="closer-chart", description=summary)
    notes("", {verdict.distance.title: verdict.note for verdict in verdicts.values()})
