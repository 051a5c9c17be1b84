"""Each page from a click in the menu, and each command from start to end."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.timing import best_time
from explorer.app.navigation import TITLES
from tests.servers import APP, chromium, serving


def run(options):
    commands()
    with serving() as (address, _), chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        page.wait_for_timeout(6000)
        titles = [*TITLES[1:], TITLES[0]]
        first, again = ([visit(page, title) for title in titles] for _ in range(2))
        for title, cold, warm in zip(titles, first, again, strict=True):
            print(f"{title + ' page':<44}first {cold:5.2f} s, again {warm:5.2f} s")


def visit(page, title):
    """Seconds until the page's first figure is drawn, or its list of lessons is shown."""
    page.locator("[data-drawn]").evaluate_all("all => all.map(e => delete e.dataset.drawn)")
    start = time.perf_counter()
    page.get_by_role("link", name=title, exact=True).click()
    page.locator(
        "text=One idea a screen" if title == "Lessons" else "[data-drawn]"
    ).first.wait_for()
    seconds = time.perf_counter() - start
    page.wait_for_timeout(2500)
    return seconds


def commands():
    random = np.random.default_rng(0)
    cases = {
        "compare, 256 bins": ((256, 1), ["compare", "a.csv", "b.csv", "--as", "counts"]),
        "compare, a million bins": ((10**6, 1), ["compare", "a.csv", "b.csv", "--as", "counts"]),
        "compare, 32 x 32": ((32, 32), ["compare", "a.csv", "b.csv"]),
        "compare, 256 x 256, threshold 3": (
            (256, 256),
            ["compare", "a.csv", "b.csv", "--threshold=3"],
        ),
        "pairwise, EMD, 1,300 x 100": (
            (1300, 100),
            ["pairwise", "a.csv", "--distance=emd", "--in=rows"],
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, (shape, arguments) in cases.items():
            for file in ("a.csv", "b.csv"):
                np.savetxt(Path(folder, file), random.poisson(20, shape), "%d", ",")
            command = [sys.executable, *APP[:2], *arguments]
            call = partial(subprocess.run, command, cwd=folder, capture_output=True, check=True)
            print(f"{name:<44}{best_time(call, 4)[0]:5.2f} s", flush=True)
