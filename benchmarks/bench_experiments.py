"""The experiments and collection analyses against peers, then each function and figure alone."""

import argparse
import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from scipy.spatial.distance import pdist
from sklearn.manifold import ClassicalMDS
from sklearn.metrics import average_precision_score

from benchmarks.timing import best_time, report
from explorer import analysis, plots
from explorer.data import Scenario, bin_samples
from explorer.data.collection import Collection
from explorer.data.pictures import KINDS, example_picture
from explorer.metrics import TooLarge

DRAWS = 999
NAMES = ["emd", "quadratic_form", "quadratic_chi", "city_block", "chi_squared"]

#: For each function: how to call it on a subject, and how to draw its result.
Cases = dict[str, tuple[Callable[[Any], Any], Callable[[Any], object] | None]]

OF_A_PAIR: Cases = {
    "sweep": (lambda s: analysis.sweep(s, "threshold", NAMES[:3]), plots.distance_curves),
    "sweep_two": (analysis.sweep_two, plots.distance_map),
    "slide": (lambda s: analysis.slide(s, NAMES), plots.distance_curves),
    "rebin": (lambda s: analysis.rebin(s, NAMES), plots.distance_curves),
    "noise_test": (lambda s: analysis.noise_test(s, NAMES), plots.noise),
    "check_axioms": (lambda s: analysis.check_axioms(s, "quadratic_chi"), None),
    "which_is_closer": (lambda s: analysis.which_is_closer(s, analysis.rival(s)), plots.closer),
    "race": (analysis.race, plots.race_times),
    "try_approximations": (lambda s: analysis.try_approximations(s, 6), plots.against_exact),
    "stretches": (lambda s: analysis.stretches(s, "indyk_thaper"), plots.distortion),
    "square_root": (lambda s: analysis.square_root(s.similarity), None),
    "printed_series": (lambda s: analysis.printed_series(s.p, s.q, 100), None),
    "tied_plan": (lambda s: analysis.tied_plan(s, 0.5), plots.plan_masses),
    "transformation_steps": (analysis.transformation_steps, None),
    "plots.histograms": (lambda s: plots.histograms(s.p, s.q), None),
    "plots.spectrum": (plots.spectrum, None),
    "plots.ground_costs": (lambda s: plots.ground_costs(s.ground), None),
}
OF_A_MATRIX: Cases = {
    "distance_matrix": (lambda m: analysis.distance_matrix(m.collection, "emd"), None),
    "neighbours_of": (lambda m: analysis.neighbours_of(m.collection, 0, "emd"), None),
    "cluster_order": (
        lambda m: (m, analysis.cluster_order(m)),
        lambda found: plots.ordered_matrix(*found),
    ),
    "map_of": (lambda m: (m.collection, analysis.map_of(m)), lambda found: plots.item_map(*found)),
    "compare_groups": (analysis.compare_groups, plots.group_boxes),
    "outliers": (analysis.outliers, None),
    "leaderboard": (lambda m: analysis.leaderboard(m.collection, NAMES[3:]), plots.ranking),
    "tune": (lambda m: analysis.tune(m.collection, "quadratic_chi", "m"), plots.tuning_curve),
}
#: By kind of picture histogram.
PICTURE_FIGURES: dict[str, Callable[[Any], object]] = {
    "hue": lambda s: plots.colored_bars(s.p, s.q),
    "lab": plots.swatch_flow,
    "sift": lambda s: plots.stars(s.p, s.q),
    "color_image": plots.image_flow,
}


def run(options: argparse.Namespace) -> None:
    random = np.random.default_rng(0)
    for size in (20, 100, 1000, 10_000):
        compare_tests(*random.poisson([[20], [20.2]], (2, size)))
    for bins in (24, 600):
        compare_slides(*random.poisson(5, (2, bins)))
    matrices = {}
    for size in (80, 1200):
        labels = random.integers(3, size=size)
        items = Collection.of(random.poisson(random.uniform(5, 6, (3, 40))[labels]), labels)
        matrices[size] = analysis.distance_matrix(items, "euclidean")
        compare_collection(matrices[size], labels)
    for shape in ((24,), (12, 12), (900,)):
        scenario = Scenario.of(*random.poisson(5, (2, *shape)))
        time_each(OF_A_PAIR, scenario, f"{' x '.join(map(str, shape))} bins")
    for size, matrix in matrices.items():
        time_each(OF_A_MATRIX, matrix, f"{size:,} items")
    pictures = example_picture("astronaut"), example_picture("coffee")
    for kind, draw in PICTURE_FIGURES.items():
        time_each({"figure": (draw, None)}, KINDS[kind].scenario(*pictures), kind)


def time_each(cases: Cases, subject: Any, size: str) -> None:
    """Each call gets a copy of the subject, with nothing worked out yet."""
    for name, (function, draw) in cases.items():
        try:
            seconds, result = best_time(lambda f=function: f(replace(subject)), 0.15)
        except TooLarge:
            continue
        line = f"{f'{name}, {size}':<52}ours {seconds * 1e3:10.3f} ms"
        if draw:
            line += f"  figure {best_time(partial(draw, result), 0.03)[0] * 1e3:10.3f} ms"
        print(line, flush=True)


def compare(
    case: str, ours: Callable[[], Any], theirs: Callable[[], Any], within: float = 1e-9
) -> None:
    (our_time, our_values), (their_time, their_values) = best_time(ours), best_time(theirs)
    np.testing.assert_allclose(our_values, their_values, rtol=0, atol=within, err_msg=case)
    report(case, our_time, their_time, 2)


def compare_tests(first: np.ndarray, second: np.ndarray) -> None:
    def ours() -> float:
        scenario = Scenario(*bin_samples({"P": first, "Q": second}).histograms)
        return analysis.noise_test(scenario, ["emd"], draws=DRAWS)["emd"].p_value

    def theirs() -> float:
        options = {"n_resamples": DRAWS, "alternative": "greater", "rng": 0}
        return stats.permutation_test((first, second), stats.wasserstein_distance, **options).pvalue

    # Two p-values from different draws agree only to within their random error.
    compare(f"p-value of EMD, {first.size:,} samples each (SciPy)", ours, theirs, 0.08)


def compare_slides(p: np.ndarray, q: np.ndarray) -> None:
    shifts, x = analysis.slide(Scenario.of(p, q), []).x, np.arange(p.size)
    compare(
        f"slide, {p.size:,} bins (a loop over SciPy's EMD)",
        lambda: analysis.slide(Scenario.of(p, q), ["emd_hat"])["emd_hat"],
        lambda: [stats.wasserstein_distance(x, x + shift, p, q) for shift in shifts],
    )


def compare_collection(matrix: Any, labels: np.ndarray) -> None:
    values, size = matrix.values, f"{len(labels):,} items"
    others = ~np.eye(len(labels), dtype=bool)
    compare(
        f"retrieval_scores, {size} (scikit-learn)",
        lambda: analysis.retrieval_scores(matrix).precisions.mean(),
        lambda: np.mean(
            [
                average_precision_score(labels[rest] == label, -row[rest])
                for label, row, rest in zip(labels, values, others, strict=True)
            ]
        ),
        1e-5,  # they count distances that differ only by rounding as different
    )
    compare(
        f"map_of, {size} (ClassicalMDS)",
        lambda: pdist(analysis.map_of(replace(matrix)).points[:50]),
        lambda: pdist(ClassicalMDS(metric="precomputed").fit_transform(values)[:50]),
        1e-6,
    )
    compare(
        f"compare_groups, {size} (permutation_test)",
        lambda: analysis.compare_groups(replace(matrix), shuffles=DRAWS).separation,
        lambda: anosim(values, labels),
        1e-6,
    )
    names = matrix.collection.names
    (our_time, ours), (their_time, theirs) = (
        best_time(write) for write in (matrix.csv, pd.DataFrame(values, names, names).to_csv)
    )
    np.testing.assert_allclose(*(pd.read_csv(io.StringIO(text)) for text in (ours, theirs)))
    report(f"matrix as CSV, {size} (pandas)", our_time, their_time, 2)


def anosim(distances: np.ndarray, labels: np.ndarray) -> float:
    """Clarke's R under SciPy's shuffles."""
    upper = np.triu(np.ones(distances.shape, dtype=bool), 1)
    ranks = stats.rankdata(distances[upper])

    def separation(shuffled: np.ndarray) -> float:
        within = (shuffled[:, None] == shuffled)[upper]
        inside, count = ranks @ within, np.count_nonzero(within)
        gap = (ranks.sum() - inside) / (ranks.size - count) - inside / count
        return float(2 * gap / ranks.size)

    options = {"permutation_type": "pairings", "n_resamples": DRAWS, "rng": 0}
    return float(stats.permutation_test((labels,), separation, **options).statistic)
