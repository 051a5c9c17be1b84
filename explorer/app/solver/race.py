"""Every exact method that applies, timed on the current pair."""

import streamlit as st

from explorer.analysis.solvers import Lap, all_agree, race
from explorer.app.blocks.chart import chart
from explorer.app.blocks.text import literal
from explorer.app.experiment.running import run_and_show
from explorer.data import Scenario
from explorer.plots.solvers import race_times


def show(scenario: Scenario) -> None:
    run_and_show(
        "race",
        lambda progress: race(scenario, progress),
        lambda laps: _show_laps(laps, scenario.p.size),
        follows=scenario,
        options=scenario.p.size,
    )


def _show_laps(laps: list[Lap], bins: int) -> None:
    if ran := [lap for lap in laps if not lap.note]:
        if len(ran) == 1:
            verdict = f"The least work is **{ran[0].work:.9g}**."
        elif all_agree(laps):
            methods = "Both" if len(ran) == 2 else f"All {len(ran)}"
            verdict = f"{methods} methods find the same least work, **{ran[0].work:.9g}**."
        else:
            verdict = "The methods **do not agree** to nine digits."
        full = f"A network from every bin to every bin would have {bins**2:,} arcs."
        st.markdown(f"{verdict} {full}")
        chart(race_times(laps), "chart-race", "Each method's time and number of arcs")
    rows = [
        f"| {lap.method.title} | {lap.method.summary} | {literal(lap.note) or f'{lap.work:.12g}'} |"
        for lap in laps
    ]
    st.markdown("\n".join(["| Method | How it works | Least work |", "|---|---|---|", *rows]))
    st.caption("Structure pays as the bins grow: try more bins, a grid or a threshold.")
