"""Which of the chosen distances the experiments show; all at once would be too many curves."""

import streamlit as st

from explorer.app.blocks.controls import bound
from explorer.data import Scenario
from explorer.data.settings import featured_distances
from explorer.metrics import CATALOGUE

AT_FIRST = {"emd", "quadratic_form", "quadratic_chi", "city_block", "chi_squared"}


def picked(scenario: Scenario) -> list[str]:
    """Kept as those left out, so that a distance newly chosen in the sidebar shows at once."""
    offered = scenario.settings.distances
    left_out = st.session_state.setdefault("left-out", set(featured_distances()) - AT_FIRST)

    def pick(names: list[str]) -> None:
        st.session_state["left-out"] = (left_out | set(offered)) - set(names)

    names = [name for name in offered if name not in left_out]
    st.pills(
        "Distances to show",
        offered,
        format_func=lambda name: CATALOGUE[name].title,
        selection_mode="multi",
        wrap=True,
        help="“Choose distances” in the sidebar offers more.",
        **bound("picked", list(names), pick),
    )
    return names
