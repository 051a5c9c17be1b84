import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from explorer import metrics
from explorer.data.pictures import KINDS, Patch, Picture, example_picture
from tests.browser.driving import expect_shown, visit

DRAWN = re.compile(r"\d")


def open_dialog(page):
    page.get_by_test_id("stMenuButtonButton").filter(has_text="Load").click()
    page.get_by_role("menuitem", name="Pictures").click()
    return page.get_by_role("dialog")


def test_an_upload_becomes_colours_and_then_a_sift_patch(page, tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (60, 60, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(tmp_path / "*own*.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "*own*.png").read_bytes()[:900])
    own, cat = Picture.of(pixels), example_picture("chelsea")

    visit(page)
    dialog = open_dialog(page)
    upload = dialog.locator(".st-key-picture-P-upload input")
    upload.set_input_files(tmp_path / "cut.png")
    expect(dialog).to_contain_text("cut.png is damaged or cut short")
    upload.set_input_files(tmp_path / "*own*.png")
    dialog.get_by_role("button", name="Open in Compare").click()
    expect_shown(page, "emd", KINDS["lab"].scenario(own, cat).plan.work)
    expect(page.get_by_text("Lab colours: *own*.png (P) and Cat (Q).")).to_be_visible()
    expect(page.get_by_role("figure", name="A swatch")).to_have_attribute("data-drawn", DRAWN)

    dialog = open_dialog(page)  # which still has the upload
    dialog.get_by_text("SIFT patch", exact=True).click()
    photo = dialog.get_by_role("figure", name="The picture and its patch").first
    expect(photo).to_have_attribute("data-drawn", DRAWN)
    photo.locator(".nsewdrag").click(position={"x": 1, "y": 1}, force=True)
    expect(dialog.locator(".st-key-picture-P-x")).to_contain_text("1%")
    dialog.get_by_role("button", name="Open in Compare").click()
    sift = KINDS["sift"]
    p, q = sift.histogram(own, patch=Patch(0, 0)), sift.histogram(cat)
    expect_shown(page, "emd", metrics.emd(p, q, metrics.Ground.sift().threshold(2)))


def test_the_colour_page_shows_the_tutorials_figures(page):
    page.goto("/colour")
    table = page.locator(".st-key-colour-table")
    expect(table).to_contain_text("55.80")
    expect(page.get_by_text("yellow: 102")).to_be_visible()
    page.get_by_text("D65", exact=True).click()
    expect(table).to_contain_text("52.88")
    page.get_by_label("Threshold t, exact value").fill("33")
    page.keyboard.press("Enter")
    expect(table).to_contain_text("33.00")
    page.get_by_role("tab", name="A colour's names").click()
    expect(page.get_by_text("Most likely pink")).to_be_visible()
