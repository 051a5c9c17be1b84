"""Two histograms and how to compare them: the value behind presets, lessons, links and files."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.data.grounds import natural_ground
from explorer.data.histogram import SPATIAL, Histogram
from explorer.data.numbers import round_down
from explorer.data.settings import ALPHA, MATRICES, SIGMA, THRESHOLD, Settings
from explorer.metrics import Distance, Ground, Pair, Parameter, Plan, UndefinedDistance, find
from explorer.metrics.lazy import lazy
from explorer.metrics.similarity import Matrix, require_square
from explorer.metrics.solvers import best_plan

GROUND_SETTINGS = {"norm", "cyclic", "cutoff", "threshold", "sigma", "costs", "parameters"}
SIMILARITY_SETTINGS = {"recipe", "alpha", "similarity"}
NO_COVARIANCE = "It needs a covariance, which two histograms do not give."


@dataclass(frozen=True, eq=False)
class Scenario:
    """An immutable comparison. What it derives is worked out once, when first asked for.

    >>> Scenario.of([1, 0, 0], [0, 0, 1], cutoff="threshold", threshold=1.5).plan.work
    1.5
    """

    p: Histogram
    q: Histogram
    settings: Settings = field(default_factory=Settings)

    def __post_init__(self) -> None:
        p, q = self.p, self.q
        if (p.layout, p.shape) != (q.layout, q.shape):
            raise ValueError(
                f"P is a {p.layout} of shape {p.shape} but Q is a {q.layout} of shape {q.shape}."
            )
        for ours, theirs in zip(p.axes, q.axes, strict=True):
            if not np.array_equal(ours.positions, theirs.positions):
                raise ValueError("P and Q have bins at different positions.")
        for name in MATRICES:
            if (matrix := getattr(self.settings, name)) is not None:
                require_square(matrix.shape, p.size, name)
        if self.settings.cyclic or p.lab is not None:
            self.plain_ground  # noqa: B018  (raises if these do not suit the bins)

    @classmethod
    def of(cls, p: ArrayLike, q: ArrayLike, **settings: Any) -> "Scenario":
        """From histograms or plain arrays, with settings and parameters by name."""
        p, q = (h if isinstance(h, Histogram) else Histogram.of(h) for h in (p, q))
        return cls(p, q, Settings().changed(**settings))

    def changed(self, **settings: Any) -> "Scenario":
        """The same histograms with other settings or parameters."""
        scenario = replace(self, settings=self.settings.changed(**settings))
        if settings.keys() & GROUND_SETTINGS:
            return scenario
        similarity = () if settings.keys() & SIMILARITY_SETTINGS else ("similarity",)
        return scenario._keeping(self, "given", "plain_ground", "ground", *similarity)

    def with_masses(self, p: ArrayLike | None = None, q: ArrayLike | None = None) -> "Scenario":
        """Other masses on the same bins, keeping the ground and similarity already built."""
        scenario = replace(
            self,
            p=self.p if p is None else self.p.with_masses(p),
            q=self.q if q is None else self.q.with_masses(q),
        )
        return scenario._keeping(self, "plain_ground", "ground", "similarity")

    def _keeping(self, other: "Scenario", *derived: str) -> "Scenario":
        vars(self).update({name: vars(other)[name] for name in derived if name in vars(other)})
        return self

    @lazy
    def plain_ground(self) -> Ground:
        """The ground distance before any threshold or saturation."""
        if self.settings.costs is not None:
            return Ground.from_matrix(self.settings.costs)
        return natural_ground(self.p, self.q, self.settings.norm, self.settings.cyclic)

    @lazy
    def ground(self) -> Ground:
        match self.settings.cutoff:
            case "threshold":
                return self.plain_ground.threshold(self.settings.value("threshold"))
            case "exponential":
                return self.plain_ground.saturate(self.settings.value("sigma"))
            case _:
                return self.plain_ground

    @lazy
    def ground_units(self) -> str:
        """What a cost is measured in, as far as the bins tell."""
        settings, axes = self.settings, self.p.axes
        is_length = settings.cutoff != "exponential" and settings.costs is None
        if not is_length or self.p.layout not in SPATIAL:
            return "cost"
        stated = re.search(r"[(\[]([\w°%/ ]{1,12})[)\]]$", axes[0].name)  # as in "mass [GeV]"
        unit = stated[1] if stated and len(axes) == 1 else "axis units"
        unit = "bins" if all(axis.is_numbered for axis in axes) and not stated else unit
        return unit + "²" * (settings.norm == "squared")

    @property
    def alpha(self) -> float | None:
        """The decay of the similarity, or None for the linear recipe."""
        return self.settings.value("alpha") if self.settings.recipe == "exponential" else None

    @lazy
    def similarity(self) -> Matrix:
        if self.settings.similarity is not None:
            return self.settings.similarity
        return self.ground.similarity(self.alpha)

    @lazy
    def given(self) -> Pair:
        """The masses as drawn or loaded."""
        return Pair.of(self.p.masses, self.q.masses)

    @property
    def pair(self) -> Pair:
        """The masses that the distances see. Raises UndefinedDistance if one cannot be scaled."""
        return self.given.scaled if self.settings.unit_mass else self.given

    @property
    def plan(self) -> Plan:
        return best_plan(self.pair, self.ground)

    def arguments(self, distance: Distance) -> dict[str, Any]:
        """What to pass to `distance` after the two histograms."""
        self.p.require_suited_to(distance)
        arguments = self.settings.parameters_of(distance)
        if distance.needs:
            arguments[distance.needs] = getattr(self, distance.needs)
        return arguments

    @property
    def adjustable(self) -> list[Parameter]:
        """The parameters that have an effect on the chosen distances, ground's first."""
        settings, chosen = self.settings, [find(name) for name in self.settings.distances]
        found = {"threshold": [THRESHOLD], "exponential": [SIGMA], "none": []}[settings.cutoff]
        if settings.recipe == "exponential" and settings.similarity is None:
            found.append(ALPHA)
        found += dict.fromkeys(each for distance in chosen for each in distance.parameters)
        # On a line both recipes fall convexly with distance, so no form is negative (Pólya).
        definite = self.p.layout == "line" and settings.norm != "squared"
        idle = {"penalty": settings.unit_mass, "clamp": definite and not settings.has_matrices}
        return [each for each in found if not idle.get(each.name)]

    def span(self, parameter: Parameter) -> tuple[float, float, float]:
        """Start, stop and a round step over the values worth trying on these bins."""
        start, stop, step = parameter.span
        if not parameter.in_ground_units:
            return start, stop, step
        ground = self.plain_ground if parameter in (THRESHOLD, SIGMA) else self.ground
        unit = ground.largest or 1.0
        step = round_down(step * unit)
        return (step if start else 0.0), math.ceil(stop * unit / step) * step, step

    @property
    def covariance(self) -> Matrix:
        if self.settings.covariance is None:
            raise UndefinedDistance(NO_COVARIANCE)
        return self.settings.covariance
