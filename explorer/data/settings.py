"""Everything about a comparison but the two histograms."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from explorer.metrics import CATALOGUE, PARAMETERS, Distance, Parameter, find
from explorer.metrics.arrays import Floats, frozen
from explorer.metrics.catalogue import featured_distances
from explorer.metrics.ground import Norm

Cutoff = Literal["none", "threshold", "exponential"]
SimilarityRecipe = Literal["linear", "exponential"]

THRESHOLD = Parameter(
    name="threshold",
    label="Threshold t",
    help="Bins farther apart than t all cost t, so an outlier cannot dominate.",
    default=3.0,
    ends="()",
    span=(0.01, 1.0, 0.01),
    in_ground_units=True,
)
SIGMA = Parameter(
    name="sigma",
    label="Width σ",
    help="The cost 1 − exp(−d / σ) reaches 63% of its ceiling at distance σ.",
    default=3.0,
    ends="()",
    span=(0.01, 1.0, 0.01),
    in_ground_units=True,
)
ALPHA = Parameter(
    name="alpha",
    label="Decay α",
    help="How quickly similarity falls with distance. A large α makes A positive definite.",
    default=5.0,
    ends="()",
    span=(0.1, 30.0, 0.1),
)

#: Every number that can be set: those of the ground and the similarity, then the distances' own.
ADJUSTABLE = {each.name: each for each in (THRESHOLD, SIGMA, ALPHA)} | PARAMETERS
MATRICES = ("costs", "similarity", "covariance")


@dataclass(frozen=True, eq=False, kw_only=True)
class Settings:
    """Checked on creation, so a Settings that exists is valid.

    >>> Settings().changed(cutoff="threshold", threshold=2).value("threshold")
    2
    """

    distances: tuple[str, ...] = field(default_factory=featured_distances)
    unit_mass: bool = True
    norm: Norm = "l2"
    #: The axes of a grid that wrap around.
    cyclic: tuple[int, ...] = ()
    cutoff: Cutoff = "none"
    #: Similarity as 1 - D / max D, or as exp(-alpha D / max D).
    recipe: SimilarityRecipe = "linear"
    #: Values for names in ADJUSTABLE; the rest have their defaults.
    parameters: dict[str, float | bool | None] = field(default_factory=dict)
    #: The user's own matrices. The first two replace the bins' geometry and the recipe.
    costs: Floats | None = None
    similarity: Floats | None = None
    covariance: Floats | None = None

    def __post_init__(self) -> None:
        for name, kind in (("norm", Norm), ("cutoff", Cutoff), ("recipe", SimilarityRecipe)):
            if (value := getattr(self, name)) not in get_args(kind):
                raise ValueError(
                    f"{name} must be one of {', '.join(get_args(kind))}, not {value!r}."
                )
        chosen = {find(name).name for name in self.distances}
        object.__setattr__(self, "distances", tuple(name for name in CATALOGUE if name in chosen))
        for name, value in self.parameters.items():
            if name not in ADJUSTABLE:
                raise ValueError(f"There is no parameter called {name!r}.")
            if value is not None or ADJUSTABLE[name].default is not None:
                ADJUSTABLE[name].check(value)
        for name in MATRICES:
            if (matrix := getattr(self, name)) is not None:
                object.__setattr__(self, name, frozen(matrix, name, signed=name != "costs"))

    @property
    def has_matrices(self) -> bool:
        return any(getattr(self, name) is not None for name in MATRICES)

    def value(self, name: str) -> Any:
        """A field's value, or a parameter's, or that parameter's default."""
        if name in vars(self):
            return vars(self)[name]
        return self.parameters.get(name, ADJUSTABLE[name].default)

    def parameters_of(self, distance: Distance) -> dict[str, Any]:
        return {each.name: self.value(each.name) for each in distance.parameters}

    def changed(self, **changes: Any) -> "Settings":
        """A copy with new values for fields and parameters alike."""
        fields = {name: changes.pop(name) for name in list(changes) if name in vars(self)}
        return replace(self, **{"parameters": self.parameters | changes, **fields})
