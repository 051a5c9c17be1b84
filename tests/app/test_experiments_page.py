import pytest
from streamlit.testing.v1 import AppTest

from explorer.app import jobs
from explorer.app.workspace import Workspace
from explorer.data import Scenario
from tests.scenarios import SCENARIOS

CASES = {name: SCENARIOS[name] for name in ("one_bin", "zeros", "categories")} | {
    "empty_q": Scenario.of([[1, 2, 3]], [[0, 0, 0]]),
    "nothing_chosen": Scenario.of([1, 2], [2, 1], distances=[]),
}
SCRIPT = "from explorer.app.pages.experiments import show; show()"


@pytest.mark.parametrize("scenario", CASES.values(), ids=CASES)
def test_every_tab_shows_a_result_or_a_reason(scenario, monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 60)
    app = AppTest.from_string(SCRIPT, default_timeout=60)
    app.session_state.workspace = Workspace(scenario)
    app.session_state.draws = 9
    app.run()
    for title in [tab.label for tab in app.tabs]:
        app.session_state.experiments = title
        assert not app.run().exception
        (shown,) = [tab for tab in app.tabs if tab.children]
        assert shown.label == title


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 60)

    def run(scenario, script=SCRIPT, **state):
        app = AppTest.from_string(script, default_timeout=60)
        for key, value in (state | {"workspace": Workspace(scenario)}).items():
            app.session_state[key] = value
        assert not app.run().exception
        return app

    return run


def test_undo_takes_back_both_halves_of_each_swap(opened):
    app = opened(Scenario.of([4, 0, 0, 0, 0], [0, 4, 0, 0, 0]), experiments="Which is closer?")
    state, seen = app.session_state, []

    def q_and_r():
        return state.workspace.scenario.q.masses.tolist(), state.third.masses.tolist()

    def press(label):
        state.experiments = "Which is closer?"
        next(button for button in app.button if button.label == label).click().run()

    for _ in range(2):
        seen.append(q_and_r())
        press("Swap Q and R")
        assert q_and_r() == seen[-1][::-1] != seen[-1]
    for before in reversed(seen):
        press("Undo")
        assert q_and_r() == before


def test_the_penalty_is_said_to_have_no_effect_on_equal_totals(opened):
    assert "Unequal mass" in opened(Scenario.of([1, 2], [2, 1]), swept="penalty").info[0].value
    assert not opened(Scenario.of([1, 2], [2, 5]), swept="penalty").info


@pytest.mark.parametrize(
    ("page", "tab"),
    [
        ("experiments", "Sweep a parameter"),
        ("experiments", "Slide Q"),
        ("solvers", "Race the exact methods"),
        ("solvers", "Approximations"),
    ],
)
def test_an_empty_q_gets_a_note(opened, page, tab):
    app = opened(Scenario.of([1, 2], [0, 0]), SCRIPT.replace("experiments", page), **{page: tab})
    assert "Q" in app.info[0].value and not app.error
