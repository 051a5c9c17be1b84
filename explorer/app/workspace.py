"""A scenario being worked on, with its undo history."""

import secrets
from dataclasses import dataclass, field

from explorer.data import Histogram, Scenario
from explorer.data.editing import cutoff_settings, rebinned, relaid, with_histograms
from explorer.data.histogram import SPATIAL, Layout
from explorer.data.settings import MATRICES
from explorer.metrics.arrays import Shape

MAX_UNDO_STEPS = 100
MAX_UNDO_BINS = 2**22


@dataclass
class Workspace:
    scenario: Scenario
    #: Changes whenever the masses change by anything but a stroke, so that the editor reloads.
    revision: str = field(default_factory=secrets.token_hex)
    #: A line about where the scenario came from.
    caption: str = ""
    #: Earlier scenarios, each with whether undoing to it restores its settings too.
    history: list[tuple[Scenario, bool]] = field(default_factory=list)
    #: The settings that the user chose, as against those that came with a preset or a picture.
    _chosen: dict[str, object] = field(default_factory=dict)
    _stroke: float | None = None
    #: What this drawing was in other layouts, so that switching back loses nothing.
    _layouts: dict[Layout, Scenario] = field(default_factory=dict)
    #: Re-binning from here, not from its last result, keeps the shape from blurring step by step.
    _before_rebinning: Scenario | None = None

    def open(self, scenario: Scenario, caption: str = "") -> None:
        """Replace histograms and settings. Undo brings both back."""
        self._remember(with_settings=True)
        self._show(scenario)
        self.caption = caption
        self._chosen = {n: v for n, v in self._chosen.items() if scenario.settings.value(n) == v}

    def edit(self, scenario: Scenario) -> None:
        """Replace the histograms."""
        self._remember(with_settings=not scenario.p.has_bins_of(self.scenario.p))
        self._show(scenario)

    def draw(self, drawn: Scenario, stroke: float) -> None:
        """Take in part of a stroke. A whole stroke is one step to undo."""
        if stroke != self._stroke:
            self._remember(with_settings=False)
        self.scenario, self._stroke = drawn, stroke

    def change(self, **settings: object) -> None:
        self.scenario = self.scenario.changed(**settings)
        for name in settings.keys() - {*MATRICES, "cyclic"}:  # those fit only the present bins
            self._chosen[name] = self.scenario.settings.value(name)

    def with_loaded(self, p: Histogram, q: Histogram) -> Scenario:
        """What loading these would give. On new bins, only the user's own settings carry over."""
        if p.has_bins_of(self.scenario.p):
            return with_histograms(self.scenario, p, q)
        loaded = Scenario.of(p, q, **self._chosen)
        return loaded.changed(**cutoff_settings(loaded, loaded.settings.cutoff))

    def rebin(self, shape: Shape) -> None:
        """Change the number of bins. Changes in a row all start from the first one's masses."""
        original = self._before_rebinning or self.scenario
        p, q = rebinned(original.p, shape), rebinned(original.q, shape)
        self.edit(with_histograms(self.scenario, p, q))
        self._before_rebinning = original

    @property
    def layouts(self) -> list[Layout]:
        """What `lay_out` can make of the bins. Named bins have no grid, but may have no order."""
        histogram = self.scenario.p
        if histogram.layout not in (*SPATIAL, "categories"):
            return []
        is_labelled = len(histogram.axes) == 1 and bool(histogram.axes[0].labels)
        last: Layout = "categories" if is_labelled or histogram.layout == "categories" else "grid"
        return ["line", "circle", last]

    def lay_out(self, layout: Layout) -> None:
        before = self.scenario
        layouts = self._layouts | {before.p.layout: before}
        if layout in layouts:
            p, q = layouts[layout].p, layouts[layout].q
        else:
            p, q = relaid(before.p, layout), relaid(before.q, layout)
        self.edit(with_histograms(before, p, q))
        self._layouts = layouts

    def undo(self) -> None:
        if self.history:
            earlier, with_settings = self.history.pop()
            if not with_settings:
                earlier = with_histograms(self.scenario, earlier.p, earlier.q)
            self._show(earlier)
            self._layouts, self._before_rebinning = {}, None
            self.caption = "" if with_settings else self.caption

    def _show(self, scenario: Scenario) -> None:
        self.scenario, self.revision, self._stroke = scenario, secrets.token_hex(), None

    def _remember(self, with_settings: bool) -> None:
        now = self.scenario
        # A new value, so that the history holds no plans or matrices worked out for the old one.
        self.history.append((Scenario(now.p, now.q, now.settings), with_settings))
        self._layouts, self._before_rebinning = {}, None
        del self.history[:-MAX_UNDO_STEPS]
        while len(self.history) > 1 and sum(s.p.size for s, _ in self.history) > MAX_UNDO_BINS:
            del self.history[0]
