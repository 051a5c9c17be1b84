"""A few colours side by side, to be judged by eye."""

from collections.abc import Sequence

import plotly.graph_objects as go

from explorer.metrics import color
from explorer.metrics.color.spaces import Bytes
from explorer.plots import axes, style
from explorer.plots.colors import OUTLINE


def swatches(colors: Bytes, names: Sequence[str] = "PQK", height: int = 200) -> go.Figure:
    """A patch for each row of `colors`, under its name."""
    codes = color.to_hex(colors)
    labels = [f"<b>{style.plain(n)}</b> {code}" for n, code in zip(names, codes, strict=False)]
    patches = {"type": "bar", "x": labels, "y": [1] * len(labels), "hoverinfo": "skip"}
    return style.figure(
        [patches | {"marker": {"color": codes, "line": OUTLINE}}],
        height=height,
        bargap=0.03,
        xaxis={"side": "top", "fixedrange": True},
        yaxis=axes.HIDDEN | {"range": [0, 1], "fixedrange": True},
    )
