"""Seeded random use of every page never ends in a traceback. ACTIONS=500 makes a longer run."""

import os
import random

import pytest
from playwright.sync_api import Error

from explorer.app.navigation import TITLES
from explorer.data import Scenario
from tests.browser.driving import visit
from tests.scenarios import SCENARIOS

ACTIONS = int(os.environ.get("ACTIONS", "15"))
STARTS = {
    "usual": SCENARIOS["outlier"],
    "one_bin": SCENARIOS["one_bin"],
    "all_zero": Scenario.of([[0, 0], [0, 0]], [[0, 0], [0, 0]]),
}
RUNS = [(title, start) for title in ("Compare", "Experiments", "Solvers") for start in STARTS]
RUNS += [(title, "usual") for title in TITLES if (title, "usual") not in RUNS]

CONTROLS = """:is(button, canvas, summary, input:not([type=file], [type=checkbox], [type=radio]),
    label:has(input:is([type=checkbox], [type=radio])), textarea, [role=tab], [role=option],
    [role=menuitem]):visible:not(:disabled, [data-testid=stHeader] *, .modebar *,
    [data-testid=stSidebarHeader] *, [data-testid=stFileUploader] *, [aria-label^=Help])"""
LAYERS = "[role=listbox], [role=menu], [role=dialog]"
TYPED = ["", "0", "1", "2", "0.5", "-1", "7", "40", "1e-300", "1e300"]


def act(page, chance):
    layers = page.locator(LAYERS).filter(visible=True)
    controls = (layers.last if layers.count() else page).locator(CONTROLS)
    if not controls.count() or (layers.count() and chance.random() < 0.2):
        return page.keyboard.press("Escape")
    control = controls.nth(chance.randrange(controls.count()))
    tag, kind, role = control.evaluate("e => [e.localName, e.type, e.role]", timeout=1000)
    if kind == "range":
        return control.press(chance.choice(["Home", "End", "PageUp", "PageDown"]), timeout=1000)
    if tag in ("input", "textarea") and role != "combobox":
        control.fill(chance.choice(TYPED), timeout=1000)
        return control.press("Enter", timeout=1000)
    return control.click(timeout=1000)


@pytest.mark.parametrize(("title", "start"), RUNS)
def test_no_sequence_of_controls_ends_in_a_traceback(page, title, start):
    chance, done = random.Random(f"{title} {start} {ACTIONS}"), 0
    visit(page, STARTS[start])
    page.get_by_role("link", name=title, exact=True).click()
    for _ in range(ACTIONS):
        page.wait_for_timeout(150)
        page.locator("[data-test-script-state=notRunning]").wait_for(timeout=120_000)
        assert page.get_by_test_id("stException").all_inner_texts() == []
        try:
            act(page, chance)
            done += 1
        except Error:  # the control was covered, or went away meanwhile
            page.keyboard.press("Escape")
    assert done > ACTIONS / 3
