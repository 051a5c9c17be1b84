"""The tab that checks one distance against the axioms of a metric."""

import streamlit as st

from explorer import analysis, plots
from explorer.analysis.axioms import STATEMENTS
from explorer.app import state
from explorer.app.blocks.chart import chart
from explorer.app.blocks.text import literal
from explorer.app.experiment.running import run_and_show
from explorer.app.workspace import Workspace
from explorer.metrics import CATALOGUE, Axiom, Distance

BADGES = {
    "proved": ":green-badge[Proved]",
    "counterexample": ":red-badge[Counterexample]",
    "none found": ":gray-badge[None found]",
}


def show(workspace: Workspace, names: list[str]) -> None:
    scenario = workspace.scenario
    with st.container(horizontal=True, vertical_alignment="center"):
        name = st.selectbox(
            "Distance",
            list(CATALOGUE),
            list(CATALOGUE).index("chi_squared"),
            format_func=lambda name: CATALOGUE[name].title,
            label_visibility="collapsed",
            key="to-check",
            persist_state="session",
            width=260,
        )
        st.write("A metric keeps all four axioms. The sidebar's settings can make or break them.")
    run_and_show(
        "axioms",
        lambda progress: analysis.check_axioms(scenario, name, progress=progress),
        lambda checks: _show_checks(CATALOGUE[name], checks),
        follows=(scenario.settings, scenario.p.layout, scenario.p.axes),
        options=name,
    )


def _show_checks(distance: Distance, checks: dict[Axiom, analysis.AxiomCheck]) -> None:
    if distance.is_similarity:
        st.caption("This is a similarity, where higher is closer, so it is not meant as a metric.")
    for axiom, check in checks.items():
        title, statement = STATEMENTS[axiom]
        st.markdown(f"{BADGES[check.status]} **{title}:** {statement}")
        if check.counterexample:
            _show_counterexample(distance, title, check.counterexample)
        elif check.status == "none found":
            st.caption(f"It held among {check.pairs_tried:,} small pairs, which is not a proof.")
    if distance.proviso:
        st.caption(literal(f"{distance.title}: {distance.proviso}"))


def _show_counterexample(distance: Distance, title: str, example: analysis.Counterexample) -> None:
    left, right = st.container(border=True).columns([3, 2], vertical_alignment="center")
    with left:
        chart(plots.counterexample(example, 170), key=f"{title}-chart", description=title)
    right.write(literal(example.explanation))
    right.caption("Open in Compare, where Undo brings your own pair back:")
    with right.container(horizontal=True):
        for leg, scenario in example.scenarios.items():
            pair = " and ".join(leg)
            caption = (
                f"{title} fails for {distance.title}: {example.explanation} "
                f"Shown here are its {pair}."
            )
            if st.button(pair, key=f"open-{title}-{leg}"):
                state.open_in_compare(scenario, caption)
