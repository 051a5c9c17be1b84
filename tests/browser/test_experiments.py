import re

from playwright.sync_api import expect

from tests.browser.driving import drag, expect_shown, kept, until


def open_tab(page, title):
    page.get_by_role("tab", name=title).click()
    return page.get_by_role("tabpanel", name=title)


def test_a_student_tries_every_experiment(page):
    # The switches' code arrives after a second run, as it can on a slow network.
    held = []
    page.route("**/ButtonGroup*.js", lambda route: held.append(route))
    page.goto("/experiments", wait_until="commit")
    expect(page.get_by_text("EMD (up to 6.48)")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    page.wait_for_timeout(1000)
    for route in held:
        route.continue_()
    expect(page.get_by_role("radio", name="Line", exact=True)).to_be_checked()

    drag(page, "q", (0.8, 0.2), (0.95, 0.2), steps=4)
    until(page, lambda: kept(page).q.masses[30] > 5)
    expect(page.get_by_text(f"EMD (up to {kept(page).plan.work:#.3g})")).to_be_visible()

    expect(open_tab(page, "Slide Q").get_by_text("EMD, threshold")).to_be_visible()
    expect(open_tab(page, "Re-bin").get_by_text("P against P moved one bin")).to_be_visible()

    noise = open_tab(page, "More than noise?")
    expect(noise.get_by_text("p = 0.001").first).to_be_visible()
    page.get_by_role("radio", name="Threshold", exact=True).click()  # a solve for every draw
    noise.get_by_label("Draws", exact=True).fill("100000")
    page.keyboard.press("Enter")
    expect(noise.get_by_role("progressbar")).to_be_visible()
    drag(page, "p", (0.99, 0.2))  # while it runs
    until(page, lambda: kept(page).p.masses[-1] > 5)
    noise.get_by_role("button", name="Stop").click()
    expect(noise.get_by_text("Stopped.")).to_be_visible()

    closer, q = open_tab(page, "Which is closer?"), kept(page).q.masses.tolist()
    verdict = closer.get_by_text(re.compile(r"^[QR] is closer by .*\.$"))
    before = verdict.inner_text()
    closer.get_by_role("button", name="Swap Q and R").click()
    expect(verdict).not_to_have_text(before)
    until(page, lambda: kept(page).q.masses.tolist() != q)
    page.get_by_role("button", name="Undo").click()
    until(page, lambda: kept(page).q.masses.tolist() == q)
    expect(verdict).to_have_text(before)

    axioms = open_tab(page, "Axioms")
    expect(axioms.get_by_text("Proved", exact=True)).to_have_count(3)
    axioms.get_by_role("button", name="P and R").click()
    expect_shown(page, "chi_squared", 1 / 3)
    page.get_by_role("link", name="Experiments").click()
    expect(page.get_by_role("button", name="R and Q")).to_be_visible()
