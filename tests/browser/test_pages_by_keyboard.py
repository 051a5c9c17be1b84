"""The pages beyond Compare, with no mouse."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import expect_shown, shown, until


def press_on(page, target, *keys):
    """Tab until `target` has the focus, then press the keys."""
    expect(target).to_be_attached()
    for _ in range(120):
        if target.evaluate("each => each.getRootNode().activeElement === each"):
            break
        page.keyboard.press("Tab")
    else:
        pytest.fail(f"Tab never reached {target}")
    for key in keys:
        page.keyboard.press(key)


def next_tab(page, title):
    press_on(page, page.get_by_role("tab", selected=True), "ArrowRight", "Enter")
    expect(page.get_by_role("tabpanel", name=title)).to_be_visible()


def test_lessons(page):
    page.goto("/lessons")
    press_on(page, page.get_by_role("button", name="The quantisation problem"), "Enter")
    press_on(page, page.get_by_role("switch", name="Show the answer"), "Space")
    expect(page.get_by_text("None can.")).to_be_visible()
    expect(page.locator("label:has(:focus)")).to_have_css("outline-style", "solid")
    press_on(page, page.get_by_role("button", name="Next"), "Enter")
    expect(page.get_by_role("heading", name="Wider bins")).to_be_visible()
    press_on(page, page.get_by_role("slider"), *["ArrowLeft"] * 64)
    expect_shown(page, "city_block", 0)
    press_on(page, page.get_by_role("radio", name="1"), "ArrowRight", "ArrowRight", "Space")
    expect(page.get_by_role("heading", name="Robust or distinctive")).to_be_visible()

    page.goto("/lessons?lesson=colour")
    press_on(page, page.get_by_role("button", name="Q color picker"), "Enter")
    expect(page.locator("input:focus")).to_have_value(re.compile("#0000d0", re.IGNORECASE))
    page.keyboard.press("Control+a")
    page.keyboard.type("#0000ff")
    page.wait_for_timeout(300)  # the picker passes a colour on after a pause
    page.keyboard.press("Escape")
    until(page, lambda: shown(page, "ciede2000") == 0)


def test_experiments_and_solvers(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto("/experiments")
    for title in ("Slide Q", "Re-bin", "More than noise?", "Which is closer?", "Axioms"):
        next_tab(page, title)
        panel = page.get_by_role("tabpanel", name=title)
        expect(panel.locator("[data-drawn]").first).to_be_visible()
        expect(panel).to_be_in_viewport(ratio=1)
    press_on(page, page.get_by_role("combobox", name="Distance to check"), "ArrowDown")
    page.keyboard.type("Quadratic-Chi")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_text("d(P, Q) = 0.365148 is more than")).to_be_visible()
    press_on(page, page.get_by_role("button", name="P and Q"), "Enter")
    expect_shown(page, "quadratic_chi", (2 / 15) ** 0.5)

    press_on(page, page.get_by_role("link", name="Solvers"), "Enter")
    expect(page.get_by_text("the same least work")).to_be_visible()
    next_tab(page, "Approximations")


def test_a_pair_of_a_collection_is_chosen_without_the_figures(page):
    page.goto("/collections")
    value = page.get_by_text("EMD of P and Q")
    before = value.inner_text()
    press_on(page, page.get_by_role("combobox", name="P", exact=True), "ArrowDown")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(value).not_to_have_text(before)
    next_tab(page, "Neighbours")
    press_on(page, page.get_by_role("button", name="Compare", exact=True).first, "Enter")
    expect(page.get_by_text("from the collection")).to_be_visible()
