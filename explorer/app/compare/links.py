"""Share links, and the copy in the browser tab that lets a drawing outlive a reload."""

import zlib

import streamlit as st

from explorer.app import state
from explorer.app.blocks.text import errors_noted
from explorer.app.workspace import Workspace
from explorer.data import Scenario, saving
from explorer.data.settings import MATRICES
from explorer.editor.in_streamlit import Component, Message

PARAMETER = "scenario"
# In one histogram or matrix. A tab can store about five million characters.
MAX_KEPT_NUMBERS = 2**16

_KEEPER = Component("explorer.app.compare", "keeper")


def share(scenario: Scenario) -> str:
    """Put the scenario into the address bar, and return the query that holds it."""
    token = saving.to_token(scenario)
    st.query_params[PARAMETER] = st.session_state.opened_link = token
    return f"{PARAMETER}={token}"


def open_link(workspace: Workspace) -> None:
    """Open the scenario in the address, once, so that later drawing is not overwritten."""
    token = st.query_params.get(PARAMETER)
    if token and token != st.session_state.get("opened_link"):
        st.session_state.opened_link = token
        with errors_noted():
            workspace.open(saving.from_token(token))


def keep(workspace: Workspace) -> None:
    """Keep the scenario in the tab's own storage, and take it back after a reload."""
    scenario, caption, saved = workspace.scenario, workspace.caption, None
    if scenario.settings.has_matrices and scenario.p.size**2 > MAX_KEPT_NUMBERS:
        scenario = Scenario(
            scenario.p, scenario.q, scenario.settings.changed(**dict.fromkeys(MATRICES))
        )
        caption = "The uploaded matrix was too large to outlive the reload: load it again."
    if scenario.p.size <= MAX_KEPT_NUMBERS:
        saved = saving.to_json(scenario).decode()

    def restore(message: Message) -> None:
        with errors_noted():
            kept = saving.from_json(message["saved"])
            if state.times_opened():  # from a lesson, say: that one stays in view
                workspace.history.append((kept, True))
            else:
                workspace.open(kept, message["caption"])
        st.rerun()

    visit = st.session_state.setdefault("visit", workspace.revision)
    link = zlib.crc32(st.query_params.get(PARAMETER, "").encode())
    data = {"visit": visit, "link": link, "saved": saved, "caption": caption}
    _KEEPER.show("keeper", data, restore)
