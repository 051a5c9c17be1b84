from playwright.sync_api import expect

from explorer.data.presets import PRESETS
from explorer.metrics.solvers import solve
from tests.browser.driving import visit


def test_a_lower_threshold_leaves_fewer_arcs_and_the_methods_still_agree(page):
    scenario = PRESETS["shifted_peak"].scenario.changed(cutoff="threshold", threshold=12)
    visit(page, scenario)
    page.get_by_role("tab", name="Network").click()
    for threshold in (12, 4):
        page.get_by_role("spinbutton", name="Threshold t").fill(str(threshold))
        page.keyboard.press("Enter")
        scenario = scenario.changed(threshold=threshold)
        arcs = solve(scenario.pair, scenario.ground, "thresholded").network.tails.size
        heading = f"Thresholded network: work {scenario.plan.work:.6g}{arcs} arcs"
        expect(page.get_by_text(heading)).to_be_visible()

    page.get_by_role("link", name="Solvers").click()
    expect(page.get_by_text(f"the same least work, {scenario.plan.work:.9g}")).to_be_visible()
    page.get_by_role("tab", name="Approximations").click()
    expect(page.get_by_text("× EMD ±").first).to_be_visible()
