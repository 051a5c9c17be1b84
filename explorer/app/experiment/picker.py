"""Which of the chosen distances the experiments show; all at once would be too many curves."""

from collections.abc import Sequence

import streamlit as st

from explorer.app.blocks.controls import bound
from explorer.metrics import CATALOGUE
from explorer.metrics.catalogue import featured_distances

NONE_PICKED = "Pick at least one distance to show."
AT_FIRST = {"emd", "quadratic_form", "quadratic_chi", "city_block", "chi_squared"}


def picked(offered: Sequence[str], label: str = "Distances to show", key: str = "") -> list[str]:
    """Kept as those left out, so that a distance newly chosen in the sidebar shows at once.

    Each `key` has a choice of its own.
    """
    at_first = AT_FIRST if AT_FIRST & set(offered) else set(offered)
    kept_as = f"left-out-{key}"
    left_out = st.session_state.setdefault(kept_as, set(featured_distances()) - at_first)

    def pick(names: list[str]) -> None:
        st.session_state[kept_as] = (left_out | set(offered)) - set(names)

    names = [name for name in offered if name not in left_out]
    st.pills(
        label,
        offered,
        format_func=lambda name: CATALOGUE[name].title,
        selection_mode="multi",
        wrap=True,
        help="“Choose distances” in the sidebar offers more.",
        **bound(f"picked-{key}", list(names), pick),
    )
    return names
