"""Loading tables in a real browser, with the numbers shown checked against the core."""

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer import metrics


def open_dialog(page):
    page.get_by_role("button", name="Load").first.click()
    page.get_by_text("Table, samples or matrix").click()
    return page.get_by_role("dialog")


def upload(dialog, **texts):
    files = [
        {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": text.encode()}
        for name, text in texts.items()
    ]
    dialog.locator("input[type=file]").set_input_files(files)


def load(dialog):
    dialog.get_by_role("button", name="Load", exact=True).click()
    expect(dialog).to_be_hidden()


def expect_value(page, name, value):
    cell = page.locator(f'[data-distance="{name}"]')
    expect(cell).to_have_text(f"{value:#.4g}")


@pytest.fixture
def dialog(page):
    page.goto("/")
    expect(page.locator('[data-distance="emd"]')).to_be_visible()
    return open_dialog(page)


def test_two_files_on_different_bins_and_then_a_ground_matrix(page, dialog):
    upload(dialog, a="size;count\n10;3\n20;1", b="size;count\n20;1\n30;2,5")
    expect(dialog).to_contain_text("put on 3 common bins")
    load(dialog)
    p, q = [3, 1, 0], [0, 1, 2.5]
    expect_value(page, "emd", metrics.emd(p, q, metrics.Ground.line([10, 20, 30])))
    expect_value(page, "hellinger", metrics.hellinger(p, q))

    dialog = open_dialog(page)
    dialog.get_by_text("Ground matrix").click()
    expect(dialog).to_contain_text("3 × 3 for these bins")
    upload(dialog, costs="0,1,5\n1,0,1\n5,1,0")
    load(dialog)
    expect_value(page, "emd", metrics.emd(p, q, np.array([[0, 1, 5], [1, 0, 1], [5, 1, 0]])))


def test_a_wrong_guess_is_corrected_in_a_click(page, dialog):
    dialog.get_by_role("textbox").fill("a\tb\n5\t2\n1\t2\n3\t8")
    page.keyboard.press("Control+Enter")
    expect(dialog).to_contain_text("may be counts")
    dialog.get_by_text("Counts", exact=True).click()
    expect(dialog).to_contain_text("Read as counts")
    expect(dialog).not_to_contain_text("may be counts")
    load(dialog)
    expect_value(page, "emd", metrics.emd([5, 1, 3], [2, 2, 8]))


def test_words_in_two_files_are_laid_on_a_line_in_one_click(page, dialog):
    upload(dialog, a="answer,n\nbad,1\nfair,0\ngood,0", b="answer,n\nbad,0\nfair,0\ngood,1")
    expect(dialog.get_by_text("categories in no order")).to_have_count(2)
    dialog.get_by_text("Line", exact=True).first.click()
    expect(dialog.get_by_text("1 apart, in the file's order")).to_have_count(2)
    load(dialog)
    expect_value(page, "emd", 2)


def test_a_bad_upload_loses_nothing(page, dialog):
    before = page.locator('[data-distance="emd"]').inner_text()
    upload(dialog, bad="bin,count\n1,3\n2,<b>*x*</b>\n3,1")
    expect(dialog).to_contain_text("in row 3, which is not a number")
    expect(dialog).to_contain_text("*x*")
    expect(dialog.get_by_role("button", name="Load", exact=True)).to_have_count(0)
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(page.locator('[data-distance="emd"]')).to_have_text(before)
