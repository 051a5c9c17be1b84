import numpy as np

from explorer.data import Scenario
from explorer.editor.messages import describe, with_edits


def test_a_stroke_leaves_other_bins_exactly_as_loaded():
    masses = np.random.default_rng(0).random(5)
    drawn = with_edits(Scenario.of(masses, masses), {"p": {"1": 7}, "q": {}})
    assert drawn.p.masses.tolist() == [masses[0], 7, *masses[2:]]
    assert drawn.q.masses.tolist() == masses.tolist()


def test_many_bins_are_shown_and_drawn_as_blocks():
    scenario = Scenario.of(np.ones((256, 256)), np.ones((256, 256)))
    shown = describe(scenario, "", 250)
    assert (shown["shape"], len(shown["p"])) == ((128, 128), 128**2)
    assert "2 × 2" in shown["note"]
    drawn = with_edits(scenario, {"p": {}, "q": {"129": 0}})
    assert np.argwhere(drawn.q.masses == 0).tolist() == [[2, 2], [2, 3], [3, 2], [3, 3]]
