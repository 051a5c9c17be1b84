"""Figures that follow a drag without Plotly's help look as they would with it."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from explorer.data import Axis, Histogram, Scenario, saving
from explorer.data.presets import PRESETS
from tests.browser.driving import drag, kept, until, visit

LINE, CIRCLE, GRID = (PRESETS[name].scenario for name in ("shifted_peak", "wrap_around", "shapes"))
# At first nothing moves here, so a stroke fills traces that Plotly drew empty.
FAR_FROM_ZERO = Histogram(np.eye(12)[11] + 0.01, "line", (Axis(1e6 + np.arange(12.0)),))
EQUAL = Scenario.of(FAR_FROM_ZERO, FAR_FROM_ZERO, cutoff="threshold")


def stroke(page):
    drag(page, "q", (0.42, 0.15), (0.46, 0.15))


def small_stroke(page):
    drag(page, "q", (0.335, 0.62))


def slide(page):
    page.get_by_role("slider", name="Threshold t").press("PageUp")


CASES = {
    "ribbons": (LINE, "Flow", stroke),
    "chords": (CIRCLE, "Flow", stroke),
    "arrows": (GRID, "Flow", stroke),
    "empty traces": (EQUAL, "Flow", stroke),
    "threshold": (GRID.changed(cutoff="threshold"), "Flow", slide),
    "matrices": (LINE.changed(cutoff="threshold"), "Similarity", slide),
    "bars": (LINE, "Per bin", small_stroke),
    "plan matrix": (LINE.changed(cutoff="threshold"), "Flow: Plan matrix", stroke),
    "animation": (LINE, "Flow: Animation", small_stroke),
    "round animation": (CIRCLE, "Flow: Animation", stroke),
    "grid animation": (GRID, "Flow: Animation", stroke),
    "caption": (LINE, "Similarity: Inside Quadratic-Chi", small_stroke),
    "network": (LINE.changed(cutoff="threshold"), "Network", stroke),
    "grid network": (GRID, "Network", stroke),
}


@pytest.mark.parametrize(("start", "view", "change"), CASES.values(), ids=CASES)
def test_moved_marks_are_where_plotly_puts_them(page, start, view, change):
    def picture():
        return np.asarray(Image.open(io.BytesIO(chart.screenshot())), dtype=int)

    def let_plotly_catch_up():
        assert chart.evaluate("(c, data) => c.data === data", plotted)
        chart.dispatch_event("pointerover")
        until(page, lambda: chart.evaluate("(c, data) => c.data !== data", plotted))

    visit(page, start)
    tab, _, choice = view.partition(": ")
    page.get_by_role("tab", name=tab).click()
    chart = page.get_by_role("tabpanel", name=tab).locator("[data-drawn]")
    if choice:
        first = chart.element_handle()
        page.get_by_role("radio", name=choice).click()
        first.wait_for_element_state("hidden")
    before, plotted = picture(), chart.evaluate_handle("c => c.data")
    change(page)
    until(page, lambda: saving.to_json(kept(page)) != saving.to_json(start))
    moved = picture()
    let_plotly_catch_up()
    assert (np.abs(moved - before) > 60).sum() > 500
    assert (np.abs(moved - picture()) > 60).sum() < 150  # Plotly gives the least bars a pixel
    assert not [message.text for message in page.console_messages() if message.type == "error"]


def test_a_figure_keeps_its_zoom_through_a_stroke_but_not_for_a_preset(page):
    def zoom_in():
        box = chart.bounding_box()
        page.mouse.move(box["x"] + 200, box["y"] + 150)
        page.mouse.down()
        page.mouse.move(box["x"] + 400, box["y"] + 150, steps=4)
        page.mouse.up()
        until(page, lambda: chart.evaluate("c => c.layout.xaxis.range[0]") > 1)

    def expect_a_preset_to_zoom_out():
        page.get_by_role("button", name="Presets").click()
        page.get_by_role("menuitem").first.click()
        until(page, lambda: chart.evaluate("c => c.layout.xaxis.range[0]") < 1)

    visit(page)
    chart = page.get_by_test_id("chart")
    zoom_in()
    zoom, drawn = chart.evaluate("c => [c.layout.xaxis.range, c.dataset.drawn]")
    drag(page, "p", (0.5, 0.2), (0.6, 0.2))
    expect(chart).not_to_have_attribute("data-drawn", drawn)
    assert chart.evaluate("c => c.layout.xaxis.range") == zoom

    expect_a_preset_to_zoom_out()
    zoom_in()
    expect_a_preset_to_zoom_out()  # the same one again, which gives the same figure
