"""The tab that checks one distance against the axioms of a metric."""

import streamlit as st

from explorer import analysis, plots
from explorer.analysis.axioms import STATEMENTS
from explorer.app import state
from explorer.app.blocks import layout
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


def picked() -> list[str]:
    """Just one distance, from the whole catalogue."""
    name = st.selectbox(
        "Distance to check",
        list(CATALOGUE),
        list(CATALOGUE).index("chi_squared"),
        format_func=lambda name: CATALOGUE[name].title,
        key="to-check",
        persist_state="session",
    )
    st.write("A metric keeps all four axioms. The sidebar's settings can make or break them.")
    return [name]


def show(workspace: Workspace, names: list[str]) -> None:
    scenario, (name,) = workspace.scenario, names
    run_and_show(
        "axioms",
        lambda progress: analysis.check_axioms(scenario, name, progress=progress),
        lambda checks: _show_checks(CATALOGUE[name], checks),
        follows=(scenario.settings, scenario.p.layout, scenario.p.axes),
        options=name,
    )


def _show_checks(distance: Distance, checks: dict[Axiom, analysis.AxiomCheck]) -> None:
    left, right = layout.columns(2, 3, key="axioms")
    examples = {}
    if distance.is_similarity:
        left.caption(
            "This is a similarity, where higher is closer, so it is not meant as a metric."
        )
    for axiom, check in checks.items():
        title, statement = STATEMENTS[axiom]
        left.markdown(f"{BADGES[check.status]} **{title}:** {statement}")
        if check.counterexample:
            examples[title] = check.counterexample
        elif check.status == "none found":
            left.caption(f"It held among {check.pairs_tried:,} small pairs, which is not a proof.")
    if distance.proviso:
        left.caption(literal(f"{distance.title}: {distance.proviso}"))
    if examples:
        with right.container(border=True):
            title = st.pills(
                "Counterexample to",
                list(examples),
                default=next(iter(examples)),
                required=True,
                label_visibility="collapsed",
            )
            _show_counterexample(distance, title, examples[title])


def _show_counterexample(distance: Distance, title: str, example: analysis.Counterexample) -> None:
    chart(plots.counterexample(example, 140), key="counterexample-chart", description=title)
    st.write(literal(example.explanation))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Open in Compare, where Undo brings your own pair back:", width="content")
        for leg, scenario in example.scenarios.items():
            pair = " and ".join(leg)
            caption = (
                f"{title} fails for {distance.title}: {example.explanation} "
                f"Shown here are its {pair}."
            )
            if st.button(pair, key=f"open-{title}-{leg}"):
                state.open_in_compare(scenario, caption)
