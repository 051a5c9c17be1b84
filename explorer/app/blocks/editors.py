"""The drawing surfaces, tied to a workspace."""

from collections.abc import Callable

from explorer.app.blocks.text import errors_noted
from explorer.app.workspace import Workspace
from explorer.data import Scenario
from explorer.editor.in_streamlit import editor


def editors(workspace: Workspace, *, key: str, height: int = 250) -> None:
    """Put this in one `st.fragment` with the results that should follow the drawing."""
    revision = workspace.revision

    def draw(edit: Callable[[Scenario], Scenario], stroke: float) -> None:
        if workspace.revision == revision:
            with errors_noted():
                workspace.draw(edit, stroke)

    editor(workspace.scenario, revision, draw, key=key, height=height)
