"""The TOML block of a section: its histograms and settings, and what stands beside the text."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from explorer.analysis.color_differences import from_web
from explorer.data import Axis, Histogram, Scenario, saving
from explorer.data.histogram import Layout
from explorer.data.presets import PRESETS, bump, spikes
from explorer.metrics import color
from explorer.metrics.arrays import Floats, as_floats
from explorer.metrics.color.spaces import White

Entry = TypeVar("Entry")
Positive = Annotated[float, Meta(gt=0)]
Length = Annotated[int, Meta(ge=1, le=4096)]
WebColor = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]


class Sketch(Struct, forbid_unknown_fields=True):
    """A line of masses in a few words."""

    bins: Length = 32
    #: Each as centre, width and height.
    bumps: list[tuple[float, Positive, float]] = []
    #: Heights by bin.
    spikes: dict[int, float] = {}
    floor: float = 0.0

    def masses(self) -> Floats:
        if outside := [index for index in self.spikes if not 0 <= index < self.bins]:
            raise ValueError(f"{self.bins} bins have no bin {outside[0]} for a spike.")
        bumps = (bump(*each, bins=self.bins) for each in self.bumps)
        return sum(bumps, spikes(self.spikes, self.bins) + self.floor)


class Pictures(Struct, forbid_unknown_fields=True):
    """Two of the example pictures, as one kind of histogram."""

    kind: str
    p: str
    q: str
    size: int | None = None

    def scenario(self) -> Scenario:
        from explorer.data.pictures import KINDS, example_picture

        kind = named(KINDS, self.kind, "kind of picture histogram")
        return kind.scenario(example_picture(self.p), example_picture(self.q), self.size)


class Offer(Struct, forbid_unknown_fields=True):
    """What a section changes about a control."""

    label: str = ""
    span: tuple[float, float, Positive] | None = None
    options: list[str] = []

    def __post_init__(self) -> None:
        if self.span and not -math.inf < self.span[0] < self.span[1] < math.inf:
            raise ValueError("A span is a start, a larger stop and a step")


class Setup(Struct, forbid_unknown_fields=True, eq=False):
    """The histograms come from one of `p` and `q`, `colors`, `preset`, `file` and `pictures`."""

    p: list[Any] | Sketch | None = None
    q: list[Any] | Sketch | None = None
    #: A third histogram, on the same bins.
    k: list[Any] | Sketch | None = None
    layout: Layout | None = None
    #: For each axis, where its bins lie.
    positions: list[list[float]] = []
    #: A bin for each. With no masses given, P is the first colour, Q the second and K the third.
    colors: list[WebColor] = []
    preset: str = ""
    file: str = ""
    pictures: Pictures | None = None

    #: Starting values, for settings and controls alike.
    settings: dict[str, Any] = {}
    draw: bool = False
    controls: dict[str, Offer] = {}
    figures: list[str] = []
    #: Distances and other numbers, which follow the figure.
    show: list[str] = []
    #: Whether to offer Open in Compare, which is no use where P and Q are not on show.
    compare: bool = True

    def __post_init__(self) -> None:
        if len(self.colors) == 1:
            raise ValueError("Give at least 2 colors")
        if self.colors and self.p is None and self.q is None:
            self.p, self.q, self.k = [*np.eye(len(self.colors)).tolist(), None][:3]

    @classmethod
    def parse(cls, toml: str) -> "Setup":
        return msgspec.toml.decode(toml, type=cls)

    def scenario(self, folder: Path) -> Scenario:
        """P and Q before any of `settings`; a `file` is looked for in `folder`."""
        own = self.p is not None or self.q is not None or self.colors
        if sum(map(bool, [own, self.preset, self.file, self.pictures])) != 1:
            raise ValueError("Give just one of: p and q, colors, preset, file, pictures.")
        if self.preset:
            return named(PRESETS, self.preset, "preset").scenario
        if self.file:
            try:
                return saving.from_json((folder / self.file).read_bytes())
            except OSError as error:
                raise ValueError(f"{self.file} cannot be read: {error.strerror}.") from None
        if self.pictures:
            return self.pictures.scenario()
        if self.p is None or self.q is None:
            raise ValueError("Give both p and q.")
        return Scenario(self._histogram(self.p, "p"), self._histogram(self.q, "q"))

    def third(self, model: Histogram) -> Histogram | None:
        """K, on the bins of `model`."""
        if self.k is None:
            return None
        if (masses := _masses(self.k, "k")).size != model.size:
            raise ValueError(f"k has {masses.size} bins, but p and q have {model.size}.")
        return model.with_masses(masses)

    def _histogram(self, given: list[Any] | Sketch, name: str) -> Histogram:
        masses = _masses(given, name)
        if self.colors:
            return on_colors(masses, self.colors)
        histogram = Histogram.of(masses, self.layout)
        axes = tuple(Axis(np.array(each), "position") for each in self.positions)
        return replace(histogram, axes=axes or histogram.axes)


def on_colors(masses: Floats, codes: list[str], white: White = "D65") -> Histogram:
    axis = Axis(np.arange(float(len(codes))), "colour", tuple(codes))
    return Histogram(masses, "colors", (axis,), lab=color.to_lab(from_web(codes), white))


def named(table: Mapping[str, Entry], name: str, what: str) -> Entry:
    """An entry of a table, or a ValueError that lists the names to choose from."""
    if name not in table:
        raise ValueError(f"There is no {what} called {name!r}. Choose from {', '.join(table)}.")
    return table[name]


def _masses(given: list[Any] | Sketch, name: str) -> Floats:
    return given.masses() if isinstance(given, Sketch) else as_floats(given, name)
