"""Each approximation against the exact EMD, over many pairs made from the current one."""

import streamlit as st

from explorer.analysis.solvers import Trial, try_approximations
from explorer.app.blocks.chart import chart
from explorer.app.blocks.text import literal
from explorer.app.experiment.running import run_and_show
from explorer.data import Scenario
from explorer.plots.solvers import against_exact

PAIRS, FEWER_PAIRS = 40, 12
FEW_BINS = 256


def show(scenario: Scenario) -> None:
    pairs = PAIRS if scenario.p.size <= FEW_BINS else FEWER_PAIRS
    run_and_show(
        "approximations",
        lambda progress: try_approximations(scenario, pairs, progress=progress),
        lambda trials: _show_trials(trials, pairs),
        follows=scenario,
        options=pairs,
    )


def _show_trials(trials: list[Trial], pairs: int) -> None:
    if any(trial.values.size for trial in trials):
        st.markdown(
            f"Each dot is one of {pairs} pairs at unit mass: P against a shifted blend of P and Q. "
            "The ring marks P against Q itself. :gray[“Same order” is how often an approximation "
            "agrees with EMD on which of two pairs is closer; ± is its median error.]"
        )
        chart(against_exact(trials), "chart-approximations", "Approximations against exact EMD")
    st.markdown(
        "\n".join(
            f"- **{trial.distance.title}.** {literal(trial.note or trial.distance.summary)}"
            for trial in trials
        )
    )
