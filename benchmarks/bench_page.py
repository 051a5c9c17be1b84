"""The Compare page in Chromium, against a plain Streamlit page with the same table and figures."""

import time
from pathlib import Path
from statistics import median

from benchmarks.timing import report
from explorer.data import saving
from explorer.data.presets import PRESETS
from tests.servers import APP, chromium, plain_streamlit, serving

BASELINES = Path(__file__).parent / "baselines"
REPEATS = 10
LINE, GRID = PRESETS["shifted_peak"].scenario, PRESETS["shapes"].scenario

# Milliseconds from the next input event until a changed table and figure have both been painted.
WATCH = """([event, table]) => {
  const marks = () => document.querySelector(".st-key-figure, [data-testid=chart]")
    ?.querySelectorAll(".scatterlayer path, .barlayer path, .hm image, .annotation-text") ?? [];
  const look = (mark) => mark.getAttribute("d") ?? mark.href?.baseVal ?? mark.textContent;
  const picture = () => [...marks()].map(look).join();
  const [numbers, drawing] = [table.textContent, picture()];
  window.latency = new Promise((resolve, reject) => addEventListener(event, function poll(first) {
    if (performance.now() > first.timeStamp + 10_000) {
      reject(new Error("the table or the figure did not change"));
    } else if (table.textContent === numbers || [drawing, ""].includes(picture())) {
      requestAnimationFrame(() => poll(first));
    } else {
      setTimeout(() => resolve(performance.now() - first.timeStamp));
    }
  }, { once: true, capture: true }));
}"""
# Noted in the page, since Playwright would hear of it only after plotly.js has been evaluated.
NOTE_FIRST_PAINT = """(function poll() {
  const shadows = [...document.querySelectorAll(".st-key-table *")].map((host) => host.shadowRoot);
  const hasNumbers = shadows.some((root) => root?.querySelector("[data-value]"));
  if (!hasNumbers && document.querySelector("p")?.textContent !== "ready") {
    requestAnimationFrame(poll);
  } else {
    setTimeout(() => (window.painted = Date.now()));
  }
})()"""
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
            for name, scenario, cases, target in (
                ("32 bins", LINE, [*CASES, (["Per bin", "Cumulative curves"], edit_a_bin)], 5),
                ("16 x 16", GRID, [*CASES, (["Similarity", "One bin's row"], move_threshold)], 3),
            ):
                for clicks, act in cases:
                    start = scenario
                    if act is move_threshold:
                        start = scenario.changed(cutoff="threshold", threshold=4)
                    report(
                        f"{name}, {clicks[-1]}: {act.__name__.replace('_', ' ')}",
                        act(opened(browser, ours, start, clicks)),
                        click_button(opened(browser, plain, start, clicks[-1:])),
                        target,
                    )
            drag(opened(browser, ours, LINE, []))


def opened(browser, address, scenario, clicks):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(f"{address}/?scenario={saving.to_token(scenario)}")
    page.locator(".scatterlayer path").first.wait_for(state="attached")
    for title in clicks:
        page.get_by_text(title, exact=True).click()
    page.wait_for_timeout(2000)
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


def click_button(page):
    return latency(page, "click", lambda _: page.get_by_role("button", name="Edit").click())


def edit_a_bin(page):
    box = page.get_by_test_id("editor-q").bounding_box()

    def click(index):
        across, down = 0.28 + 0.11 * (index % 5), (0.1, 0.8)[index // 5]
        page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])

    return latency(page, "pointerdown", click)


def move_threshold(page):
    slider = page.get_by_role("slider", name="Threshold t")
    return latency(page, "keydown", lambda index: slider.press(("PageUp", "PageDown")[index % 2]))


# The clicks that bring up a figure, and an action that changes it.
CASES = [
    (["Moves"], edit_a_bin),
    (["Moves"], move_threshold),
    (["Plan matrix"], edit_a_bin),
    (["Animation"], edit_a_bin),
    (["Similarity", "D and A"], move_threshold),
    (["Similarity", "Inside Quadratic-Chi"], edit_a_bin),
    (["Per bin", "Shares"], edit_a_bin),
    (["Network"], edit_a_bin),
]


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
    def until_shown(arguments):
        page, start = browser.new_page(), time.time()
        page.add_init_script(NOTE_FIRST_PAINT)
        with serving(arguments) as (address, _):
            page.goto(address, wait_until="commit")
            seconds = page.wait_for_function("window.painted").json_value() / 1000 - start
        page.close()
        return seconds

    empty = plain_streamlit(BASELINES / "empty.py")
    times = [(until_shown(APP), until_shown(empty)) for _ in range(5)]
    report(
        "Start to first numbers, against an empty app",
        *map(median, zip(*times, strict=True)),
        1 / 1.5,
    )
