"""Exact EMD against POT

POT gets its cost matrix ready-made and no cap on iterations. Our time includes asking for the
ground; grids of up to 32 x 32 bins keep their table of distances from one call to the next.
"""

import multiprocessing
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import geometric_mean

import numpy as np
import ot
from scipy import ndimage

from benchmarks.timing import best_time, report
from explorer.metrics import Ground, emd

GRIDS = {
    "Euclidean, threshold 3": (lambda shape: Ground.grid(shape).threshold(3), 100),
    "L1": (lambda shape: Ground.grid(shape, "l1"), 75),
    "Euclidean": (Ground.grid, 15),
    "squared Euclidean": (lambda shape: Ground.grid(shape, "squared"), 15),
}


def generated(shape, blur):
    """Two random fields of unit mass, as smooth as `blur` bins."""
    noise = np.random.default_rng(0).normal(size=(2, *shape))
    fields = [ndimage.gaussian_filter(each, blur) for each in noise]
    return [(field - field.min()) / (field - field.min()).sum() for field in fields]


def images(folder):
    if folder is None:
        return [generated((64, 64), blur) for blur in (1, 6)]
    pairs = [
        [np.loadtxt(kind / f"data64_100{number}.csv", delimiter=",") for number in (1, 2)]
        for kind in sorted(path for path in folder.iterdir() if path.is_dir())
    ]
    return [[image / image.sum() for image in pair] for pair in pairs]


def side_by_side(p, q, make_ground, theirs=None, budget=0.2):
    """Both times, once the values are seen to agree."""
    if theirs is None:
        theirs = partial(ot.emd2, p.ravel(), q.ravel(), make_ground().matrix(), numItermax=2**62)
    emd(p, q, make_ground())  # loads any compiled loop
    our_time, value = best_time(lambda: emd(p, q, make_ground()), budget)
    their_time, expected = best_time(theirs, budget)
    np.testing.assert_allclose(value, expected, rtol=1e-9)
    return our_time, their_time


def large_grids(pairs):
    for name, (make, target) in GRIDS.items():
        times = [side_by_side(p, q, partial(make, p.shape)) for p, q in pairs]
        ours, theirs = map(geometric_mean, zip(*times, strict=True))
        report(f"64 x 64, {name} (mean of {len(pairs)})", ours, theirs, target)


def small_grids():
    for shape in ((2, 4), (8, 8), (16, 16), (32, 32)):
        for name, (make, _) in GRIDS.items():
            times = side_by_side(*generated(shape, 1), partial(make, shape))
            report(f"{shape[0]} x {shape[1]}, {name}", *times, 1 / 1.5)


def lines_and_circles():
    for bins in (256, 100_000):
        (p, q), places = generated((bins,), 3), np.arange(bins, dtype=np.float64)
        for norm, metric in (("l1", "cityblock"), ("squared", "sqeuclidean")):
            theirs = partial(ot.emd2_1d, places, places, p, q, metric=metric)
            times = side_by_side(p, q, partial(Ground.line, bins, norm), theirs)
            report(f"line of {bins:,}, {norm}, against emd2_1d", *times, 2)
        theirs = partial(ot.wasserstein_circle, places / bins, places / bins, p, q)
        times = side_by_side(p, q, partial(Ground.circle, bins, spacing=1 / bins), theirs)
        report(f"circle of {bins:,}, against wasserstein_circle", *times, 20)


def alone(side, name):
    """Seconds and peak bytes of one solve, for a process that does nothing else."""
    p, q = generated((side, side), 6)
    seconds, _ = best_time(lambda: emd(p, q, GRIDS[name][0](p.shape)), budget=0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak * (1 if sys.platform == "darwin" else 1024)


def peak_memory():
    for side, name in ((256, "Euclidean, threshold 3"), (128, "Euclidean")):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            seconds, peak = pool.submit(alone, side, name).result()
        verdict = f"target 1,000 MB {'met' if peak < 1e9 else 'MISSED'}"
        case = f"{side} x {side}, {name}"
        print(f"{case:<52}{seconds:6.1f} s, peak {peak / 1e6:,.0f} MB  {verdict}")


def run(options):
    peak_memory()  # first, as a new process starts with its parent's peak
    lines_and_circles()
    small_grids()
    large_grids(images(options.dotmark))
