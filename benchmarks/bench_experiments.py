"""The noise test against SciPy's permutation test, and the other experiments on their own."""

import argparse
from functools import partial

import numpy as np
from scipy import stats

from benchmarks.timing import best_time, report
from explorer import analysis
from explorer.data import Scenario, bin_samples
from explorer.data.presets import PRESETS

DRAWS = 999
NAMES = ["emd", "quadratic_form", "quadratic_chi", "city_block", "chi_squared"]
EXPERIMENTS = {
    "sweep": lambda scenario: analysis.sweep(scenario, "threshold", NAMES[:3]),
    "sweep_two": analysis.sweep_two,
    "slide": lambda scenario: analysis.slide(scenario, NAMES),
    "rebin": lambda scenario: analysis.rebin(scenario, NAMES),
    "noise_test": lambda scenario: analysis.noise_test(scenario, NAMES, sizes=(50, 50)),
    "check_axioms": lambda scenario: analysis.check_axioms(scenario, "quadratic_chi"),
}


def run(options: argparse.Namespace) -> None:
    random = np.random.default_rng(0)
    for size in (100, 1000, 10_000):
        compare_tests(*random.poisson([[20], [20.2]], (2, size)))
    scenarios = {
        "32 bins": PRESETS["shifted_peak"].scenario,
        "16 x 16 bins": PRESETS["shapes"].scenario,
        "1,024 bins": Scenario.of(*random.poisson(5, (2, 1024))),
    }
    for case, scenario in scenarios.items():
        for name, experiment in EXPERIMENTS.items():
            seconds, _ = best_time(partial(experiment, scenario))
            print(f"{f'{name}, {case}':<52}ours {seconds * 1e3:10.3f} ms", flush=True)


def compare_tests(first: np.ndarray, second: np.ndarray) -> None:
    def ours() -> float:
        scenario = Scenario(*bin_samples({"P": first, "Q": second}).histograms)
        return analysis.noise_test(scenario, ["emd"], draws=DRAWS)["emd"].p_value

    def theirs() -> float:
        options = {"n_resamples": DRAWS, "alternative": "greater", "rng": 0}
        return stats.permutation_test((first, second), stats.wasserstein_distance, **options).pvalue

    (our_time, our_p), (their_time, their_p) = best_time(ours), best_time(theirs)
    assert abs(our_p - their_p) < 0.08, "the p-values differ by more than their random error"
    report(f"p-value of EMD, {first.size:,} samples each", our_time, their_time, 2)
