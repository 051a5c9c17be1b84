"""What a user does on Compare, and what the page then holds."""

import pytest
from playwright.sync_api import expect

from explorer.data import saving


def visit(page, scenario=None):
    page.goto("/" if scenario is None else f"/?scenario={saving.to_token(scenario)}")
    expect(
        page.locator("[data-drawn]").or_(page.get_by_role("tabpanel").get_by_test_id("stAlert"))
    ).to_be_visible()


def drag(page, side, *points, steps=1, release=True):
    """Drag through points given as shares of an editor's width and height."""
    box = page.get_by_test_id(f"editor-{side}").bounding_box()
    places = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in points]
    page.mouse.move(*places[0])
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*place, steps=steps)
    if release:
        page.mouse.up()


def shown(page, name):
    return float(page.locator(f"[data-distance={name}]").get_attribute("data-value"))


def expect_shown(page, name, value):
    """Wait until the table shows `value`, in full and as rounded for reading."""
    until(page, lambda: shown(page, name) == pytest.approx(value, rel=1e-9))
    text = page.locator(f"[data-distance={name}]").inner_text()
    assert float(text.replace(",", "")) == pytest.approx(value, rel=1e-3)


def kept(page):
    """The scenario that the server last showed, from the tab's own copy."""
    return saving.from_json(page.evaluate("JSON.parse(sessionStorage['histogram-explorer']).saved"))


def until(page, condition):
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("the page never reached the expected state")
