"""Record the README's picture from the running app: python -m scripts.record_drag"""

import io
import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tests.servers import chromium, serving

TARGET = Path(__file__).parents[1] / "docs" / "drag.gif"
POINTER = [(0, 0), (0, 20), (5, 16), (9, 24), (12, 22), (9, 15), (15, 15)]


def two_peaks(x: float) -> float:
    return 0.3 * math.exp(-120 * (x - 0.5) ** 2) + 0.62 * math.exp(-150 * (x - 0.84) ** 2)


def record(page) -> list[Image.Image]:
    frames = []

    def move_to(x: float, y: float) -> None:
        page.mouse.move(x, y)
        page.wait_for_timeout(400)
        frame = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        ImageDraw.Draw(frame).polygon([(x + dx, y + dy) for dx, dy in POINTER], "black", "white")
        frames.append(frame)

    def drag(places: list[tuple[float, float]]) -> None:
        move_to(*places[0])
        page.mouse.down()
        for place in places[1:]:
            move_to(*place)
        page.mouse.up()

    box = page.get_by_test_id("editor-q").bounding_box()
    stroke = [(share, 0.8 - two_peaks(share)) for share in np.linspace(0.36, 0.99, 21).tolist()]
    drag([(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in stroke])

    page.get_by_role("radio", name="Threshold").click()
    box = page.get_by_role("slider", name="Threshold t").bounding_box()
    page.wait_for_timeout(2000)
    drag([(box["x"] + (0.11 + 0.04 * step) * box["width"], box["y"] + 8) for step in range(14)])
    return frames


if __name__ == "__main__":
    with serving() as (address, _), chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        page.locator("[data-drawn]").wait_for()
        page.wait_for_timeout(4000)
        first, *rest = record(page)
    durations = [1200, *[130] * (len(rest) - 1), 1500]
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
