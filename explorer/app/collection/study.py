"""A visitor's collection, their choices about it, and the matrices worked out so far."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.analysis.kept_matrices import KeptMatrices, settings_behind
from explorer.app.blocks.controls import bound
from explorer.app.workspace import Workspace
from explorer.data.collection import Collection
from explorer.data.histogram import Layout
from explorer.metrics.limits import require_at_most

MAX_ITEMS = 5000


class Choices(dict[str, Any]):
    """Widgets' values, kept apart because Streamlit drops them on a visit to another page."""

    def __init__(self, **values: Any) -> None:
        super().__init__(values)
        # Another collection's widgets, with their stale options, must not be taken for these.
        self.prefix = f"collection-{secrets.token_hex(4)}"

    def widget(self, name: str, default: Any, options: Any = None) -> dict[str, Any]:
        """Keyword arguments for a widget. A value that is no longer among `options` is reset."""
        if name not in self or (options is not None and self[name] not in options):
            self[name] = default
        return bound(f"{self.prefix}-{name}", self[name], lambda new: self.update({name: new}))


class _Settings(Workspace):
    """What Compare's sidebar edits. Here the bins may be joined in a circle, but not reshaped."""

    @property
    def layouts(self) -> list[Layout]:
        is_grid = len(self.scenario.p.shape) > 1
        return [layout for layout in super().layouts if (layout == "grid") == is_grid]


@dataclass
class Study:
    loaded: Collection
    workspace: Workspace
    choices: Choices = field(default_factory=Choices)
    token: str = field(default_factory=secrets.token_hex)
    matrix: KeptMatrices = field(default_factory=KeptMatrices)

    @classmethod
    def of(cls, collection: Collection) -> "Study":
        advice = "`histogram-explorer pairwise` and the library take more."
        require_at_most(len(collection), MAX_ITEMS, "histograms on this page", advice)
        distances = (*collection.settings.distances, "mahalanobis")
        return cls(collection, _Settings(collection.setting.changed(distances=distances)))

    @property
    def collection(self) -> Collection:
        """The items with the sidebar's settings."""
        scenario = self.workspace.scenario
        return replace(self.loaded, bins=scenario.p, settings=scenario.settings)

    def inputs(self, *distances: str) -> tuple[object, ...]:
        """Everything that these distances' matrices depend on."""
        return self.token, *(settings_behind(self.collection, name) for name in distances)
