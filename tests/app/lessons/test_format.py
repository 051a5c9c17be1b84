"""Reading lessons: the built-in ones, a lecturer's own, and mistakes in those."""

import os
import re
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import pytest

from explorer.app.lessons.controls import CONTROLS, SETTINGS
from explorer.app.lessons.figures import FIGURES
from explorer.app.lessons.lesson import Lesson
from explorer.app.lessons.library import BUILT_IN, FOLDER_VARIABLE, library
from explorer.app.lessons.live import Bench
from explorer.app.lessons.numbers import NUMBERS, number
from explorer.app.lessons.scene import Scene
from explorer.app.lessons.setup import Setup
from explorer.app.workspace import Workspace
from explorer.data import Scenario, saving
from explorer.data.settings import ADJUSTABLE

MANUAL = (Path(__file__).parents[3] / "docs" / "teaching.md").read_text("utf-8")
EXAMPLE = re.search(r"````markdown\n(.*?)````", MANUAL, re.DOTALL)[1]
SECTIONS = [each for path in sorted(BUILT_IN.glob("*.md")) for each in Lesson.read(path).sections]
PAIR = "p = [1, 2]\nq = [2, 1]\n"
every_section = pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.title)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    return tmp_path


def section_with(folder, toml, text=""):
    path = folder / "own.md"
    path.write_text(f"# Own\n## First\n{text}\n```toml\n{toml}\n```\n", "utf-8")
    return Lesson.read(path).sections[0]


def view(scene):
    figures = [FIGURES[name](scene, 300).to_json() for name in scene.setup.figures]
    return figures, [repr(number(scene, name).value) for name in scene.setup.show]


@every_section
def test_a_section_is_one_screen_with_a_question_and_something_to_change(section):
    (text, question, answer), scene = section.parts, section.scene
    assert question and answer and "{{" not in text + question + answer
    assert "undefined" not in text + question + answer
    assert len(re.sub(r"\$\$.*?\$\$", "", text, flags=re.DOTALL).split()) <= 105
    assert scene.setup.draw <= 1 <= len(scene.controls) + scene.setup.draw <= 2
    for name in scene.setup.figures:
        go.Figure(FIGURES[name](scene, 300).to_dict())  # Plotly's own validation
    assert saving.from_token(saving.to_token(scene.scenario)).p.shape == scene.scenario.p.shape


@every_section
def test_each_control_has_a_visible_effect_and_works_at_its_ends(section):
    scene = section.scene
    for name, control in scene.controls.items():
        values = control.span[:2] if control.span else control.options or (False, True)
        if control.span:
            assert control.nearest(scene[name]) == scene[name]
        first, *others = (
            view(scene.at(**{name: value}))
            for value in (("#000000", "#ffffff") if control.is_color else values)
        )
        assert any(other != first for other in others), name


def test_the_manuals_example_as_notepad_saves_it(folder):
    (folder / "12-marks.md").write_bytes(EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    found = library()
    assert not found.faults and list(found.lessons)[-1] == "marks"
    text, question, answer = found.lessons["marks"].sections[0].parts
    assert text.endswith("so EMD is 1.") and "three marks" in question
    assert answer == "EMD would be 3."


def test_the_manual_lists_all_that_a_lesson_can_name():
    names = {*Setup.__struct_fields__, *FIGURES, *NUMBERS, *CONTROLS.keys() - ADJUSTABLE.keys()}
    assert not {name for name in names if f"`{name}`" not in MANUAL}
    assert ADJUSTABLE.keys() <= SETTINGS.keys()


def test_own_lessons_replace_and_reload_and_a_broken_one_spoils_no_other(folder):
    own = folder / "01-metrics.md"
    own.write_text("# Mine\n## Only text\nHello\n```python\n# no title\n## no section\n```\n")
    (folder / "notes.md").write_text("No heading")
    (folder / "old.md").write_bytes("# Café\n## A".encode("cp1252"))
    found = library()
    (section,) = found.lessons["metrics"].sections
    assert section.scene is None and "## no section" in section.parts[0]
    assert list(found.lessons)[:2] == ["metrics", "families"]
    assert [fault.split(":")[0] for fault in found.faults] == ["notes.md", "old.md"]
    own.write_text("# Edited\n## A\n")
    os.utime(own, (0, 0))
    assert library().lessons["metrics"].title == "Edited"


def test_a_missing_folder_is_reported(monkeypatch, tmp_path):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "nowhere"))
    assert "metrics" in library().lessons and FOLDER_VARIABLE in library().faults[0]


def test_a_scenario_saved_from_compare(folder):
    saved = Scenario.of([1, 0, 0], [0, 0, 1], cutoff="threshold", threshold=1.5)
    (folder / "saved.json").write_bytes(saving.to_json(saved))
    assert section_with(folder, 'file = "saved.json"', "Cost {{emd}}").parts[0] == "Cost 1.5"


def test_a_number_that_starts_a_line_is_no_list_item(folder):
    assert not section_with(folder, PAIR, "{{p_total}}. So").parts[0][0].isdigit()


@pytest.mark.parametrize(
    ("toml", "text", "message"),
    [
        ("p = [1, 2", "", "toml block is wrong"),
        (PAIR + "figure = 'flow'", "", "unknown field `figure`"),
        (PAIR + "figures = ['flo']", "", "no figure called 'flo'"),
        (PAIR + "show = ['emdd']", "", "called 'emdd'"),
        (PAIR + "controls.speed = {}", "", "no control called 'speed'"),
        (PAIR + "controls.distance.options = ['l7']", "", "no distance called 'l7'"),
        (PAIR + "controls.m.span = [1, 0, 0.1]", "", "span"),
        (PAIR + "controls.morph = {}", "", "needs a third histogram"),
        (PAIR + "controls.color_p = {}", "", "needs at least 1 colors"),
        (PAIR + "controls.shift = {}\ndraw = true", "", "draw cannot go with shift"),
        (PAIR + "settings.cutoff = 'treshold'", "", "cutoff must be one of"),
        (PAIR + "settings.treshold = 2", "", "no parameter called 'treshold'"),
        (PAIR + "settings.shift = 'two'", "", "must be a number"),
        (PAIR + "settings.unit_mass = 'false'", "", "true or false"),
        (PAIR + "settings.m = 2", "", "m must be"),
        (PAIR + "preset = 'outlier'", "", "just one of"),
        (PAIR + "k = [1, 2, 3]", "", "k has 3 bins"),
        ("p = [1, 2]", "", "both p and q"),
        ("p = [1, -2]\nq = [1, 2]", "", "bin 1"),
        ("p = { spikes = { 40 = 1 } }\nq = {}", "", "no bin 40"),
        ("file = 'absent.json'", "", "absent.json"),
        ("colors = ['#ff0000']", "", "at least 2"),
        (PAIR, "{{emd | 3}}", "name = value"),
        (PAIR, "{{detour}}", "needs a third histogram"),
        (PAIR, "### Predict\nWhat?", "go together"),
    ],
)
def test_a_mistake_gets_a_message(folder, toml, text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        section = section_with(folder, toml, text)
        assert section.scene and section.parts


@pytest.mark.parametrize(
    "toml",
    [
        "p = [0, 0, 0]\nq = [0, 0, 0]",
        "p = [1]\nq = [2]\nk = [0]\nsettings.unit_mass = false",
        "p = [[1, 0], [0, 2]]\nq = [[0, 0], [3, 0]]",
        "colors = ['#000000', '#ffffff']",
    ],
)
def test_any_figure_or_number_on_any_histograms_gives_a_result_or_a_message(toml):
    scene, results = Scene.starting(Setup.parse(toml), Path()), 0
    tries = [lambda f=f: f(scene, 300) for f in FIGURES.values()]
    for attempt in tries + [lambda name=name: number(scene, name) for name in NUMBERS]:
        try:
            results += attempt() is not None
        except ValueError as error:
            assert str(error).endswith("."), error
    assert results


def test_a_typed_value_stays_within_the_slider_and_an_emptied_box_starts_again(folder):
    start = section_with(folder, PAIR + "controls.bins = {}\nsettings.bins = 4").scene
    bench = Bench(start, Workspace(start.drawing))
    for typed, bins in ((1e12, 64), (-3, 1), (7.4, 7), (None, 4)):
        bench.set("bins", typed)
        assert bench.scene.scenario.p.size == bins
    assert np.array_equal(start.drawing.p.masses, [1, 2])
