"""Drawing with the mouse: one ES module, with a Streamlit and a Jupyter adapter."""

from typing import TYPE_CHECKING

from explorer.data import Scenario

if TYPE_CHECKING:
    from explorer.editor.in_jupyter import Editor

__all__ = ["draw"]


def draw(scenario: Scenario, height: int = 300) -> "Editor":
    """A notebook widget in which to draw P and Q, starting from a scenario.

    It needs the `notebooks` extra. See `Editor.scenario` and `Editor.follow` for the results.
    """
    from explorer.editor.in_jupyter import Editor

    return Editor(scenario, height)
