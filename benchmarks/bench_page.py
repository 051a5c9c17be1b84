"""The Compare page in Chromium, against a plain Streamlit page with the same table and figures."""

import time
from pathlib import Path
from statistics import median

from benchmarks.timing import report
from explorer.data import saving
from explorer.data.presets import PRESETS
from tests.servers import APP, chromium, plain_streamlit, serving

BASELINES = Path(__file__).parent / "baselines"
REPEATS = 15

# Milliseconds from the next input event until the table and the flow picture have both changed.
WATCH = """([event, table]) => {
  const picture = () => [...[...document.querySelectorAll(".js-plotly-plot")].at(-1)
    ?.querySelectorAll(".scatterlayer path") ?? []].map((path) => path.getAttribute("d")).join();
  const [numbers, drawing] = [table.textContent, picture()];
  window.latency = new Promise((resolve) => addEventListener(event, ({ timeStamp }) => {
    const poll = setInterval(() => {
      if (table.textContent === numbers || [drawing, ""].includes(picture())) return;
      clearInterval(poll);
      resolve(performance.now() - timeStamp);
    }, 2);
  }, { once: true, capture: true }));
}"""
COUNT_UPDATES = """(cell) => {
  window.updates = [];
  let last = cell.dataset.value;
  new MutationObserver(() => {
    if (last !== cell.dataset.value) updates.push(performance.now());
    last = cell.dataset.value;
  }).observe(cell, { childList: true });
  addEventListener("pointerup", () => (window.released = performance.now()), true);
}"""
# Moves at a mouse's 60 a second. Playwright's own wait for each to be handled, and reach about 20.
SCRIBBLE = """async (canvas, seconds) => {
  const { x, y, width } = canvas.getBoundingClientRect(), start = performance.now();
  for (let share = 0; share < 1; share = (performance.now() - start) / 1000 / seconds) {
    const [clientX, clientY] = [x + 60 + share * (width - 80), y + 45 + 30 * Math.sin(40 * share)];
    canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true }));
    await new Promise(requestAnimationFrame);
  }
}"""


def run(options):
    with chromium() as browser:
        start_up(browser)
        with serving() as (ours, _), serving(plain_streamlit(BASELINES / "plain.py")) as (plain, _):
            line, grid = PRESETS["shifted_peak"].scenario, PRESETS["shapes"].scenario
            for name, scenario, target in (("32 bins", line, 5), ("16 x 16", grid, 3)):
                response(browser, ours, plain, name, scenario, target)
            drag(opened(browser, ours, line))


def opened(browser, address, scenario):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(f"{address}/?scenario={saving.to_token(scenario)}")
    page.locator(".scatterlayer path").first.wait_for(state="attached")
    page.wait_for_timeout(4000)
    return page


def latency(page, event, act):
    times = []
    for index in range(REPEATS):
        page.evaluate(WATCH, [event, page.locator("table").first.element_handle()])
        act(index)
        times.append(page.evaluate("latency") / 1000)
        page.wait_for_timeout(400)
    page.close()
    return median(times)


def response(browser, ours, plain, name, scenario, target):
    def click_in_plain_page(scenario):
        page = opened(browser, plain, scenario)
        return latency(page, "click", lambda _: page.get_by_role("button", name="Edit").click())

    page = opened(browser, ours, scenario)
    box = page.get_by_test_id("editor-q").bounding_box()

    def click_in_editor(index):
        across, down = 0.28 + 0.11 * (index % 5), (0.08, 0.22, 0.8)[index // 5]
        page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])

    edit = latency(page, "pointerdown", click_in_editor)
    report(f"{name}: an edit to table and figure", edit, click_in_plain_page(scenario), target)

    cut = scenario.changed(cutoff="threshold", threshold=4)
    page = opened(browser, ours, cut)
    slider = page.get_by_role("slider", name="Threshold t")
    slide = latency(page, "keydown", lambda index: slider.press(("PageUp", "PageDown")[index % 2]))
    report(f"{name}: the threshold to table and figure", slide, click_in_plain_page(cut), target)


def drag(page, seconds=4):
    box = page.get_by_test_id("editor-p").bounding_box()
    page.locator("[data-distance=city_block]").evaluate(COUNT_UPDATES)
    figures = int(page.get_by_test_id("chart").get_attribute("data-drawn"))
    page.mouse.move(box["x"] + 60, box["y"] + 50)
    page.mouse.down()
    page.get_by_test_id("editor-p").evaluate(SCRIBBLE, seconds)
    page.mouse.up()
    page.wait_for_timeout(1500)
    updates, released = page.evaluate("[updates, released]")
    figures = int(page.get_by_test_id("chart").get_attribute("data-drawn")) - figures
    print(
        f"During a drag: {sum(at <= released for at in updates) / seconds:.1f} tables a second "
        f"(target 15) and {figures / seconds:.1f} figures; "
        f"the last came {max(updates[-1] - released, 0):.0f} ms after the release"
    )


def start_up(browser):
    def until_shown(arguments, selector):
        page, start = browser.new_page(), time.perf_counter()
        with serving(arguments) as (address, _):
            page.goto(address, wait_until="commit")
            page.locator(selector).first.element_handle()
            seconds = time.perf_counter() - start
        page.close()
        return seconds

    empty = plain_streamlit(BASELINES / "empty.py")
    times = [
        (until_shown(APP, "[data-distance]"), until_shown(empty, "text=ready")) for _ in range(5)
    ]
    report(
        "Start to first numbers, against an empty app",
        *map(median, zip(*times, strict=True)),
        1 / 1.5,
    )
