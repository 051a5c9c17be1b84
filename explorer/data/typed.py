"""Masses as text that people type or paste: numbers in a row, or a row of text for a grid's row."""

import re

import numpy as np

from explorer.data.editing import with_histograms
from explorer.data.histogram import Histogram
from explorer.data.scenario import Scenario
from explorer.metrics.arrays import Floats
from explorer.metrics.pair import as_masses


def as_text(histogram: Histogram) -> str:
    """Text that `from_text` reads back exactly.

    >>> as_text(Histogram.of([1, 0.25]))
    '1 0.25'
    """
    rows = histogram.masses.reshape(-1, histogram.shape[-1]).tolist()
    return "\n".join(" ".join(repr(mass).removesuffix(".0") for mass in row) for row in rows)


def from_text(text: str, name: str) -> Floats:
    """Numbers set apart by spaces, commas or semicolons. One row or one column is a line.

    >>> from_text("[1, 2.5, 3]", "P")
    array([1. , 2.5, 3. ])
    """
    lines = (
        re.sub(r"\]\s*,?\s*\[", "\n", text).translate(str.maketrans("", "", "[]()")).splitlines()
    )
    # Among other separators, or alone on each of several lines, a comma may be a decimal mark.
    is_spaced = re.search(r"\d[ \t;]+[\d.]", text)
    is_column = len(lines) > 1 and all(line.count(",") <= 1 for line in lines)
    if (inside := re.search(r"[\d.]+,\d+", text)) and (is_spaced or is_column):
        advice = "write decimals with a point, and set values apart by spaces"
        raise ValueError(f"{name} has “{inside[0]}”: {advice}.")
    rows = [_numbers(line, name) for line in lines if line.strip()]
    if len({len(row) for row in rows}) > 1:
        lengths = ", ".join(str(len(row)) for row in rows[:8])
        raise ValueError(f"The rows of {name} have different lengths: {lengths}.")
    masses = np.array(rows)
    return as_masses(masses.ravel() if 1 in masses.shape else masses, name)


def with_typed(scenario: Scenario, p_text: str, q_text: str) -> Scenario:
    """The scenario with typed masses. Another number of them gives new, numbered bins."""
    p, q, old = from_text(p_text, "P"), from_text(q_text, "Q"), scenario.p
    if p.shape != q.shape:
        counts = [" × ".join(map(str, masses.shape)) for masses in (p, q)]
        raise ValueError(f"P has {counts[0]} values but Q has {counts[1]}; they need the same.")
    if p.shape == from_text(as_text(old), "P").shape:
        return scenario.with_masses(p, q)
    layout = old.layout if old.layout == "circle" and p.ndim == 1 else None
    return with_histograms(scenario, Histogram.of(p, layout), Histogram.of(q, layout))


def _numbers(line: str, name: str) -> list[float]:
    numbers = []
    for word in re.split(r" *[,;\t] *| +", line.strip().rstrip(",;")):
        try:
            numbers.append(float(word))
        except ValueError:
            found = f"“{word[:20]}”, which is not a number" if word else "an empty cell; write 0"
            raise ValueError(f"{name} has {found}.") from None
    return numbers
