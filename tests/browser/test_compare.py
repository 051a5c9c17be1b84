import csv
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer import metrics
from explorer.data import Histogram, Scenario, saving
from explorer.data.presets import PRESETS
from explorer.metrics import Ground
from tests.browser.driving import drag, expect_shown, kept, shown, until, visit
from tests.scenarios import HOSTILE, SCENARIOS


def press(page, name):
    page.get_by_role("button", name=name).filter(visible=True).first.click()


def test_the_first_screen_holds_editors_table_and_flow(page):
    visit(page)
    parts = [page.get_by_test_id(name) for name in ("editor-p", "editor-q", "chart")]
    for part in [*parts, page.locator("[data-distance]").last]:
        expect(part).to_be_in_viewport(ratio=1)
    opening = PRESETS["shifted_peak"].scenario
    expect_shown(page, "emd", metrics.emd(opening.p, opening.q))


def test_drawing_and_the_threshold_give_the_cores_numbers(page):
    visit(page, Scenario.of(np.zeros(32), np.eye(32)[0]))
    drag(page, "p", (0.01, 0.2), (0.995, 0.6), release=False)  # one jump across every bin
    until(page, lambda: kept(page).p.masses.all())
    expect_shown(page, "emd", metrics.emd(kept(page).p, kept(page).q))  # before the release
    page.mouse.up()
    drag(page, "q", (0.7, 0.3), (0.995, 0.3), steps=5)
    until(page, lambda: kept(page).q.masses[-1] > 0)
    p, q = kept(page).p.masses, kept(page).q.masses
    assert np.all(np.diff(p) <= 0) and p[0] > p[-1]

    page.get_by_role("radio", name="Threshold").click()
    slider = page.get_by_role("slider", name="Threshold t")
    expect_shown(page, "emd", metrics.emd(p, q, Ground.line(32).threshold(3)))
    slider.hover()
    page.mouse.down()
    until(page, lambda: kept(page).ground.cap == float(slider.input_value()) > 10)
    ground = Ground.line(32).threshold(float(slider.input_value()))
    expect_shown(page, "emd", metrics.emd(p, q, ground))
    unit_p, unit_q = p / p.sum(), q / q.sum()
    expect_shown(page, "quadratic_chi", metrics.quadratic_chi(unit_p, unit_q, ground.similarity()))
    page.mouse.up()

    press(page, "Undo")
    until(page, lambda: kept(page).q.masses.tolist() == np.eye(32)[0].tolist())
    assert kept(page).p.masses.tolist() == p.tolist()


def test_drawing_across_the_top_of_a_circle(page):
    visit(page, Scenario(*(Histogram.of(m, "circle") for m in (np.zeros(24), np.ones(24)))))
    drag(page, "p", (0.4, 0.2), (0.6, 0.2))
    until(page, lambda: kept(page).p.masses[[23, 0, 1]].all())
    assert not kept(page).p.masses[6:18].any()
    expect_shown(page, "emd", metrics.emd(kept(page).p, kept(page).q, Ground.circle(24)))


def test_painting_with_a_finger_and_erasing_on_a_grid(page):
    visit(page, Scenario.of(np.zeros((9, 9)), np.ones((9, 9))))
    press(page, "Fine")
    box, touch = page.get_by_test_id("editor-p").bounding_box(), page.context.new_cdp_session(page)
    for kind, shares in (("touchStart", [0.02]), ("touchMove", [0.98]), ("touchEnd", [])):
        points = [
            {"x": box["x"] + box["width"] / 2, "y": box["y"] + s * box["height"]} for s in shares
        ]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    until(page, lambda: kept(page).p.masses[:, 4].all())
    press(page, "Erase")
    drag(page, "q", (0.01, 0.5), (0.99, 0.5))
    until(page, lambda: not kept(page).q.masses[4].any())
    assert (np.count_nonzero(kept(page).p.masses), kept(page).q.masses.sum()) == (9, 72)
    expect_shown(page, "emd", metrics.emd(kept(page).p, kept(page).q))


def test_the_keyboard_route(page):
    visit(page)
    press(page, "Values")
    page.get_by_role("textbox", name="P").fill("3 1 0 0")
    page.get_by_role("textbox", name="Q").fill("0 0 1 -3")
    press(page, "Apply")
    expect(page.get_by_role("alert")).to_contain_text("in bin 3")
    page.get_by_role("textbox", name="Q").fill("0 0 1 3")
    press(page, "Apply")
    expect_shown(page, "emd", 2.5)
    expect(page.get_by_role("table")).to_contain_text("P has mass where Q has none: bins 0, 1.")
    expect(page.get_by_role("dialog")).to_be_hidden()
    for key in ("ArrowRight", "Delete"):
        page.get_by_test_id("editor-p").press(key)
    expect_shown(page, "emd", 1.75)


def test_a_drawing_outlives_a_bad_parameter_a_bad_upload_another_page_and_a_reload(page):
    visit(page)
    drag(page, "q", (0.1, 0.2), (0.3, 0.2))
    until(page, lambda: kept(page).q.masses[7] > 5)
    drawn = shown(page, "emd")
    exact = page.get_by_label("QC's m, exact value")
    exact.fill("7")
    exact.press("Enter")
    expect(page.get_by_test_id("stToast")).to_contain_text("m must be a number in")
    expect(exact).to_have_value("0.5")

    press(page, "Load")
    page.get_by_role("menuitem", name="Saved scenario").click()
    bad = {"name": "a.json", "mimeType": "application/json", "buffer": b"{"}
    page.locator("input[type=file]").set_input_files(bad)
    expect(page.get_by_role("dialog")).to_contain_text("not a scenario")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Lessons").click()
    expect(page.locator("[data-distance=kolmogorov_smirnov]")).to_be_hidden()
    page.get_by_role("link", name="Compare", exact=True).click()
    expect_shown(page, "emd", drawn)
    page.reload()
    expect_shown(page, "emd", drawn)


def test_sharing_saving_and_reopening(page):
    scenario = PRESETS["unequal_mass"].scenario
    expected = metrics.emd_hat(scenario.p, scenario.q)
    visit(page)
    press(page, "Presets")
    page.get_by_role("menuitem", name="Unequal mass").click()
    expect_shown(page, "emd_hat", expected)
    press(page, "Share")
    other = page.context.browser.new_page()
    other.goto(page.get_by_role("dialog").locator("code").inner_text())
    expect_shown(other, "emd_hat", expected)
    other.close()
    page.keyboard.press("Escape")

    press(page, "Save")
    files = []
    for label in ("Scenario", "Table of distances", "Flow plan"):
        with page.expect_download() as download:
            press(page, label)
        files.append(Path(download.value.path()))
    table, plan = (list(csv.DictReader(f.read_text("utf-8-sig").splitlines())) for f in files[1:])
    assert {row["name"]: row["value"] for row in table}["emd_hat"] == repr(expected)
    assert sum(float(row["cost"]) for row in plan) == pytest.approx(expected)

    visit(page, PRESETS["outlier"].scenario)
    press(page, "Load")
    page.get_by_role("menuitem", name="Saved scenario").click()
    page.locator("input[type=file]").set_input_files(files[0])
    expect_shown(page, "emd_hat", expected)


def test_a_link_near_the_limit_opens(page):
    p, q = np.random.default_rng(0).random((2, 1850))
    visit(page, Scenario.of(p, q, distances=("emd",)))
    assert len(page.url) > 55_000
    expect_shown(page, "emd", metrics.emd(p, q))


def test_labels_and_names_stay_text(page):
    scenario = SCENARIOS["categories"]
    visit(page, scenario.with_masses(q=[0, 1, 1]))
    expect(page.get_by_role("table")).to_contain_text(f"bin {HOSTILE}.")
    expect(page.locator(".editor .name").first).to_have_text(HOSTILE)
    expect(page.locator(".xtitle")).to_have_text(HOSTILE)


def test_a_lesson_opened_in_a_used_tab_is_shown_and_the_drawing_is_one_undo_away(page):
    visit(page, Scenario.of([3, 1, 0, 0], [0, 0, 1, 3]))
    page.goto("/lessons?lesson=earth-mover&step=1")
    press(page, "Open in Compare")
    until(page, lambda: kept(page).p.size != 4)
    expect_shown(page, "emd", 4)
    press(page, "Undo")
    expect_shown(page, "emd", 2.5)


def test_undo_straight_after_a_stroke_leaves_no_preview_behind(page):
    visit(page, Scenario.of([3, 1, 0, 0], [0, 0, 1, 3]))
    undo = page.get_by_role("button", name="Undo").first.bounding_box()
    with page.expect_response("**/preview") as preview:
        drag(page, "p", (0.9, 0.2))
    page.mouse.click(undo["x"] + 20, undo["y"] + 10, delay=100)  # as long as a finger takes
    assert "table" in preview.value.json()
    page.wait_for_timeout(1500)
    expect_shown(page, "emd", 2.5)
    assert kept(page).p.masses.tolist() == [3, 1, 0, 0]


@pytest.mark.parametrize("start", ["/", "/solvers"])
def test_a_value_typed_just_before_leaving_the_page_is_kept(page, start):
    scenario = Scenario.of([3, 1, 0, 0], [0, 0, 1, 3], cutoff="threshold")
    page.goto(f"{start}?scenario={saving.to_token(scenario)}")
    page.get_by_label("Threshold t, exact value").fill("1")
    page.get_by_role("link", name="Lessons").click()
    expect(page.get_by_test_id("editor-p")).to_be_hidden()
    page.get_by_role("link", name="Compare", exact=True).click()
    expect_shown(page, "emd", 1)


def test_the_animation_plays_and_steps_by_keyboard(page):
    visit(page)
    page.get_by_role("radio", name="Animation").click()
    chart = page.get_by_role("figure", name="Enter plays")
    expect(chart).to_have_attribute("data-drawn", "1")
    for key, step in (("Enter", 20), ("ArrowLeft", 19)):
        chart.press(key)
        until(page, lambda step=step: chart.evaluate("c => c.layout.sliders[0].active") == step)


def test_a_double_click_straight_after_typing_a_value_counts_twice(page):
    visit(page, Scenario.of([3, 1, 0, 0], [0, 0, 1, 3], cutoff="threshold"))
    page.get_by_label("Threshold t, exact value").fill("1")
    page.get_by_role("button", name="Q left").first.dblclick()
    until(page, lambda: kept(page).q.masses.tolist() == [1, 3, 0, 0])


def test_enter_chooses_a_menus_first_item_and_the_focus_returns(page):
    visit(page)
    clear = page.get_by_role("button", name="Clear")
    clear.press("Enter")
    expect(page.get_by_role("menuitem", name="Clear P")).to_be_focused()
    page.keyboard.press("Enter")
    until(page, lambda: not kept(page).p.masses.any())
    expect(clear).to_be_focused()


@pytest.mark.parametrize("held_ms", [0, 60])
def test_a_click_straight_after_typing_a_value_counts_once(page, held_ms):
    visit(page, Scenario.of([3, 1, 0, 0], [0, 0, 1, 3], cutoff="threshold"))
    threshold = page.get_by_label("Threshold t, exact value")
    threshold.fill("1")
    page.get_by_role("button", name="Swap").first.click(delay=held_ms)
    until(page, lambda: kept(page).p.masses.tolist() == [0, 0, 1, 3])
    expect_shown(page, "emd", 1)

    threshold.fill("2")
    page.get_by_role("radio", name="Circle").click(delay=held_ms)
    until(page, lambda: kept(page).p.layout == "circle")

    threshold.fill("1.5")
    page.get_by_role("button", name="Values").first.click(delay=held_ms)
    expect(page.get_by_role("dialog")).to_be_visible()
    assert kept(page).settings.value("threshold") == 1.5
    assert kept(page).p.masses.tolist() == [0, 0, 1, 3]
