from playwright.sync_api import expect

TABLE = """name,class,bin0,bin1,bin2
**a**,<b>left</b>,9,1,0
=b,<b>left</b>,8,2,0
c,right,0,2,8
d,right,0,1,9
bad,right,1,oops,1
"""


def test_from_a_table_to_a_pair_in_compare(page):
    page.goto("/collections")
    expect(page.get_by_text("Simulated, not real scans")).to_be_visible()
    expect(page.get_by_role("button", name="Matrix")).to_be_visible()
    expect(page.get_by_label("Scale to unit mass", exact=True)).to_be_checked()
    page.get_by_role("radio", name="Your files").click()
    upload = {"name": "table.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("4 histograms of 3 bins, with 2 labels")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("oops")
    expect(page.get_by_role("figure", name="A map of the items")).to_contain_text("<b>left</b>")

    with page.expect_download() as download:
        page.get_by_role("button", name="Matrix").click()
    assert download.value.path().read_text("utf-8-sig").startswith("emd,**a**,'=b,c,d\n")

    cells = page.get_by_role("figure", name="The distance matrix").locator(".nsewdrag")
    box = cells.bounding_box()
    cells.click(position={"x": box["width"] * 0.2, "y": box["height"] * 0.37}, force=True)
    expect(page.get_by_text("EMD of P and Q: 0.1000")).to_be_visible()
    page.get_by_role("button", name="Open in Compare").click()
    expect(page.locator('[data-distance="emd"]')).to_contain_text("0.1000")

    page.go_back()
    page.get_by_role("tab", name="Leaderboard").click()
    expect(page.get_by_text("retrieves these labels best")).to_be_visible()
    expect(page.get_by_text("4 histograms of 3 bins")).to_be_visible()

    page.get_by_text("Files (1 loaded)").click()
    expect(page.get_by_text("Loaded: table.csv")).to_be_visible()
    page.locator("input[type=file]").set_input_files(upload | {"name": "more.csv"})
    expect(page.get_by_text("8 histograms of 3 bins")).to_be_visible()
    page.get_by_text("Files (2 loaded)").click()
    page.get_by_role("button", name="Clear files").click()
    expect(page.get_by_text("histograms of 3 bins")).to_have_count(0)
