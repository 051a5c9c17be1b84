import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

from explorer.metrics import Ground, nearest, pairwise
from explorer.metrics.batch.job import Job

GROUNDS = [
    Ground.grid((4, 4)),
    Ground.grid((4, 4), "l1", spacing=(1e-9, 3e-9)),
    Ground.grid((4, 4), "squared"),
    Ground.grid((4, 4), cyclic=(1,)),
    Ground.grid((4, 4)).threshold(1.5),
    Ground.points(np.random.default_rng(0).random((16, 3))).saturate(0.3),
    Ground.from_matrix(np.random.default_rng(0).random((16, 16))),
]


def test_ties_go_to_the_lower_index_across_blocks():
    X = np.random.default_rng(0).integers(0, 4, (600, 3))
    matrix = cdist(X, X, "cityblock") + np.diag(np.full(600, np.inf))
    indices, values = nearest(X, None, "city_block", k=20)
    assert np.array_equal(indices, np.argsort(matrix, axis=1, kind="stable")[:, :20])
    assert np.array_equal(values, np.sort(matrix, axis=1)[:, :20])


def test_the_most_similar_is_nearest_and_undefined_is_last():
    Y = sparse.csr_array([[0, 0], [0, 1], [2, 0]])
    indices, values = nearest([[1, 0]], Y, "cosine_similarity", k=3, undefined="nan")
    assert indices.tolist() == [[2, 1, 0]]
    np.testing.assert_equal(values, [[1, 0, np.nan]])


@pytest.mark.parametrize("ground", GROUNDS, ids=repr)
@pytest.mark.parametrize("name", ["emd", "emd_hat"])
def test_bounds_lose_no_neighbour(name, ground):
    rng = np.random.default_rng(1)
    Y = rng.multinomial(50, rng.dirichlet(np.full(16, 0.4), 70))
    Y[7] = Y[0]
    indices, values = nearest(Y[:4], Y, name, k=3, ground=ground)
    matrix = pairwise(Y[:4], Y, name, ground=ground)
    np.testing.assert_allclose(values, np.sort(matrix, axis=1)[:, :3], rtol=1e-12)
    np.testing.assert_allclose(values, np.take_along_axis(matrix, indices, 1), rtol=1e-12)


def test_bounds_spare_most_solves_and_skip_the_query_itself(monkeypatch):
    X, solves, one = np.random.default_rng(2).random((100, 5, 5)), [], Job.one
    monkeypatch.setattr(Job, "one", lambda *given: solves.append(1) or one(*given))
    indices, _ = nearest(X, None, "emd", k=1)
    assert not np.any(indices[:, 0] == np.arange(100))
    assert len(solves) < 100 * 99 / 10


@pytest.mark.parametrize("k", [0, 2, 1.5])
def test_k_must_fit(k):
    with pytest.raises(ValueError, match="k must be a whole number from 1 to the 1 candidates"):
        nearest([[1], [2]], k=k)
