"""A short cut for a drag: the table and figure that an edit would give, without a rerun.

A Streamlit rerun has the browser render the whole page three times, which takes longer than the
distances and the figure together. So during a drag the editor or slider posts its message here,
and sends it to Streamlit only when the hand pauses. A preview changes nothing on the server.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse

from explorer.data import Scenario
from explorer.editor.in_streamlit import Component, Message

# Past this the solve outweighs the rerun, and a preview would only do it twice.
MAX_BINS = 1024


@dataclass(eq=False)
class Previews:
    """What one run showed, by component key: how controls edit the scenario, and what follows."""

    scenario: Scenario
    token: str = field(default_factory=secrets.token_urlsafe)
    edits: dict[str, Callable[[Scenario, Message], Scenario]] = field(default_factory=dict)
    results: dict[str, Callable[[Scenario], Message]] = field(default_factory=dict)
    #: Whether `results` is all that should follow a drag.
    is_complete: bool = False

    def after(self, key: str, message: Message, skip: list[str]) -> dict[str, Message]:
        """New data for the results not skipped, or nothing if it takes a rerun to answer."""
        if not self.is_complete or key not in self.edits:
            return {}
        try:
            edited = self.edits[key](self.scenario, message)
            return {name: data(edited) for name, data in self.results.items() if name not in skip}
        except ValueError:
            return {}


# Only a visitor's own state holds on to theirs.
_by_token: WeakValueDictionary[str, Previews] = WeakValueDictionary()


@contextmanager
def recording(scenario: Scenario) -> Iterator[None]:
    """Offer previews of the controls and results that are shown inside this block."""
    earlier: Previews | None = st.session_state.get("previews")
    previews = Previews(scenario, earlier.token) if earlier else Previews(scenario)
    st.session_state.recording = previews
    try:
        yield
        st.session_state.previews = _by_token[previews.token] = previews
    finally:
        del st.session_state.recording


def offer(key: str, edit: Callable[[Scenario, Message], Scenario]) -> str | None:
    """Note how a control's message changes the scenario, and return the token to post it with."""
    previews: Previews | None = st.session_state.get("recording")
    if previews is None or previews.scenario.p.size > MAX_BINS:
        return None
    previews.edits[key] = edit
    return previews.token


def show(
    component: Component,
    key: str,
    scenario: Scenario,
    data_of: Callable[[Scenario], Message],
    on_message: Callable[[Message], None] | None = None,
) -> None:
    """Show a result that follows previews. `data_of` must not touch Streamlit."""
    # New data at every run, or Streamlit would leave an outdated preview on the screen.
    component.show(key, data_of(scenario) | {"run": secrets.token_hex(4)}, on_message)
    if previews := st.session_state.get("recording"):
        previews.results[key] = data_of


def complete() -> None:
    """Say that everything on the page that follows a drag has gone through `show`."""
    if previews := st.session_state.get("recording"):
        previews.is_complete = True


async def answer(request: Request) -> JSONResponse:
    try:
        asked = await request.json()
        after = _by_token[asked["token"]].after
        results = await run_in_threadpool(after, asked["key"], asked["message"], asked["skip"])
        return JSONResponse(results)
    except (LookupError, TypeError, ValueError):  # the visit is over, or this is no message of ours
        return JSONResponse({})
