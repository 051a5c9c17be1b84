"""Input past a limit is refused by name, inside a cap on memory and on processor time."""

import subprocess
import sys

import pytest

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

import io, zipfile
import numpy as np
from PIL import Image
from explorer import analysis, data, metrics
from explorer.data import pictures, saving
from explorer.metrics import Ground

def swelling_archive():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("a.npy", "w") as member:
            for _ in range(513):
                member.write(bytes(2**20))
    return packed.getvalue()

def huge_picture():
    Image.new("1", (9000, 9000)).save(packed := io.BytesIO(), "PNG")
    return packed.getvalue()

noise = np.random.default_rng(0).random((2, 512, 512))
for attempt in (
    lambda: Ground.grid((10**5, 10**5)),
    lambda: Ground.line(10**6).matrix(),
    lambda: Ground.grid((2000, 2000)).threshold(50).similarity(),
    lambda: metrics.emd(*noise),
    lambda: metrics.pairwise(np.ones((10**5, 2)), None, "euclidean"),
    lambda: data.read(swelling_archive()),
    lambda: pictures.read_picture(huge_picture()),
    lambda: saving.from_token("A" * 10**6),
):
    try:
        attempt()
    except ValueError as refusal:
        print(refusal)

table = analysis.compare(*noise, distances=["emd", "quadratic_chi", "hellinger"])
assert table["value"].isna().tolist() == [True, True, False], table
assert all("limit" in note for note in table["note"][:2]), table
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_refusals_name_their_limit_and_leave_the_other_distances():
    finished = subprocess.run([sys.executable, "-c", CAPPED], capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    refusals = finished.stdout.splitlines()
    assert len(refusals) == 8
    assert all("limit of" in refusal for refusal in refusals), refusals
