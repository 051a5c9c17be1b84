"""Which of Q and a third histogram R is closer to P? Distances need not agree."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from explorer.analysis.progress import counted
from explorer.analysis.readings import measure
from explorer.analysis.tracing import chosen
from explorer.data import Histogram, Scenario
from explorer.metrics import Distance
from explorer.metrics.pair import as_masses, unit_mass
from explorer.metrics.progress import Progress

TIE = 1e-9
# A suggested R has a part of its mass spread over this share of the bins.
FAR_SHARE = 1 / 5


@dataclass(frozen=True)
class Verdict:
    """One distance from P to Q and from P to R."""

    distance: Distance
    to_q: float
    to_r: float
    note: str = ""

    @property
    def closer(self) -> Literal["Q", "R", "tie", "undefined"]:
        if math.isnan(self.to_q) or math.isnan(self.to_r):
            return "undefined"
        if math.isclose(self.to_q, self.to_r, rel_tol=TIE):
            return "tie"
        return "Q" if (self.to_q < self.to_r) != self.distance.is_similarity else "R"


def which_is_closer(
    scenario: Scenario,
    third: ArrayLike,
    distances: Iterable[str] | None = None,
    *,
    progress: Progress | None = None,
) -> dict[str, Verdict]:
    """By name, each distance's verdict on whether Q or `third` is closer to P.

    >>> verdicts = which_is_closer(Scenario.of([2, 0, 0, 0], [0, 2, 0, 0]), [1, 0, 0, 1])
    >>> verdicts["emd"].closer, verdicts["city_block"].closer
    ('Q', 'R')
    """
    masses, q = as_masses(third, "The third histogram"), scenario.q
    if masses.shape not in (q.shape, (q.size,)):
        raise ValueError(f"The third histogram has shape {masses.shape}, but P has {q.shape}.")
    if isinstance(third, Histogram):
        other = Scenario(scenario.p, third, scenario.settings)
    else:
        other = scenario.with_masses(q=masses)
    verdicts = {}
    for name in counted(chosen(scenario, distances), progress):
        (to_q,), (to_r,) = measure(scenario, [name]), measure(other, [name])
        notes = [
            f"{case}{reading.note}"
            for case, reading in (("", to_q), ("With R in Q's place: ", to_r))
            if math.isnan(reading.value) and (reading is to_q or reading.note != to_q.note)
        ]
        verdicts[name] = Verdict(to_q.distance, to_q.value, to_r.value, " ".join(notes))
    return verdicts


def rival(scenario: Scenario) -> Histogram:
    """A third histogram on which distances tend to disagree: P, with a part moved far away.

    The part is small enough for city-block distance to prefer it to Q, and if it can be, large
    enough for EMD not to.

    >>> rival(Scenario.of([4, 0, 0, 0, 0], [0, 4, 0, 0, 0])).masses
    array([1.5, 0. , 0. , 0. , 2.5])
    """
    if scenario.p.layout == "color_image":
        raise ValueError("Here each bin is a pixel of a picture, so R would be a third picture.")
    p, bins = unit_mass(scenario.given.p, "P"), np.arange(scenario.p.size)
    remoteness = scenario.plain_ground.between(np.array([np.argmax(p)]), bins)
    far = np.zeros(p.size)
    far[np.lexsort((-p, remoteness))[-math.ceil(FAR_SHARE * p.size) :]] = 1
    far /= far.sum()
    scaled = scenario.changed(unit_mass=True)
    # Both distances from P grow in proportion to the part that is moved.
    names = ["emd", "city_block"]
    to_q, to_far = measure(scaled, names), measure(scaled.with_masses(q=far), names)
    even = [a.value / b.value for a, b in zip(to_q, to_far, strict=True) if a.value >= 0 < b.value]
    part = float(np.clip(np.mean(even) if even else 0.25, 0.05, 0.95))
    masses = ((1 - part) * p + part * far) * scenario.given.p.sum()
    return replace(scenario.p.with_masses(masses), name="")
