"""What the editor is sent about two histograms, and how the strokes it sends back change them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from explorer.data import Histogram, Scenario
from explorer.data.coarse import Blocks
from explorer.metrics import color
from explorer.plots.axes import dial_bins, tick_bins
from explorer.plots.style import P_COLOR, Q_COLOR

MAX_BARS = 1024
MAX_CELLS_A_SIDE = 128


def describe(scenario: Scenario, revision: str, height: int) -> dict[str, Any]:
    """The data that editor.js draws. It replaces its own drawing when `revision` changes."""
    p, q, blocks = scenario.p, scenario.q, _blocks(scenario.p)
    layout = "grid" if len(blocks.shape) == 2 else "circle" if p.layout == "circle" else "line"
    data = {
        "revision": revision,
        "layout": layout,
        "shape": blocks.shape,
        "height": height,
        "p": blocks.means(p.masses).ravel().tolist(),
        "q": blocks.means(q.masses).ravel().tolist(),
        "titles": {"p": p.name, "q": q.name},
        "colors": {"p": P_COLOR, "q": Q_COLOR},
        "note": "",
    }
    if not blocks.are_bins:
        data["note"] = f"Shown and drawn as the means of {blocks.description}."
        data["weights"] = np.bincount(blocks.of_bin).tolist()
    if p.lab is not None and q.lab is not None:
        data["swatches"] = {
            side: color.to_hex(color.to_rgb(lab.reshape(-1, 3)[blocks.middle_bins]))
            for side, lab in (("p", p.lab), ("q", q.lab))
        }
    if layout != "grid":
        axis, edges = p.axes[0], blocks.edges(p)
        start, extent = edges[0], edges[-1] - edges[0]
        data["edges"] = ((edges - start) / extent).round(6).tolist()
        data["names"] = blocks.names(p)
        data["ticks"] = [
            ((axis.positions[index] - start) / extent, axis.label(index)[:24])
            for index in (dial_bins(axis) if layout == "circle" else tick_bins(axis, 16))
        ]
    return data


def with_edits(scenario: Scenario, message: Mapping[str, Any]) -> Scenario:
    """The scenario after the editor's message: the new level of each bar or cell it touched."""
    return scenario.with_masses(
        _edited(scenario.p, message["p"]), _edited(scenario.q, message["q"])
    )


def _edited(histogram: Histogram, edits: Mapping[str, float]) -> np.ndarray | None:
    if not edits:
        return None
    blocks = _blocks(histogram)
    levels = np.full(blocks.size, np.nan)
    levels[list(map(int, edits))] = list(edits.values())
    drawn = levels[blocks.of_bin]
    return np.where(np.isnan(drawn), histogram.masses.ravel(), drawn)


def _blocks(histogram: Histogram) -> Blocks:
    return Blocks.fitting(histogram.shape, MAX_BARS, MAX_CELLS_A_SIDE)
