from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from explorer import metrics
from explorer.data.presets import PRESETS
from tests.students import Student


def test_thirty_students_each_see_their_own_numbers(server):
    def work(seed):
        random, student = np.random.default_rng(seed), Student(server, PRESETS["outlier"].scenario)
        for edit in (student.drag, student.drag, student.draw) * 2:
            edit(int(random.integers(32)), random.uniform(1, 12))
            own = student.scenario
            assert student.reads("emd") == pytest.approx(metrics.emd(own.p, own.q, own.ground))
        student.leave()
        return student.reads("emd")

    with ThreadPoolExecutor(30) as pool:
        assert len(set(pool.map(work, range(30)))) == 30
