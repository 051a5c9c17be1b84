"""The reference page is what the catalogue says."""

import re

from scripts.write_reference import PAGE, page


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run scripts/write_reference.py."


def test_every_link_has_one_heading():
    text = page()
    headings = re.findall(r"^#+ (.+)$", text, re.MULTILINE)
    anchors = [heading.lower().replace("'", "").replace(" ", "-") for heading in headings]
    assert [name for name in re.findall(r"\]\(#(.+?)\)", text) if anchors.count(name) != 1] == []
