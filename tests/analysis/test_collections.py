import itertools

import numpy as np
import plotly.graph_objects as go
import pytest
from scipy import stats
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import average_precision_score

from explorer.analysis import measure
from explorer.analysis.all_pairs import distance_matrix, neighbours_of
from explorer.analysis.arrangement import cluster_order, map_of
from explorer.analysis.groups import compare_groups, outliers
from explorer.analysis.retrieval import leaderboard, retrieval_scores
from explorer.analysis.tuning import tune
from explorer.data.collection import Collection
from explorer.data.collection_examples import example_collection
from explorer.plots.collection import item_map, ordered_matrix
from explorer.plots.scores import group_boxes, ranking, tuning_curve


def counted(seed=0, size=30, **settings):
    rng = np.random.default_rng(seed)
    return Collection.of(rng.integers(0, 3, (size, 4)), rng.integers(0, 3, size), **settings)


@pytest.mark.parametrize("unit_mass", [True, False])
def test_the_matrix_shows_what_compare_would(unit_mass):
    names = ["emd", "emd_hat", "quadratic_chi", "mahalanobis", "euclidean", "kullback_leibler"]
    masses = [[1, 2, 3, 0], [4, 0, 1, 1], [0, 0, 0, 0], [2, 2, 9, 1]]
    settings = {"cutoff": "threshold", "threshold": 2, "m": 0.8, "distances": names}
    collection = Collection.of(masses, unit_mass=unit_mass, **settings)
    for name in names:
        pairs = itertools.product(range(4), repeat=2)
        expected = [measure(collection.scenario(*pair), [name])[0].value for pair in pairs]
        np.testing.assert_allclose(distance_matrix(collection, name).values.flat, expected, 1e-9)


def test_an_empty_item_is_named_and_costs_only_itself():
    collection = Collection.of([[1, 0], [0, 0], [1, 1], [0, 1]], "aabb", ["w", "void", "y", "z"])
    matrix = distance_matrix(collection, "hellinger")
    assert "void (P)" in matrix.notes[0]
    assert map_of(matrix).items.tolist() == [0, 2, 3]
    assert cluster_order(matrix)[-1] == 1
    assert list(neighbours_of(collection, 0, "hellinger").items) == [2, 3]
    assert "all zeros" in neighbours_of(collection, 1, "euclidean").note


def test_scores_with_ties_equal_scikit_learns():
    collection = counted(unit_mass=False)
    matrix, labels = distance_matrix(collection, "city_block"), np.array(collection.labels)
    scores = retrieval_scores(matrix)
    for place, query in enumerate(np.concatenate(list(collection.groups.values()))):
        same, row = (
            np.delete(labels == labels[query], query),
            np.delete(matrix.values[query], query),
        )
        assert scores.precisions[place] == pytest.approx(average_precision_score(same, -row))
        assert scores.hits[place] == pytest.approx(same[row == row.min()].mean())


def test_the_leaderboard_keeps_the_rest_and_turns_similarities_round():
    collection = Collection.of(np.random.default_rng(1).random((20, 2, 2)), "ab" * 10)
    table = leaderboard(collection, ["cha_srihari", "cosine", "cosine_similarity"])
    assert table.index[-1] == "cha_srihari"
    assert "one order" in table.loc["cha_srihari", "note"]
    cosine = table.loc["cosine"]
    assert cosine["map"] == table.loc["cosine_similarity", "map"]
    wilson = stats.binomtest(round(20 * cosine["accuracy"]), 20).proportion_ci(method="wilson")
    assert (cosine["accuracy_low"], cosine["accuracy_high"]) == pytest.approx(wilson, abs=1e-6)
    go.Figure(ranking(table).to_dict())


@pytest.mark.parametrize("size", [12, 250])
def test_the_map_recovers_points_of_a_plane(size):
    points = np.random.default_rng(2).random((size, 2))
    placed = map_of(distance_matrix(Collection.of(points, unit_mass=False), "euclidean"))
    np.testing.assert_allclose(pdist(placed.points), pdist(points), atol=1e-7)
    assert placed.fit == pytest.approx(1)


def test_the_permutation_test_agrees_with_every_relabelling():
    masses = np.random.default_rng(3).random((8, 3)) + 0.3 * (np.arange(8) < 4)[:, None]
    ranks = stats.rankdata(pdist(masses))

    def separation(first):
        within = pdist(np.isin(range(8), first)[:, None]) == 0
        return (ranks[~within].mean() - ranks[within].mean()) / 14

    every = np.array([separation(first) for first in itertools.combinations(range(8), 4)])
    matrix = distance_matrix(Collection.of(masses, "aaaabbbb", unit_mass=False), "euclidean")
    result = compare_groups(matrix, shuffles=9999)
    assert result.separation == pytest.approx(every[0])
    assert result.p_value == pytest.approx(np.mean(every >= every[0] - 1e-12), abs=0.02)
    between = squareform(pdist(masses))[:4, 4:]
    assert result.boxes[-1][2:4] == (16, pytest.approx(between.min()))


def test_meaningless_labels_are_rarely_significant():
    masses = (np.random.default_rng(seed).random((30, 4)) for seed in range(60))
    matrices = (distance_matrix(Collection.of(m, [*range(15)] * 2), "cosine") for m in masses)
    assert sum(compare_groups(m, shuffles=99).p_value <= 0.05 for m in matrices) <= 8


def test_the_study_finds_what_was_put_in_it():
    study = example_collection("scanners")
    matrix = distance_matrix(study, "emd")
    assert compare_groups(matrix, ["Scanner A", "Scanner B"]).p_value > 0.05
    assert compare_groups(matrix, ["Scanner A", "Scanner C"]).p_value == 0.001
    assert study.names[outliers(matrix)[0].item] == "C07"


def test_tuning_finds_the_threshold_that_ignores_a_stray_peak():
    rng, masses = np.random.default_rng(4), np.zeros((24, 40))
    masses[range(24), np.repeat([0, 2], 12)] = 3
    masses[range(24), rng.integers(5, 40, 24)] = 1
    collection = Collection.of(masses, np.repeat(["a", "b"], 12))
    tuning = tune(collection, "emd", "threshold", [2, 39])
    assert (tuning.best, tuning.score) == (2, 1)
    assert tuning.before == tuning.held_out[1, 0] < 0.9
    assert collection.changed(**tuning.changes).setting.ground.largest == 2
    go.Figure(tuning_curve(tuning).to_dict())
    with pytest.raises(ValueError, match="has threshold to tune, not m"):
        tune(collection, "emd", "m")


@pytest.mark.parametrize("name", ["kullback_leibler", "cosine_similarity", "euclidean"])
@pytest.mark.parametrize("masses", [counted().masses[:10], np.ones((10, 1)), np.eye(10)])
def test_figures_are_valid_for_infinite_equal_and_disjoint_items(name, masses):
    collection = Collection.of(masses, ["<a>", "b"] * 5)
    matrix = distance_matrix(collection, name)
    assert isinstance(outliers(matrix), list)
    for figure in (
        ordered_matrix(matrix, cluster_order(matrix)),
        item_map(collection, map_of(matrix), (0, 1)),
        group_boxes(compare_groups(matrix, shuffles=9)),
    ):
        assert "<a>" not in str(go.Figure(figure.to_dict()).to_dict())
