"""What a lesson can set or offer as a control: any parameter, a setting, or a change of masses."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from explorer.analysis.transformation import STEPS
from explorer.app.compare.sidebar import CUTOFFS, GRID_NORMS, RECIPES
from explorer.data import Histogram
from explorer.data.editing import rebinned, relaid, shifted
from explorer.data.settings import ADJUSTABLE
from explorer.metrics import CATALOGUE, Parameter
from explorer.metrics.solvers import METHODS

#: P, Q and, if there is one, K.
Trio = list[Histogram]

#: They replace the first three of a section's `colors`.
PICKERS = ("color_p", "color_q", "color_k")


@dataclass(frozen=True)
class Control:
    """A slider if it has a span, a choice if it has options, a colour picker, or a switch."""

    label: str
    #: None for a setting of the scenario, which knows its own default.
    default: Any = None
    span: tuple[float, float, float] | None = None
    options: Mapping[Any, str] = field(default_factory=dict)
    reshape: Callable[[Trio, Any], Trio] | None = None
    needs_k: bool = False
    is_color: bool = False

    def check(self, name: str, value: Any) -> None:
        if self.options and value not in list(self.options):
            raise ValueError(f"{name} must be one of {', '.join(map(str, self.options))}.")
        if self.is_color and not re.fullmatch("#[0-9a-fA-F]{6}", str(value)):
            raise ValueError(f'{name} must be a colour such as "#ff8000", not {value!r}.')
        if not (self.span or self.options or self.is_color or isinstance(value, bool)):
            raise ValueError(f"{name} must be true or false, not {value!r}.")
        if self.span and not (isinstance(value, Real) and math.isfinite(value)):
            raise ValueError(f"{name} must be a number, not {value!r}.")

    def nearest(self, value: float) -> float:
        """The value within the slider's span, and whole if the slider moves in whole steps."""
        assert self.span is not None
        start, stop, step = self.span
        inside = min(max(value, start), stop)
        return round(inside) if start % 1 == step % 1 == 0 else inside


def _mixed(first: Histogram, second: Histogram, share: float) -> Histogram:
    return first.with_masses((1 - share) * first.masses + share * second.masses)


def _scaled(histogram: Histogram, factor: float) -> Histogram:
    return histogram.with_masses(factor * histogram.masses)


def _padded(histogram: Histogram, bins: float) -> Histogram:
    return Histogram.of(np.pad(histogram.masses, (0, int(bins))), histogram.layout)


def _with_q(change: Callable[[Histogram, Any], Histogram]) -> Callable[[Trio, Any], Trio]:
    return lambda trio, value: [trio[0], change(trio[1], value), *trio[2:]]


def _with_all(change: Callable[[Histogram, Any], Histogram]) -> Callable[[Trio, Any], Trio]:
    return lambda trio, value: [change(histogram, value) for histogram in trio]


def _of_parameter(parameter: Parameter) -> Control:
    options = {number: name for name, number in parameter.choices.items()}
    is_slider = not (options or isinstance(parameter.default, bool))
    return Control(parameter.label, span=parameter.span if is_slider else None, options=options)


#: Applied in this order, whatever the order in a lesson's file.
RESHAPING = {
    "morph": Control(
        "Turn Q into K",
        0.0,
        (0, 1, 0.05),
        reshape=lambda trio, share: [trio[0], _mixed(trio[1], trio[2], share)],
        needs_k=True,
    ),
    "shift": Control(
        "Shift Q, in bins", 0, (0, 16, 1), reshape=_with_q(lambda q, by: shifted(q, int(by)))
    ),
    "turn": Control(
        "Turn Q, in bins",
        0,
        (0, 8, 1),
        reshape=_with_q(lambda q, by: shifted(q, int(by), wraps=True)),
    ),
    "scale_q": Control("Multiply Q by", 1.0, (0.25, 4, 0.25), reshape=_with_q(_scaled)),
    "scale": Control("Multiply both by", 1.0, (0.25, 4, 0.25), reshape=_with_all(_scaled)),
    "between": Control(
        "K, from P to Q",
        0.5,
        (0, 1, 0.05),
        reshape=lambda trio, share: [*trio[:2], _mixed(trio[0], trio[1], share)],
    ),
    "bins": Control(
        "Bins", 16, (1, 64, 1), reshape=_with_all(lambda each, n: rebinned(each, (int(n),)))
    ),
    "padding": Control("Empty bins added", 0, (0, 40, 1), reshape=_with_all(_padded)),
    "swap": Control(
        "Swap P and Q", False, reshape=lambda trio, on: [*trio[1::-1], *trio[2:]] if on else trio
    ),
    "layout": Control(
        "Bins lie on a",
        "line",
        options={"line": "Line", "circle": "Circle"},
        reshape=_with_all(relaid),
    ),
}
SETTINGS = {name: _of_parameter(parameter) for name, parameter in ADJUSTABLE.items()} | {
    "unit_mass": Control("Scale to unit mass"),
    "cutoff": Control("Limit on far moves", options=CUTOFFS),
    "recipe": Control("Similarity A", options=RECIPES),
    "norm": Control("Norm", options=GRID_NORMS),
}
#: Read by a scene, its figures and its numbers; none is a setting under this name.
VIEWING = {
    "distance": Control(
        "Distance", "euclidean", options={name: each.title for name, each in CATALOGUE.items()}
    ),
    "terms": Control("Terms of the series", 1, (1, 12, 1)),
    "correlation": Control("Correlation between the two bins", 0.0, (-0.9, 0.9, 0.05)),
    "plan": Control("From short moves (0) to long moves (1)", 0.0, (0, 1, 0.05)),
    "method": Control(
        "Network", "dense", options={name: each.title for name, each in METHODS.items()}
    ),
    "step": Control("Step", 0, (0, len(STEPS) - 1, 1)),
    "wrap": Control("The columns wrap around", False),
    "white": Control("White point", "D65", options={"D65": "D65", "D50": "D50"}),
    **{name: Control(name[-1].upper(), is_color=True) for name in PICKERS},
}
CONTROLS = RESHAPING | SETTINGS | VIEWING
