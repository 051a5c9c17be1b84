"""The record that describes a distance, and the catalogue of all of them.

The table, the controls, the command, `pairwise`, the reference page and the axiom tests all read
these records, so a new distance is one decorated function under `families/`.
"""

import difflib
import functools
import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from typing import Any, Concatenate, Literal, ParamSpec, Protocol, Required, TypedDict, Unpack

from explorer.metrics.arrays import Floats
from explorer.metrics.pair import Masses, Pair
from explorer.metrics.parameters import Parameter
from explorer.metrics.recipe import Recipe
from explorer.metrics.repeated import Repeated

Arguments = ParamSpec("Arguments")
Needs = Literal["ground", "similarity", "covariance"]


class Family(Enum):
    """Families in the order in which tables list them."""

    EARTH_MOVER = "Earth Mover's"
    QUADRATIC = "Quadratic"
    MINKOWSKI = "Minkowski"
    CHI_SQUARED = "Chi-squared"
    ENTROPY = "Entropy"
    FIDELITY = "Fidelity"
    INTERSECTION = "Intersection"
    INNER_PRODUCT = "Inner product"
    CUMULATIVE = "Cumulative"
    COMBINATION = "Combinations"
    APPROXIMATION = "Approximations of EMD"


class Axiom(Flag):
    """The axioms of a metric. A distance that scales its input keeps them on scaled histograms."""

    NONE = 0
    NON_NEGATIVITY = auto()
    IDENTITY = auto()
    SYMMETRY = auto()
    TRIANGLE = auto()
    DIVERGENCE = NON_NEGATIVITY | IDENTITY
    SYMMETRIC_DIVERGENCE = DIVERGENCE | SYMMETRY
    PSEUDOMETRIC = NON_NEGATIVITY | SYMMETRY | TRIANGLE
    METRIC = PSEUDOMETRIC | IDENTITY


class DistanceFunction(Protocol[Arguments]):
    """A distance as users call it."""

    def __call__(
        self, p: Masses, q: Masses, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> float: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class Distance:
    """Everything that is known about one distance."""

    name: str
    function: Callable[..., float] = field(repr=False)
    #: The same on a `Pair`, which lets many distances share checks, scaling and solves.
    on_pair: Callable[..., float] = field(repr=False)
    #: For a bin-to-bin distance: its parameters give the recipe that is all of its arithmetic.
    recipe: Callable[..., Recipe] | None = field(default=None, repr=False)

    title: str
    family: Family
    formula: str
    source: str
    #: Proved whatever the parameters.
    axioms: Axiom
    #: When it keeps more: in words, and as a function of the arguments that follow p and q.
    proviso: str = ""
    axioms_given: Callable[..., Axiom] | None = field(default=None, repr=False)
    range: tuple[float, float] = (0, math.inf)
    units: str = ""
    scales_input: bool = False
    is_similarity: bool = False
    needs: Needs | None = None
    parameters: tuple[Parameter, ...] = ()
    #: Other names of the same measure.
    aliases: tuple[str, ...] = ()
    #: By library, how its namesake relates to this distance.
    namesakes: Mapping[str, str] = field(default_factory=dict)
    #: Whether the app shows it before the user has chosen.
    featured: bool = False

    @property
    def summary(self) -> str:
        """The first paragraph of the function's docstring."""
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    def proved_axioms(self, **arguments: Any) -> Axiom:
        """The axioms known to hold with these arguments (those that follow p and q)."""
        return self.axioms | (self.axioms_given(**arguments) if self.axioms_given else Axiom.NONE)

    def shares(self, pair: Pair, **parameters: Any) -> Floats:
        """Each bin's term in a bin-to-bin distance."""
        if self.recipe is None:
            raise ValueError(f"{self.title} compares across bins, so a bin has no share in it.")
        return self.recipe(**parameters).shares(pair)


class Facts(TypedDict, total=False):
    """The fields of a `Distance` that its author writes."""

    title: Required[str]
    family: Required[Family]
    formula: Required[str]
    source: Required[str]
    axioms: Required[Axiom]
    proviso: str
    axioms_given: Callable[..., Axiom]
    range: tuple[float, float]
    units: str
    scales_input: bool
    is_similarity: bool
    needs: Needs
    parameters: tuple[Parameter, ...]
    aliases: tuple[str, ...]
    namesakes: Mapping[str, str]
    featured: bool


CATALOGUE: dict[str, Distance] = {}


def featured_distances() -> tuple[str, ...]:
    return tuple(name for name, record in CATALOGUE.items() if record.featured)


def find(name: str | Callable[..., float]) -> Distance:
    """The record of a distance, by its name, an alias or its function."""
    for record in CATALOGUE.values():
        if name in (record.name, record.function) or name in record.aliases:
            return record
    known = {each: r.name for r in CATALOGUE.values() for each in (*r.aliases, r.name)}
    called = str(getattr(name, "__name__", name))
    near = dict.fromkeys(known[each] for each in difflib.get_close_matches(called.lower(), known))
    usual = ", ".join(featured_distances())
    hint = f"Did you mean {' or '.join(near)}?" if near else f"The usual ones are {usual}."
    if callable(name):
        raise ValueError(f"The function {called!r} is not one of the catalogue's. {hint}")
    raise ValueError(f"There is no distance called {name!r}. {hint}")


def cross_bin(
    **facts: Unpack[Facts],
) -> Callable[[Callable[Concatenate[Pair, Arguments], float]], DistanceFunction[Arguments]]:
    """Catalogue a function of a `Pair`, and return it as a function of p and q."""

    def decorate(on_pair: Callable[..., float]) -> DistanceFunction[Arguments]:
        def function(p: Masses, q: Masses, *args: Any, **kwargs: Any) -> float:
            return on_pair(Pair.of(p, q), *args, **kwargs)

        return _register(on_pair, function, on_pair, None, facts)

    return decorate


def bin_to_bin(
    **facts: Unpack[Facts],
) -> Callable[[Callable[Arguments, Recipe]], DistanceFunction[Arguments]]:
    """Catalogue a function that returns a `Recipe`, and return it as a function of p and q."""

    def decorate(recipe: Callable[..., Recipe]) -> DistanceFunction[Arguments]:
        @functools.lru_cache(maxsize=32, typed=True)
        def kept(*args: Any, **kwargs: Any) -> Repeated:
            return Repeated(recipe(*args, **kwargs))

        def chosen(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Repeated:
            try:
                return kept(*args, **kwargs)
            except TypeError:  # an argument that cannot be a key is still the recipe's to judge
                return Repeated(recipe(*args, **kwargs))

        default = kept()

        def function(p: Masses, q: Masses, *args: Any, **kwargs: Any) -> float:
            return (chosen(args, kwargs) if args or kwargs else default).distance(p, q)

        def on_pair(pair: Pair, *args: Any, **kwargs: Any) -> float:
            return (chosen(args, kwargs) if args or kwargs else default).recipe.evaluate(pair)

        return _register(recipe, function, on_pair, recipe, facts)

    return decorate


def _register(
    definition: Callable[..., Any],
    function: Callable[..., float],
    on_pair: Callable[..., float],
    recipe: Callable[..., Recipe] | None,
    facts: Facts,
) -> Callable[..., float]:
    functools.update_wrapper(function, definition)
    # help() and notebooks should show the signature that users call.
    own = inspect.signature(definition).parameters
    histograms = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in "pq"]
    vars(function)["__signature__"] = inspect.Signature(
        [*histograms, *(own[name] for name in own if name != "pair")], return_annotation=float
    )
    name = definition.__name__
    CATALOGUE[name] = Distance(
        name=name, function=function, on_pair=on_pair, recipe=recipe, **facts
    )
    return function
