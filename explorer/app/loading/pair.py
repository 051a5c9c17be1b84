"""Choosing P and Q among what was read, and what they then look like."""

from itertools import islice
from typing import TypeAlias

import streamlit as st

from explorer.data import Contents, Histogram, Scenario, paired
from explorer.data.alignment import beside

KEEP = "Keep the current one"
#: A list of more is slow to show; a longer collection has a page of its own.
MOST_OFFERED = 5000

Offer: TypeAlias = tuple[Contents, str]


def choose(read: list[tuple[str, Contents]], current: Scenario) -> list[Contents | None]:
    """What to load as P and as Q; None keeps the drawing."""
    offers: dict[str, Offer] = {}
    usual = []
    for number, (file, contents) in enumerate(read, 1):
        several = len(read) > 1 and len(contents.histograms) > 1
        prefix = f"{file}: " if several else ""
        titles = {
            name: prefix + _described(contents, index) for index, name in enumerate(contents.names)
        }
        if any(title in offers or title == KEEP for title in titles.values()):
            titles = {name: f"{title} ({number})" for name, title in titles.items()}
        offers |= {titles[name]: (contents, name) for name in contents.names[:MOST_OFFERED]}
        usual += [titles[name] for name in contents.first_two()[: 1 if len(read) > 1 else 2]]
    if len(usual) == 1 and current.p.name and not current.q.name:
        usual.insert(0, KEEP)  # P has been loaded already, so this is likely its partner.
    options, chosen = [*offers, KEEP], []
    for side, default in zip("PQ", [*usual, KEEP], strict=False):
        # Keyed by the options, so that another reading starts again from its usual pair.
        key = f"load-{side}-{hash(tuple(options))}"
        title = st.selectbox(f"Load as {side}", options, options.index(default), key=key)
        chosen.append(offers[title][0].only(offers[title][1]) if title in offers else None)
    return chosen


def combined(
    current: Scenario, p: Contents | None, q: Contents | None
) -> tuple[Histogram, Histogram, str]:
    """P and Q on the same bins, and how they got there."""
    if p and q:
        return paired(p, q)
    if p:
        loaded, kept, how = beside(p.histograms[0], current.q)
        return loaded, kept, f"{p.binning} {how}".strip()
    if q:
        loaded, kept, how = beside(q.histograms[0], current.p)
        return kept, loaded, f"{q.binning} {how}".strip()
    raise ValueError("Choose something to load as P or as Q.")


def _described(contents: Contents, index: int) -> str:
    """A histogram's name, with the first few other cells of its row."""
    name = contents.histograms[index].name
    cells = [entries[index] for entries in islice(contents.details.values(), 3)]
    others = ", ".join(cell for cell in cells if cell != name)
    return f"{name} ({others})" if others else name
