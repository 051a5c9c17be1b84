"""A section's histograms with its controls in one position."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from explorer.analysis.streets import Streets, streets
from explorer.analysis.transformation import Step, transformation_steps
from explorer.app.lessons.controls import (
    CONTROLS,
    PICKERS,
    RESHAPING,
    SETTINGS,
    VIEWING,
    Control,
    Trio,
)
from explorer.app.lessons.setup import Setup, named, on_colors
from explorer.data import Histogram, Scenario
from explorer.data.editing import with_histograms
from explorer.data.settings import ADJUSTABLE
from explorer.metrics import CATALOGUE
from explorer.metrics.lazy import lazy
from explorer.metrics.solvers import Solution, solve


@dataclass(frozen=True, eq=False)
class Scene:
    """
    >>> setup = Setup.parse("p = [1, 0, 0]\\nq = [1, 0, 0]")
    >>> Scene.starting(setup, Path()).at(shift=2).scenario.plan.work
    2.0
    """

    setup: Setup
    #: What the student draws on, before any of `values` acts on it.
    drawing: Scenario
    values: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def starting(cls, setup: Setup, folder: Path) -> "Scene":
        reshaping = {name: RESHAPING[name].default for name in setup.controls if name in RESHAPING}
        scene = cls(setup, setup.scenario(folder)).at(**reshaping | setup.settings)
        if setup.draw and (clash := scene.values.keys() & RESHAPING.keys() - {"between"}):
            raise ValueError(f"draw cannot go with {min(clash)}, which changes the drawing.")
        return scene

    def at(self, **values: Any) -> "Scene":
        """With these controls or settings changed. Raises ValueError if one does not fit."""
        for name, value in values.items():
            if name in CONTROLS:
                CONTROLS[name].check(name, value)
        scene = replace(self, values=self.values | values)
        scene.scenario  # noqa: B018
        return scene

    def __getitem__(self, name: str) -> Any:
        """The present value of a control."""
        if name in PICKERS:
            return self.colors[PICKERS.index(name)]
        if name not in SETTINGS:
            return self.values.get(name, CONTROLS[name].default)
        settings = self.scenario.settings
        return settings.value(name) if name in ADJUSTABLE else getattr(settings, name)

    @property
    def colors(self) -> list[str]:
        """The bins' web codes, with any that the student has picked."""
        if not self.setup.colors:
            raise ValueError("This needs colors.")
        picked = dict(enumerate(map(self.values.get, PICKERS)))
        return [picked.get(index) or code for index, code in enumerate(self.setup.colors)]

    @lazy
    def histograms(self) -> Trio:
        p, q, k = self.drawing.p, self.drawing.q, self.setup.third(self.drawing.p)
        trio = [p, q] if k is None else [p, q, k]
        if self.setup.colors:
            trio = [on_colors(each.masses, self.colors, self["white"]) for each in trio]
        for name, control in RESHAPING.items():
            if control.reshape and name in self.values:
                if control.needs_k and k is None:
                    raise ValueError(f"{name} needs a third histogram, k.")
                trio = control.reshape(trio, self.values[name])
        return trio

    @property
    def k(self) -> Histogram:
        if len(self.histograms) < 3:
            raise ValueError("This needs a third histogram: give k, or use the control `between`.")
        return self.histograms[2]

    @lazy
    def scenario(self) -> Scenario:
        """P and Q with the section's settings, and with its distances chosen."""
        settings = {n: v for n, v in self.values.items() if n not in RESHAPING | VIEWING}
        if "correlation" in self.values or "correlation" in self.setup.controls:
            bins, correlation = self.histograms[0].size, self["correlation"]
            settings["covariance"] = correlation + (1 - correlation) * np.eye(bins)
        if self["wrap"]:
            settings["cyclic"] = (1,)
        offered = self.setup.controls.get("distance")
        names = [*self.setup.show, *(offered.options if offered else [])]
        names += [self["distance"]] * ("distance" in self.values)
        if distances := tuple(name for name in names if name in CATALOGUE):
            settings["distances"] = distances
        return with_histograms(self.drawing, *self.histograms[:2]).changed(**settings)

    @lazy
    def solution(self) -> Solution:
        """The transport problem, solved by the chosen `method`."""
        return solve(self.scenario.pair, self.scenario.ground, self["method"])

    @lazy
    def streets(self) -> Streets:
        """The same, between the filled bins alone."""
        return streets(self.scenario, self["method"])

    @lazy
    def step(self) -> Step:
        """The chosen `step` of the flow network's transformation."""
        return transformation_steps(self.scenario)[int(CONTROLS["step"].nearest(self["step"]))]

    @lazy
    def controls(self) -> dict[str, Control]:
        """The controls on offer, as this section words and limits them."""
        return {name: self._offered(name) for name in self.setup.controls}

    def _offered(self, name: str) -> Control:
        control, offer = named(CONTROLS, name, "control"), self.setup.controls[name]
        if name in PICKERS[len(self.setup.colors) :]:
            raise ValueError(f"{name} needs at least {PICKERS.index(name) + 1} colors.")
        span = control.span
        if span and name in ADJUSTABLE:
            span = self.scenario.span(ADJUSTABLE[name])
        options = {each: named(control.options, each, name) for each in offer.options}
        return replace(
            control,
            label=offer.label or control.label,
            span=span and (offer.span or span),
            options=options or control.options,
        )
