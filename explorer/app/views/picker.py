"""The small switch between a tab's pictures."""

import streamlit as st


def pick(label: str, options: list[str], *, key: str) -> str:
    """The chosen option, remembered while the tab is closed."""
    chosen = st.pills(
        label,
        options,
        default=options[0],
        required=True,
        key=f"{key}-{len(options)}",
        label_visibility="collapsed",
        persist_state="session",
    )
    return chosen or options[0]
