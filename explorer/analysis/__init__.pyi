from .all_pairs import distance_matrix, neighbours_of
from .arrangement import cluster_order, map_of
from .axioms import AxiomCheck, Counterexample, check_axioms
from .closer import Verdict, rival, which_is_closer
from .distortion import stretches
from .groups import compare_groups, outliers
from .linear_map import eigenvalues, square_root
from .noise import NoiseTest, noise_test, sample_sizes
from .readings import Reading, compare, measure
from .rebinning import rebin
from .retrieval import leaderboard, retrieval_scores
from .sliding import slide
from .solvers import race, try_approximations
from .sweeps import Surface, sweep, sweep_two
from .taylor import printed_series
from .ties import tied_plan
from .tracing import Curves
from .transformation import transformation_steps
from .tuning import tune

__all__ = [
    "AxiomCheck",
    "Counterexample",
    "Curves",
    "NoiseTest",
    "Reading",
    "Surface",
    "Verdict",
    "check_axioms",
    "cluster_order",
    "compare",
    "compare_groups",
    "distance_matrix",
    "eigenvalues",
    "leaderboard",
    "map_of",
    "measure",
    "neighbours_of",
    "noise_test",
    "outliers",
    "printed_series",
    "race",
    "rebin",
    "retrieval_scores",
    "rival",
    "sample_sizes",
    "slide",
    "square_root",
    "stretches",
    "sweep",
    "sweep_two",
    "tied_plan",
    "transformation_steps",
    "try_approximations",
    "tune",
    "which_is_closer",
]
