"""The editor as a Jupyter widget."""

import secrets
from collections.abc import Callable
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import clear_output, display

from explorer.data import Scenario
from explorer.editor.messages import describe, with_edits
from explorer.editor.scripts import EDITOR_PARTS, module
from explorer.plots.in_notebook import table_html


class Editor(anywidget.AnyWidget):
    """Drawing surfaces for P and Q, beside their distances.

    `scenario` is what has been drawn. Assign to it to show another, or `observe` it.
    """

    _esm = module("explorer.editor", [*EDITOR_PARTS, "editor"], adapter=["jupyter"])
    _css = "".join(
        (files("explorer.editor") / name).read_text("utf-8")
        for name in ("editor.css", "jupyter.css")
    )
    _shown = traitlets.Dict().tag(sync=True)
    scenario = traitlets.Instance(Scenario)

    def __init__(self, scenario: Scenario, height: int = 300) -> None:
        self._height, self._revision = height, ""
        self._drawn: Scenario | None = None
        self._acknowledged: str | None = None
        super().__init__()
        self.scenario = scenario
        self.on_msg(self._receive)

    def follow(self, view: Callable[[Scenario], object]) -> ipywidgets.Output:
        """A live `view(scenario)`: a figure, or anything else that a cell can show."""
        output = ipywidgets.Output()

        def refresh(_change: object = None) -> None:
            with output:
                clear_output(wait=True)
                try:
                    display(view(self.scenario))
                except ValueError as error:  # such as an empty histogram, halfway through drawing
                    print(error)

        self.observe(refresh, "scenario")
        refresh()
        return output

    @traitlets.observe("scenario")
    def _show(self, _change: object) -> None:
        if self.scenario is not self._drawn:
            self._revision = secrets.token_hex()
        self._shown = describe(self.scenario, self._revision, self._height) | {
            "rows": table_html(self.scenario),
            "acknowledged": self._acknowledged,
        }

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        # Answered only after the followers have run, so that a drag builds no backlog.
        with self.hold_sync():
            self._acknowledged = message["id"]
            if message["revision"] == self._revision:
                self._drawn = with_edits(self.scenario, message)
                self.scenario = self._drawn
            else:
                self._shown = self._shown | {"acknowledged": self._acknowledged}
