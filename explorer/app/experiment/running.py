"""Running an experiment in the background, while its last result stays in view."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from explorer.app.blocks.text import literal
from explorer.app.jobs import result_of
from explorer.metrics.progress import Progress

Result = TypeVar("Result")

# The progress bar lies over the faded result, so that nothing jumps during a drag.
OUT_OF_DATE = """<style>
.st-key-experiment { position: relative; }
.st-key-experiment-progress { position: absolute; z-index: 1; top: 120px; left: 25%; width: 50%; }
.st-key-experiment-result { opacity: 0.25; }
</style>"""


def run_and_show(
    name: str,
    work: Callable[[Progress], Result],
    show: Callable[[Result], None],
    *,
    follows: object,
    options: object = None,
) -> None:
    """Show the result of `work`, which runs again when `follows` or `options` change.

    While only `follows` has changed, as in a drag, the last result stays, faded, for now.
    """

    def work_or_reason(progress: Progress) -> Result | str:
        try:
            return work(progress)
        except ValueError as error:  # it does not apply here, which is no fault of the visitor's
            return str(error)

    frame, key = st.container(key="experiment", gap=None), f"last-{name}"
    with frame.container(key="experiment-progress"):
        fresh = result_of(name, (follows, options), work_or_reason, "Running")
    if fresh is not None:
        st.session_state[key] = (options, fresh)
    if key not in st.session_state or st.session_state[key][0] != options:
        return
    with frame.container(key="experiment-result"):
        if isinstance(result := st.session_state[key][1], str):
            st.info(literal(result))
        else:
            show(result)
    if fresh is None:
        st.html(OUT_OF_DATE)


def notes(general: str, by_title: dict[str, str]) -> None:
    """A caption for the experiment's own note, and one for each cause that distances share."""
    lines = [general]
    for note in dict.fromkeys(filter(None, by_title.values())):
        lines.append(f"{', '.join(title for title in by_title if by_title[title] == note)}: {note}")
    if text := "  \n".join(literal(line) for line in lines if line):
        st.caption(text)
