"""A student's way through the Lessons page."""

from playwright.sync_api import expect

from tests.browser.driving import drag, expect_shown, kept, shown, until, visit


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_from_the_list_through_the_screens_and_back(page):
    page.goto("/lessons?lesson=<b>absent</b>")
    expect(page.get_by_text("There is no lesson called")).to_contain_text("<b>absent</b>")
    press(page, "The quantisation problem")
    expect(page.get_by_role("heading", name="A near miss")).to_be_visible()
    expect(page.get_by_text("None can.")).to_have_count(0)
    page.get_by_text("Show the answer").click()
    expect(page.get_by_text("None can.")).to_be_visible()

    page.locator("h2").click()
    page.keyboard.press("PageDown")
    expect(page.get_by_role("heading", name="Wider bins")).to_be_visible()
    assert page.url.endswith("/lessons?lesson=quantisation&step=2")
    expect(page.get_by_text("The farther one.")).to_have_count(0)
    page.get_by_role("slider").fill("8")
    expect_shown(page, "city_block", 2)

    page.keyboard.press("PageDown")  # a clicker works while the slider still has the focus
    expect(page.get_by_role("heading", name="Robust or distinctive")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Wider bins")).to_be_visible()
    expect_shown(page, "city_block", 2)
    page.go_back()
    expect(page.get_by_role("heading", name="A near miss")).to_be_visible()
    press(page, "Previous")
    expect(page.get_by_role("heading", name="χ² plays down")).to_be_visible()


def test_numbers_follow_a_drag_and_compare_keeps_its_own_drawing(page):
    visit(page)
    own = shown(page, "emd")
    page.get_by_role("link", name="Lessons").click()
    press(page, "The Earth Mover's Distance")
    expect(page.get_by_role("heading", name="Moving earth")).to_be_visible()
    expect(page.locator("[data-drawn]")).to_have_count(1)
    expect_shown(page, "emd", 4)
    drag(page, "q", (0.9, 0.1), (0.97, 0.1), release=False)
    until(page, lambda: shown(page, "emd") > 5)
    page.mouse.up()
    expect(page.get_by_text("and EMD is 4.")).to_be_visible()
    press(page, "Start again")
    expect_shown(page, "emd", 4)

    press(page, "Open in Compare")
    expect(page.get_by_text("From the lesson")).to_be_visible()
    until(page, lambda: kept(page).p.size == 16)
    press(page, "Undo")
    expect_shown(page, "emd", own)
