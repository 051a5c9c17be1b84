"""A line under a figure that follows a drag with it."""

from collections.abc import Callable

from explorer.app import previews
from explorer.data import Scenario
from explorer.editor.in_streamlit import Component

_SENTENCE = Component("explorer.app.blocks", "sentence")


def sentence(words: Callable[[Scenario], str], scenario: Scenario, key: str) -> None:
    """Plain text, but for **bold** parts."""
    previews.show(_SENTENCE, key, scenario, lambda shown: {"parts": words(shown).split("**")})
