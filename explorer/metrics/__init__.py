"""Distances between histograms: arrays in, numbers out.

Every distance in the catalogue is a function here, under its name and its aliases.

>>> from explorer import metrics
>>> ground = metrics.Ground.line(4).threshold(2)
>>> metrics.emd([3, 1, 0, 0], [0, 0, 1, 3], ground)
1.75
"""

from collections.abc import Callable

from explorer.metrics import color, families
from explorer.metrics.batch import nearest, pairwise
from explorer.metrics.catalogue import CATALOGUE, Axiom, Distance, Family, find
from explorer.metrics.errors import TooLarge, UndefinedDistance
from explorer.metrics.ground import Ground
from explorer.metrics.pair import Pair
from explorer.metrics.parameters import Parameter
from explorer.metrics.similarity import is_positive_semidefinite, least_eigenvalue
from explorer.metrics.solvers import Plan, transport

families.load()

_FUNCTIONS = {
    name: record.function
    for record in CATALOGUE.values()
    for name in (record.name, *record.aliases)
}
globals().update(_FUNCTIONS)

#: Every parameter of every distance, by name.
PARAMETERS = {each.name: each for record in CATALOGUE.values() for each in record.parameters}

__all__ = [
    "CATALOGUE",
    "PARAMETERS",
    "Axiom",
    "Distance",
    "Family",
    "Ground",
    "Pair",
    "Parameter",
    "Plan",
    "TooLarge",
    "UndefinedDistance",
    "color",
    "find",
    "is_positive_semidefinite",
    "least_eigenvalue",
    "nearest",
    "pairwise",
    "transport",
]
__all__ += _FUNCTIONS


def __getattr__(name: str) -> Callable[..., float]:
    """Reached only by unknown names; it also gives type checkers the distances' type."""
    raise AttributeError(f"explorer.metrics has no distance or function called {name!r}")
