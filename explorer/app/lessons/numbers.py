"""The numbers that a lesson can show or quote: any distance by its name, and those below."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from explorer.analysis import measure
from explorer.analysis.color_differences import differences, from_web
from explorer.analysis.distortion import Stretches, stretches
from explorer.analysis.linear_map import mapped
from explorer.analysis.similarity import similarity_facts
from explorer.analysis.taylor import printed_series
from explorer.analysis.ties import tied_plan
from explorer.app.lessons.scene import Scene
from explorer.app.lessons.setup import named
from explorer.data import Scenario
from explorer.data.numbers import readable
from explorer.metrics import (
    CATALOGUE,
    TooLarge,
    UndefinedDistance,
    city_block,
    color,
    emd,
    transport,
)
from explorer.metrics.arrays import Floats
from explorer.metrics.color.spaces import Bytes
from explorer.metrics.pair import unit_mass


@dataclass(frozen=True)
class Number:
    """`value` is NaN where there is none, and `note` then says why."""

    label: str
    value: float
    note: str = ""


@lru_cache(maxsize=4)
def scene_stretches(scene: Scene) -> Stretches:
    """Kept, because a figure and a number both ask for it."""
    return stretches(scene.scenario, scene["distance"])


def _side(first: int, second: int) -> Callable[[Scene], float]:
    """The scene's chosen `distance` from one of P, Q and K (0, 1 and 2) to another."""

    def length(scene: Scene) -> float:
        p, q = (scene.k if end == 2 else scene.histograms[end] for end in (first, second))
        (reading,) = measure(scene.scenario.with_masses(p.masses, q.masses), [scene["distance"]])
        if math.isnan(reading.value):
            raise UndefinedDistance(reading.note)
        return float(reading.value)

    return length


def _of_scenario(function: Callable[[Scenario], float]) -> Callable[[Scene], float]:
    return lambda scene: function(scene.scenario)


def _least_eigenvalue(scenario: Scenario) -> float:
    least = similarity_facts(scenario).least_eigenvalue
    if least is None:
        raise TooLarge("The matrix is too large to find its eigenvalues here.")
    return least


def _series(scene: Scene) -> float:
    p, q, *_ = scene.histograms
    return float(printed_series(p, q, int(scene["terms"]))[-1])


def _ratio_to_emd(scene: Scene) -> float:
    exact = emd(*scene.histograms[:2], scene.scenario.ground)
    if not exact:
        raise UndefinedDistance("EMD is 0.")
    return _side(0, 1)(scene) / exact


def _work_of_the_rest(scenario: Scenario) -> float:
    difference = scenario.pair.difference
    return transport(difference.clip(min=0), (-difference).clip(min=0), scenario.ground).work


def _colors_apart(scene: Scene, formula: str) -> float:
    first, second = from_web(scene.colors[:2])
    return float(differences(first, second, scene["white"])[formula])


def _proportions(rgb: Bytes) -> Floats:
    return unit_mass(rgb.astype(float), "Black")


def _of_colors(describe: Callable[[Bytes], Floats]) -> Callable[[Scene], float]:
    return lambda scene: city_block(*map(describe, from_web(scene.colors[:2])))


NUMBERS: dict[str, tuple[str, Callable[[Scene], float]]] = {
    "p_to_q": ("D(P, Q)", _side(0, 1)),
    "q_to_p": ("D(Q, P)", _side(1, 0)),
    "p_to_k": ("D(P, K)", _side(0, 2)),
    "k_to_q": ("D(K, Q)", _side(2, 1)),
    "detour": ("D(P, K) + D(K, Q)", lambda scene: _side(0, 2)(scene) + _side(2, 1)(scene)),
    "p_total": ("Total of P", _of_scenario(lambda s: s.p.masses.sum())),
    "q_total": ("Total of Q", _of_scenario(lambda s: s.q.masses.sum())),
    "series": ("The series so far", _series),
    "root_chi_squared": ("√(2χ²)", lambda s: math.sqrt(2 * number(s, "chi_squared").value)),
    "least_eigenvalue": ("Least eigenvalue of A", _of_scenario(_least_eigenvalue)),
    "density": ("Per cent of A not 0", _of_scenario(lambda s: 100 * similarity_facts(s).density)),
    "mapped": ("L2(WP, WQ)", _of_scenario(lambda s: math.dist(*mapped(s)))),
    "plan_work": ("Work of this plan", lambda s: tied_plan(s.scenario, s["plan"]).work),
    "arcs": ("Arcs", lambda scene: scene.solution.network.tails.size),
    "nodes": ("Nodes", lambda scene: scene.solution.network.roles.size),
    "network_work": ("Cost of the cheapest flow", lambda scene: scene.solution.work),
    "street_arcs": ("Arcs", lambda scene: scene.streets.solution.network.tails.size),
    "street_work": ("Cost of the cheapest flow", lambda scene: scene.streets.solution.work),
    "step_arcs": ("Arcs", lambda scene: scene.step.network.tails.size),
    "step_nodes": ("Nodes", lambda scene: scene.step.network.roles.size),
    "distortion": ("Distortion on these pairs", lambda scene: scene_stretches(scene).distortion),
    "ratio": ("Ratio to EMD", _ratio_to_emd),
    "cancelled": ("With shared mass cancelled", _of_scenario(_work_of_the_rest)),
    "cie76": ("Euclidean in Lab", lambda scene: _colors_apart(scene, "CIE76")),
    "ciede2000": ("ΔE00", lambda scene: _colors_apart(scene, "CIEDE2000")),
    "proportions_apart": ("L1 of the R : G : B proportions", _of_colors(_proportions)),
    "names_apart": ("L1 of the colour names", _of_colors(color.names)),
}


def number(scene: Scene, name: str) -> Number:
    """A distance between the scene's P and Q, or one of NUMBERS."""
    if name in CATALOGUE:
        (reading,) = measure(scene.scenario, [name])
        note = "" if math.isfinite(reading.value) else reading.note
        return Number(reading.distance.title, reading.value, note)
    label, function = named(NUMBERS, name, "distance or number")
    try:
        return Number(label, float(function(scene)))
    except (UndefinedDistance, TooLarge) as cause:
        return Number(label, math.nan, str(cause))


def short(value: float) -> str:
    """A number for a sentence or a slide: four digits at most, and no zeros at the end.

    >>> [short(x) for x in (2.0, 0.12345, -0.85, 1200.0, 1e-17, math.inf)]
    ['2', '0.1235', '−0.85', '1,200', '1e−17', '∞']
    """
    text = f"{value:.4g}" if math.isfinite(value) and abs(value) < 999 else readable(value)
    return text.replace("-", "−")
