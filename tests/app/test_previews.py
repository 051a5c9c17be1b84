from explorer.app.previews import Previews
from explorer.data import Scenario


def recorded():
    return Previews(
        Scenario.of([1, 0, 0, 0], [0, 0, 0, 1], cutoff="threshold"),
        edits={"slider": lambda scenario, sent: scenario.changed(threshold=sent["value"])},
        results={
            "work": lambda s: {"value": s.plan.work},
            "cap": lambda s: {"value": s.ground.cap},
        },
        is_complete=True,
    )


def test_a_preview_answers_and_changes_nothing():
    previews = recorded()
    assert previews.after("slider", {"value": 2}, skip=["cap"]) == {"work": {"value": 2}}
    assert previews.scenario.plan.work == 3


def test_what_a_preview_cannot_answer_is_left_to_a_rerun():
    previews = recorded()
    assert previews.after("slider", {"value": -1}, []) == {}
    assert previews.after("another", {"value": 2}, []) == {}
    previews.is_complete = False
    assert previews.after("slider", {"value": 2}, []) == {}
