"""Loading POT's solvers alone must not show to a program that imports POT itself."""

import subprocess
import sys

import pytest

OURS = """
from concurrent.futures import ThreadPoolExecutor
from explorer import metrics
with ThreadPoolExecutor(4) as pool:
    works = list(pool.map(metrics.emd, [[[1, 0], [0, 0]]] * 4, [[[0, 1], [0, 0]]] * 4))
assert works == [1] * 4
"""
NO_TRACE = """
assert not [name for name in sys.modules if name.split(".")[0] in ("ot", "sklearn", "numba")]
"""
THEIRS = """
import pickle, numpy as np, ot
wrap = ot.lp.emd_wrap
assert wrap is sys.modules["ot.lp.emd_wrap"] and wrap.__name__ == wrap.__spec__.name
assert pickle.loads(pickle.dumps(wrap.emd_c)) is wrap.emd_c
assert ot.emd2([1.0, 0], [0, 1.0], np.array([[0, 3.0], [3, 0]])) == 3
assert ot.emd2_1d([0.0], [2.0]) == wrap.dist(np.zeros((1, 1)), np.full((1, 1), 2.0)).item() == 4
"""


@pytest.mark.parametrize(
    "steps", [(OURS, NO_TRACE, THEIRS, OURS), (THEIRS, OURS, THEIRS)], ids=["after", "before"]
)
def test_a_program_may_import_pot_too(steps):
    script = "import sys" + "".join(steps)
    subprocess.run([sys.executable, "-W", "error::ImportWarning", "-c", script], check=True)
