"""Long runs in a background thread, with progress, time left and a way to stop."""

import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from explorer.app.blocks.text import complain
from explorer.metrics.progress import Progress

Result = TypeVar("Result")

# A run that ends this soon is shown at once, with no progress bar.
PATIENCE_SECONDS = 0.2


class Stopped(Exception):
    """Raised inside a run, by its progress callback, to end it."""


@dataclass
class _Run:
    future: Future[Any] = field(default_factory=Future)
    stopping: threading.Event = field(default_factory=threading.Event)
    started: float = field(default_factory=time.monotonic)
    share: float = 0.0

    def report(self, done: int, total: int) -> None:
        if self.stopping.is_set():
            raise Stopped
        self.share = min(done / total, 1.0) if total else 0.0

    def perform(self, work: Callable[[Progress], object]) -> None:
        try:
            self.future.set_result(work(self.report))
        except Exception as error:
            self.future.set_exception(error)


class _Job:
    """The visitor's hold on a run, which stops when it is replaced or the visitor has gone."""

    def __init__(self, inputs: object, work: Callable[[Progress], object]) -> None:
        self.inputs, self.run = inputs, _Run()
        weakref.finalize(self, self.run.stopping.set)
        threading.Thread(target=self.run.perform, args=[work], daemon=True).start()


def result_of(
    name: str, inputs: object, work: Callable[[Progress], Result], label: str = "Working"
) -> Result | None:
    """The result of `work(progress)` once it is there; until then None, and a progress bar.

    The run starts again whenever `inputs` (compared with ==) differ from the last call's.
    `work` must not touch Streamlit. A ValueError from it is shown as a message.
    """
    key = f"job-{name}"
    if key not in st.session_state or st.session_state[key].inputs != inputs:
        if key in st.session_state:  # at once, as Streamlit may hold on to the old job for a while
            st.session_state[key].run.stopping.set()
        st.session_state[key] = _Job(inputs, work)
        wait([st.session_state[key].run.future], PATIENCE_SECONDS)
    run: _Run = st.session_state[key].run
    if run.stopping.is_set():
        st.info("Stopped.")
        st.button("Run again", key=f"{key}-again", on_click=st.session_state.pop, args=[key])
    elif not run.future.done():
        _show_progress(key, run, label)
    else:
        try:
            result: Result = run.future.result()
            return result
        except ValueError as error:
            complain(error)
    return None


@st.fragment(run_every=0.3)
def _show_progress(key: str, run: _Run, label: str) -> None:
    if run.future.done() or run.stopping.is_set():
        st.rerun()
    elapsed = time.monotonic() - run.started
    left = f", about {elapsed * (1 / run.share - 1):.0f} s left" if run.share else ""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(run.share, f"{label}: {run.share:.0%}{left}")
        st.button("Stop", key=f"{key}-stop", on_click=run.stopping.set)
