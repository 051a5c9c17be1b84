"""Each visitor's own scenario, which every page shares."""

import streamlit as st

from explorer.app import navigation
from explorer.app.workspace import Workspace
from explorer.data import Scenario
from explorer.data.presets import PRESETS, Preset


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        preset = PRESETS["shifted_peak"]
        st.session_state.workspace = Workspace(preset.scenario, caption=preset.point)
    own: Workspace = st.session_state.workspace
    return own


def current() -> Scenario:
    return workspace().scenario


def open_scenario(scenario: Scenario, caption: str = "") -> None:
    """Make `scenario` the current one, with a line of plain text about it. Undo goes back."""
    workspace().open(scenario, caption)
    st.session_state.times_opened = times_opened() + 1


def times_opened() -> int:
    """How many presets, files and examples this visitor has opened."""
    return int(st.session_state.get("times_opened", 0))


def open_preset(preset: Preset) -> None:
    open_scenario(preset.scenario, preset.point)


def open_in_compare(scenario: Scenario, caption: str = "") -> None:
    """Open `scenario` and go to the Compare page; fit for a button's `on_click`."""
    open_scenario(scenario, caption)
    st.switch_page(navigation.page("compare"))
