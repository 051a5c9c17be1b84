"""Showing text that users wrote, and errors that may quote it, as plain text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

WORD_JOINER = "\u2060"


def literal(text: object) -> str:
    r"""Markdown that shows as exactly `text`, for labels, captions and messages.

    >>> print(literal("**a** <b>"))
    \*\*a\*\* \<b\>
    """
    # Streamlit finds addresses, emoji codes and arrows after unescaping, so those are split.
    split = re.sub(
        r"(?<=:)(?=[\w/+-])|(?<=@)|(?<=www)(?=\.)|(?<=[<>-])(?=[>=-])", WORD_JOINER, str(text)
    )
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(split.split()))


def complain(error: Exception | str) -> None:
    st.error(literal(error))


@contextmanager
def errors_shown() -> Iterator[None]:
    """Show a ValueError (bad input, no value, past a limit) in place of the block's remainder."""
    try:
        yield
    except ValueError as error:
        st.info(literal(error))


@contextmanager
def errors_noted() -> Iterator[None]:
    """For callbacks: a ValueError leaves things as they were, and `show_noted` then says why."""
    try:
        yield
    except ValueError as error:
        st.session_state.noted_error = str(error)


def show_noted() -> None:
    if message := st.session_state.pop("noted_error", None):
        st.toast(literal(message), duration="long")
