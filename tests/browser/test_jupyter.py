"""The editor, drawn on in a real JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.driving import drag, expect_shown

CELLS = [
    "from explorer import plots\n"
    "from explorer.data import Scenario\n"
    "from explorer.editor import draw\n"
    "editor = draw(Scenario.of([9, 0, 0, 0], [9, 0, 0, 0], distances=['emd']), height=200)\n"
    "editor",
    "editor.follow(lambda drawn: plots.cumulative(drawn, height=200))",
]


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook, in a JupyterLab that shares no settings with the user's own."""
    cells = list(map(nbformat.v4.new_code_cell, CELLS))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "a.ipynb")
    own = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    token = secrets.token_hex()
    process = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=tmp_path,
        env=os.environ | own | {"JUPYTER_TOKEN": token},
    )
    try:
        for _ in range(600):
            if list(tmp_path.glob("RUNTIME/jpserver-*-open.html")):
                break
            assert process.poll() is None, "JupyterLab stopped"
            time.sleep(0.1)
        (started,) = tmp_path.glob("RUNTIME/jpserver-*.json")
        yield f"{json.loads(started.read_text())['url']}lab/tree/a.ipynb?token={token}"
    finally:
        process.terminate()
        process.wait()


def test_results_follow_a_drawing_in_jupyterlab(browser, lab):
    with browser.new_context(viewport={"width": 1400, "height": 1000}) as context:
        page = context.new_page()
        page.goto(lab)
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=60_000)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        cells = page.locator(".jp-Notebook")
        expect(cells.get_by_text("The area between the curves is 0")).to_be_visible(timeout=60_000)

        drag(page, "q", (0.99, 0.3))
        drag(page, "q", (0.6, 0.99), (0.1, 0.99), steps=5)
        expect_shown(page, "emd", 3)
        expect(cells.get_by_text("The area between the curves is 3")).to_be_visible()

        page.keyboard.press("ArrowUp")  # reaches the editor, not the notebook
        expect(page.locator("[data-distance=emd]")).not_to_have_text("3.000")
