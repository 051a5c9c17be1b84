"""Questions about distances: compare, sweeps, axioms, noise, retrieval and groups."""

from explorer.analysis.axioms import AxiomCheck, Counterexample, check_axioms
from explorer.analysis.closer import Verdict, rival, which_is_closer
from explorer.analysis.noise import NoiseTest, noise_test, sample_sizes
from explorer.analysis.readings import Reading, compare, measure
from explorer.analysis.rebinning import rebin
from explorer.analysis.sliding import slide
from explorer.analysis.sweeps import Surface, sweep, sweep_two
from explorer.analysis.tracing import Curves
from explorer.exports import late

__all__ = [
    "AxiomCheck",
    "Counterexample",
    "Curves",
    "NoiseTest",
    "Reading",
    "Surface",
    "Verdict",
    "check_axioms",
    "compare",
    "measure",
    "noise_test",
    "rebin",
    "rival",
    "sample_sizes",
    "slide",
    "sweep",
    "sweep_two",
    "which_is_closer",
]

__getattr__, _late = late(
    __name__,
    {
        "all_pairs": "distance_matrix neighbours_of",
        "arrangement": "cluster_order map_of",
        "distortion": "stretches",
        "groups": "compare_groups outliers",
        "linear_map": "eigenvalues square_root",
        "retrieval": "leaderboard retrieval_scores",
        "solvers": "race try_approximations",
        "taylor": "printed_series",
        "ties": "tied_plan",
        "transformation": "transformation_steps=transformation",
        "tuning": "tune",
    },
)
__all__ += _late


def __dir__() -> list[str]:
    return __all__
