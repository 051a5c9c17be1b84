import os
import signal
import sys
from unittest import mock

import joblib
import numpy as np
import pytest
from scipy.spatial.distance import cdist

from explorer.cli import main
from explorer.metrics import nearest, pairwise

distributed = pytest.importorskip("distributed")
X = np.random.default_rng(0).random((1500, 8))


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        # New workers import __main__, where Streamlit's tests leave a script of their own.
        mock.patch.object(sys.modules["__main__"], "__file__", None, create=True),
        distributed.LocalCluster(n_workers=2, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_the_same_calls_run_on_a_cluster(client):
    grids = X[:40].reshape(-1, 2, 4)
    with joblib.parallel_config(backend="dask"), distributed.get_task_stream(client) as stream:
        matrix = pairwise(X[:600], None, "canberra")
        indices, _ = nearest(grids, None, "emd", k=2)
    assert stream.data
    np.testing.assert_allclose(matrix, cdist(X[:600], X[:600], "canberra"))
    assert np.array_equal(indices, nearest(grids, None, "emd", k=2)[0])


def test_the_command_takes_a_scheduler(client, tmp_path):
    np.save(tmp_path / "rows.npy", X[:300])
    arguments = [
        str(tmp_path / "rows.npy"),
        "--distance",
        "euclidean",
        "--raw",
        "--in",
        "rows",
        "--as",
        "counts",
    ]
    output = ["--output", str(tmp_path / "out.npy"), "--scheduler", client.scheduler.address]
    with distributed.get_task_stream(client) as stream:
        assert main(["pairwise", *arguments, *output]) == 0
    assert stream.data
    np.testing.assert_allclose(np.load(tmp_path / "out.npy"), cdist(X[:300], X[:300]))


def test_a_worker_killed_midway_costs_nothing(client):
    victim = next(iter(client.run(os.getpid).values()))

    def kill(done, total):
        if done == 3:
            os.kill(victim, signal.SIGKILL)

    with joblib.parallel_config(backend="dask"):
        matrix = pairwise(X, X, "city_block", progress=kill)
    np.testing.assert_allclose(matrix, cdist(X, X, "cityblock"))
    assert victim not in client.run(os.getpid, on_error="ignore").values()
