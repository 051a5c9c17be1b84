"""How far apart two colours are, and why large differences are cut off."""

import streamlit as st

from explorer.analysis.color_differences import differences, hue_sweep, robust_forms
from explorer.app.blocks import layout
from explorer.app.blocks.chart import chart
from explorer.app.blocks.controls import slider
from explorer.app.blocks.text import show_noted
from explorer.app.colour.picker import pick_color
from explorer.data.settings import SIGMA, THRESHOLD
from explorer.metrics import Parameter
from explorer.metrics.color.spaces import White
from explorer.plots.color_sweeps import difference_sweep

WHITES: tuple[White, ...] = ("D50", "D65")
HEADER = (
    "| | Raw d | Thresholded, $\\min(d, t)$ | Saturated, ${1 - e^{-d / σ}}$ |\n|---|--:|--:|--:|"
)


@st.fragment
def show() -> None:
    left, right = layout.columns(2, 3, key="differences")
    with left:
        st.subheader("Two colours", anchor=False)
        one, other, light = st.columns([3, 3, 2])
        white = light.radio(
            "White",
            WHITES,
            help="The light that CIELAB is measured under. The tutorial's figures need D50; "
            "screens, and the rest of this app, use D65.",
        )
        with one:
            first = pick_color("First", "#0000ff", key="colour-first", white=white)
        with other:
            second = pick_color("Second", "#ff0000", key="colour-second", white=white)
        table = st.container(key="colour-table")
        threshold, sigma = _setting(THRESHOLD, 20.0), _setting(SIGMA, 10.0)
        row = "| **{}** | {raw:.2f} | {thresholded:.2f} | {saturated:.3f} |"
        rows = [
            row.format(name, **robust_forms(raw, threshold, sigma))
            for name, raw in differences(first, second, white).items()
        ]
        table.markdown("\n".join([HEADER, *rows]))
    with right:
        st.subheader("Large differences stop meaning anything", anchor=False)
        st.write(
            "Is blue nearly twice as far from yellow as from red? To the eye, both are just other "
            "colours. CIEDE2000 was fitted to small differences, so the tutorial cuts large ones "
            "off. A threshold leaves the small ones as they are; the exponential bends them too."
        )
        colors = hue_sweep()
        by_formula = differences(first, colors, white)
        formula = st.pills(
            "Formula",
            list(by_formula),
            default="CIEDE2000",
            required=True,
            label_visibility="collapsed",
        )
        title = f"{formula} from the first colour"
        figure = difference_sweep(colors, by_formula[formula], threshold, sigma, title)
        chart(figure, "colour-sweep", f"{title} to each hue")
        if formula == "CIEDE2000":
            st.caption("A sudden step is real: the formula jumps where two hues are opposite.")
    show_noted()


def _setting(parameter: Parameter, usual: float) -> float:
    key = f"colour-{parameter.name}"
    value: float = st.session_state.get(f"{key}-value", usual)

    def change(new: float | None) -> None:
        st.session_state[f"{key}-value"] = usual if new is None else parameter.check(new)

    slider(parameter.label, value, (1, 120, 1), change, key=key)
    return value
