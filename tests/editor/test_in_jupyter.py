from explorer.data import Axis, Histogram, Scenario
from explorer.editor import draw
from tests.scenarios import HOSTILE


def stroke(editor, revision, **edits):
    message = {"id": "m1", "revision": revision, "stroke": 0.5, "p": {}, "q": {}} | edits
    editor._receive(editor, message, [])


def test_a_stroke_changes_the_scenario_and_keeps_the_revision():
    editor = draw(Scenario.of([1, 0], [0, 1]))
    revision, seen = editor._shown["revision"], []
    editor.follow(lambda scenario: seen.append(scenario.p.masses.tolist()))
    stroke(editor, revision, p={"1": 3})
    assert seen == [[1, 0], [1, 3]]
    assert (editor._shown["revision"], editor._shown["acknowledged"]) == (revision, "m1")


def test_a_stroke_on_an_earlier_scenario_is_answered_but_dropped():
    editor = draw(Scenario.of([1, 0], [0, 1]))
    revision = editor._shown["revision"]
    editor.scenario = Scenario.of([5, 5, 5], [1, 2, 3])
    stroke(editor, revision, p={"1": 3})
    assert (editor._shown["p"], editor._shown["acknowledged"]) == ([5, 5, 5], "m1")


def test_labels_stay_text_in_the_table():
    p = Histogram([1, 1], "categories", (Axis([0, 1], labels=("a", HOSTILE)),))
    rows = draw(Scenario(p, p.with_masses([1, 0])))._shown["rows"]
    assert "&lt;b&gt;x" in rows
    assert "<b>" not in rows
