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
