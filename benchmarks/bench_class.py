"""Thirty simulated students drawing on one server."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil

from explorer.data import Scenario
from explorer.data.presets import PRESETS, bump
from tests.servers import serving
from tests.students import Student

STUDENTS = 30
SECONDS_A_ROUND = 10
# What the browser sends: previews while the hand moves, and a rerun when it pauses.
CLICK = [Student.drag, Student.draw]
STROKE = [Student.drag] * 10 + [Student.draw]


def run(options):
    with serving() as (address, process), ThreadPoolExecutor(STUDENTS + 1) as pool:
        presets = [preset.scenario for preset in PRESETS.values()]
        students = [Student(address, presets[index % len(presets)]) for index in range(STUDENTS)]

        def one_round(label, pause, edits):
            seconds = np.concatenate([*pool.map(lambda s: keep_at(s, pause, edits), students)])
            typical, slow, worst = np.percentile(seconds * 1000, [50, 95, 100])
            megabytes = psutil.Process(process.pid).memory_info().rss >> 20
            print(
                f"{label:<34}{seconds.size:5} edits  median {typical:4.0f} ms  95% {slow:5.0f} ms  "
                f"worst {worst:5.0f} ms  server {megabytes} MB",
                flush=True,
            )

        one_round("An edit a second each", 1.0, CLICK)
        heavy = pool.submit(keep_at, Student(address, heavy_scenario()), 0, [Student.draw])
        one_round("The same beside 128 x 128 solves", 1.0, CLICK)
        print(f"{'':<34}those took {np.median(heavy.result()):.1f} s each")
        for number in range(1, 7):
            one_round(f"All dragging at once, round {number}", 0, STROKE)


def keep_at(student, pause, edits):
    """The seconds until each edit first showed. A rerun after previews shows nothing new."""
    random, seconds = np.random.default_rng(id(student)), []
    end = time.monotonic() + SECONDS_A_ROUND
    while time.monotonic() < end:
        time.sleep(random.uniform(0, 2 * pause))
        taken = [edit(student, int(random.integers(16)), random.uniform(1, 12)) for edit in edits]
        seconds += taken[:-1] or taken
    return seconds


def heavy_scenario():
    p, q = (np.outer(bump(a, 25, bins=128), bump(b, 18, bins=128)) for a, b in ((50, 40), (70, 85)))
    return Scenario.of(np.rint(p), np.rint(q))
