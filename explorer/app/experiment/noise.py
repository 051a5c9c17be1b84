"""The tab that asks whether a difference is more than sampling noise."""

import streamlit as st

from explorer import analysis, plots
from explorer.analysis.noise import MAX_DRAWS, MAX_SAMPLE_SIZE
from explorer.app.blocks import layout
from explorer.app.blocks.chart import chart
from explorer.app.experiment.running import notes, run_and_show
from explorer.app.workspace import Workspace

USUAL_SIZE = 50


def show(workspace: Workspace, names: list[str]) -> None:
    scenario, totals = workspace.scenario, analysis.sample_sizes(workspace.scenario)
    left, right = layout.columns(1, 2, key="noise")
    left.write(
        "Grey is what two samples from one source would give; "
        "a pink mark far outside it (a small p) is more than noise."
    )
    with left.container(horizontal=True):
        # Keyed by the totals, so that other counts bring their own sizes.
        p_size, q_size = (
            _number(f"Observations in {name}", size, MAX_SAMPLE_SIZE, f"size-{name}-{totals}")
            for name, size in zip("PQ", totals or (USUAL_SIZE, USUAL_SIZE), strict=True)
        )
        draws = _number("Draws", 999, MAX_DRAWS, "draws")
        seed = _number("Seed", 0, 2**32, "seed", least=0)
    left.caption(
        "The masses are whole numbers, so their totals are taken as the sample sizes."
        if totals
        else "The masses are not counts. Enter your own sample sizes: p depends on them."
    )
    with right:
        run_and_show(
            "noise",
            lambda progress: analysis.noise_test(
                scenario, names, sizes=(p_size, q_size), draws=draws, seed=seed, progress=progress
            ),
            _show_tests,
            follows=(scenario, p_size, q_size, draws, seed),
            options=names,
        )


def _number(label: str, value: int, most: int, key: str, least: int = 1) -> int:
    return st.number_input(label, least, most, value, key=key, persist_state="session", width=150)


def _show_tests(tests: dict[str, analysis.NoiseTest]) -> None:
    said = "; ".join(f"{test.distance.title}: p = {test.p_value:.3g}" for test in tests.values())
    chart(plots.noise(tests), key="noise-chart", description=f"Distances against noise. {said}")
    notes(
        "p = (1 + the draws at least as far apart as P and Q) / (1 + all draws). "
        "Choose your distance first: among many, one may have a small p by luck.",
        {test.distance.title: test.note for test in tests.values()},
    )
