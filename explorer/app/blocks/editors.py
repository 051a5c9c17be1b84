"""The drawing surfaces, tied to a workspace."""

from explorer.app import previews
from explorer.app.blocks.text import errors_noted
from explorer.app.workspace import Workspace
from explorer.data import Scenario
from explorer.editor.in_streamlit import EDITOR, Message
from explorer.editor.messages import describe, with_edits


def editors(workspace: Workspace, *, key: str, height: int = 250) -> None:
    """Put this in one `st.fragment` with the results that should follow the drawing."""

    def edit(scenario: Scenario, message: Message) -> Scenario:
        if message["revision"] != workspace.revision:
            raise ValueError("That stroke was left out, as the histograms had just been replaced.")
        return with_edits(scenario, message)

    def draw(message: Message) -> None:
        with errors_noted():
            workspace.draw(edit(workspace.scenario, message), message["stroke"])

    data = describe(workspace.scenario, workspace.revision, height)
    EDITOR.show(key, data | {"token": previews.offer(key, edit)}, draw)
