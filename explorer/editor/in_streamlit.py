"""The editor as a Streamlit component, and the wiring that the app's other components share."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import streamlit as st

from explorer.data import Scenario
from explorer.editor.surface import describe, with_edits

Message = dict[str, Any]


class Component:
    """`<name>.js` and `<name>.css` of a package. The script defines `create(root, channel)`."""

    def __init__(self, package: str, name: str, *, isolated: bool = True) -> None:
        shared, own = files("explorer.editor"), files(package)
        scripts = (shared / "channel.js", own / f"{name}.js", shared / "streamlit.js")
        styles = own / f"{name}.css"
        self._mount = st.components.v2.component(
            name,
            js="\n".join(script.read_text("utf-8") for script in scripts),
            css=styles.read_text("utf-8") if styles.is_file() else None,
            isolate_styles=isolated,
        )

    def show(
        self, key: str, data: Message, on_message: Callable[[Message], None] | None = None
    ) -> None:
        def receive() -> None:
            if on_message and (message := st.session_state[key].get("message")):
                on_message(message)

        last = st.session_state.get(key, {}).get("message") or {}
        # In a list, since Streamlit would import pandas to inspect the values of a dict.
        payload = [{**data, "acknowledged": last.get("id")}]
        self._mount(key=key, data=payload, on_message_change=receive)


_EDITOR = Component("explorer.editor", "editor")


def editor(
    scenario: Scenario,
    revision: str,
    on_stroke: Callable[[Callable[[Scenario], Scenario], float], None],
    *,
    key: str,
    height: int = 250,
) -> None:
    """Drawing surfaces for P and Q. `on_stroke` gets the edit and a number naming the stroke."""

    def receive(message: Message) -> None:
        if message["revision"] == revision:
            on_stroke(lambda drawn_on: with_edits(drawn_on, message), message["stroke"])

    _EDITOR.show(key, describe(scenario, revision, height), receive)
