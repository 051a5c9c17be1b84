import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
FIGURE = "application/vnd.plotly.v1+json"


def run(cells, folder):
    notebook = nbformat.v4.new_notebook(cells=cells)
    resources = {"metadata": {"path": folder}}
    return NotebookClient(notebook, kernel_name="python3", resources=resources).execute().cells


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_cleared_and_runs_with_its_solutions(path, tmp_path):
    cells = nbformat.read(path, as_version=4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    hidden = "\n".join(re.findall(r"<details>.*?</details>", text, re.DOTALL))
    assert hidden
    solutions = re.findall(r"```python\n(.*?)```", hidden, re.DOTALL)
    ran = run([*cells, *map(nbformat.v4.new_code_cell, solutions)], tmp_path)
    outputs = [output for cell in ran for output in cell.get("outputs", [])]
    assert any(FIGURE in output.get("data", {}) for output in outputs)
    assert not [output.text for output in outputs if output.get("name") == "stderr"]


def test_values_display_as_figures(tmp_path):
    start = (
        "from explorer import data, metrics, plots\n"
        "scenario = data.Scenario.of([1, 0] * 500, [0, 1] * 500)"
    )
    values = ["scenario.p", "scenario.ground", "scenario.plan", "scenario"]
    _, *shown = run([nbformat.v4.new_code_cell(code) for code in (start, *values)], tmp_path)
    assert all(FIGURE in cell.outputs[0].data for cell in shown)
    assert 'data-distance="emd"' in shown[-1].outputs[1].data["text/html"]
