"""The code in the README and the docs runs, and their links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def code_of(page, language):
    return "\n".join(
        re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    )


def run(code, folder):
    script = [sys.executable, "-X", "utf8", "-c", code]
    finished = subprocess.run(script, cwd=folder, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if code_of(page, "python")])
def test_the_code_runs(name, tmp_path):
    run(code_of(PAGES[name], "python"), tmp_path)


def test_one_record_adds_a_distance(tmp_path):
    imports = (
        "from explorer.metrics.families.minkowski import Axiom, Family, Recipe, bin_to_bin, np"
    )
    checks = """
from explorer import analysis, metrics
assert cubic([2, 0], [0, 1]) == analysis.compare([2, 0], [0, 1]).loc["cubic", "value"] == 9
assert metrics.pairwise([[2, 0], [0, 1]], None, "cubic").tolist() == [[0, 9], [9, 0]]
"""
    run("\n".join([imports, code_of(PAGES["architecture.md"], "py"), checks]), tmp_path)


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([\w./-]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
