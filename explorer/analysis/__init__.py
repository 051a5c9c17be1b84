"""Questions about distances: compare, sweeps, axioms, noise, retrieval and groups."""

from explorer.analysis.axioms import AxiomCheck, Counterexample, check_axioms
from explorer.analysis.closer import Verdict, rival, which_is_closer
from explorer.analysis.distortion import stretches
from explorer.analysis.linear_map import eigenvalues, square_root
from explorer.analysis.noise import NoiseTest, noise_test, sample_sizes
from explorer.analysis.readings import Reading, compare, measure
from explorer.analysis.rebinning import rebin
from explorer.analysis.sliding import slide
from explorer.analysis.sweeps import Surface, sweep, sweep_two
from explorer.analysis.ties import tied_plan
from explorer.analysis.tracing import Curves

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
    "eigenvalues",
    "measure",
    "noise_test",
    "rebin",
    "rival",
    "sample_sizes",
    "slide",
    "square_root",
    "stretches",
    "sweep",
    "sweep_two",
    "tied_plan",
    "which_is_closer",
]
