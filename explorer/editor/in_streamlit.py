"""The editor as a Streamlit component, and the wiring that the app's other components share."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

import streamlit as st

from explorer.editor.scripts import EDITOR_PARTS, module

Message = dict[str, Any]


class Component:
    """`<name>.js` and `<name>.css` of a package. The script defines `create(root, channel)`."""

    def __init__(
        self, package: str, name: str, *, uses: Sequence[str] = (), isolated: bool = True
    ) -> None:
        styles = files(package) / f"{name}.css"
        self._mount = st.components.v2.component(
            name,
            js=module(package, [*uses, name], adapter=["clicks", "streamlit"]),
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
        payload = [{**data, "key": key, "acknowledged": last.get("id")}]
        self._mount(key=key, data=payload, on_message_change=receive)


EDITOR = Component("explorer.editor", "editor", uses=EDITOR_PARTS)
