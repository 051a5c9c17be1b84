"""The row of buttons that edit P and Q as a whole."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.app.blocks.controls import bound
from explorer.app.blocks.text import complain, errors_noted
from explorer.app.workspace import Workspace
from explorer.data import Scenario, editing, typed
from explorer.data.histogram import SPATIAL

MAX_TYPED_BINS = 20_000
MAX_BINS_ALONG = {1: 2**20, 2: 512}

Edit = Callable[[Scenario], Scenario]

CLEARING: dict[str, Edit] = {
    "Clear P": lambda s: s.with_masses(p=0 * s.p.masses),
    "Clear Q": lambda s: s.with_masses(q=0 * s.q.masses),
}


def show(workspace: Workspace) -> None:
    """The buttons act after all callbacks, so after a stroke that arrives with the click."""
    histogram = workspace.scenario.p

    def apply(edit: Edit) -> None:
        with errors_noted():
            workspace.edit(edit(workspace.scenario))
        st.rerun()

    def button(label: str, icon: str, help: str, edit: Edit) -> None:
        if st.button(label, icon=f":material/{icon}:", help=help, type="tertiary"):
            apply(edit)

    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="tools"):
        if st.button("Undo", icon=":material/undo:", type="tertiary"):
            workspace.undo()
            st.rerun()
        if side := st.menu_button("Clear", CLEARING, icon=":material/ink_eraser:", type="tertiary"):
            apply(CLEARING[side])
        button("Swap", "swap_vert", "Exchange P and Q", lambda s: replace(s, p=s.q, q=s.p))
        button("P to Q", "content_copy", "Copy P to Q", lambda s: replace(s, q=s.p))
        if histogram.layout in SPATIAL:
            directions = [("left", "arrow_back", -1, -1), ("right", "arrow_forward", 1, -1)]
            if len(histogram.shape) > 1:
                directions += [("up", "arrow_upward", -1, 0), ("down", "arrow_downward", 1, 0)]
            for word, icon, steps, axis in directions:
                button(f"Q {word}", icon, f"Shift Q {word} by one bin", _shift(steps, axis))
            if len(histogram.shape) in MAX_BINS_ALONG:
                _bins(workspace)
        if st.button("Values", icon=":material/keyboard:", type="tertiary", help="Type or paste"):
            _type_values(workspace)


def _shift(steps: int, axis: int) -> Edit:
    def edit(scenario: Scenario) -> Scenario:
        wraps = axis % len(scenario.q.shape) in scenario.settings.cyclic
        return replace(scenario, q=editing.shifted(scenario.q, steps, axis, wraps))

    return edit


def _bins(workspace: Workspace) -> None:
    shape = workspace.scenario.p.shape

    def rebin(axis: int, bins: int) -> None:
        workspace.rebin(tuple(bins if i == axis else old for i, old in enumerate(shape)))

    with st.popover("Bins", icon=":material/bar_chart:", type="tertiary", key="bins"):
        for axis, label in enumerate(
            ["Number of bins"] if len(shape) == 1 else ["Rows", "Columns"]
        ):
            st.number_input(
                label,
                1,
                max(MAX_BINS_ALONG[len(shape)], shape[axis]),
                required=True,
                **bound(f"bins-{label}", shape[axis], partial(rebin, axis)),
            )
        st.caption("The shape and the total are kept.")


@st.dialog("Type or paste values", width="medium")
def _type_values(workspace: Workspace) -> None:
    scenario = workspace.scenario
    if scenario.p.size > MAX_TYPED_BINS:
        st.info(f"Typing is for up to {MAX_TYPED_BINS:,} bins. Load a file instead.")
        return
    with st.form("values", border=False):
        st.caption("Masses set apart by spaces or commas. For a grid, a line for each row.")
        p = st.text_area("P", typed.as_text(scenario.p), height=130)
        q = st.text_area("Q", typed.as_text(scenario.q), height=130)
        submitted = st.form_submit_button("Apply", type="primary")
    if submitted:
        try:
            workspace.edit(typed.with_typed(scenario, p, q))
        except ValueError as error:
            complain(error)
        else:
            workspace.caption = ""
            st.rerun()
