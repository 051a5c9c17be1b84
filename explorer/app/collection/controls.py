"""Controls that several tabs share."""

from collections.abc import Callable, Sequence

import streamlit as st

from explorer.analysis.all_pairs import DistanceMatrix
from explorer.app import state
from explorer.app.blocks.text import literal
from explorer.app.collection.study import Study
from explorer.data.csv_export import for_excel
from explorer.metrics import CATALOGUE
from explorer.plots.collection import described


def pick_distance(
    study: Study,
    label: str = "Distance",
    name: str = "distance",
    default: str = "emd",
    among: Sequence[str] = tuple(CATALOGUE),
) -> str:
    kept = study.choices.widget(name, default, among)
    st.selectbox(label, among, format_func=lambda each: CATALOGUE[each].title, width=220, **kept)
    return str(study.choices[name])


def pick_item(study: Study, label: str, name: str, default: int) -> int:
    items = range(len(study.loaded))
    # The box tells options apart by their text, so each carries its number.
    texts = [f"{item + 1}. {described(study.loaded, item)}" for item in items]
    kept = study.choices.widget(name, default)
    st.selectbox(label, items, format_func=texts.__getitem__, width=220, **kept)
    return int(study.choices[name])


def open_pair(study: Study, p: int, q: int, distance: str) -> None:
    collection = study.collection
    shown = collection.changed(distances=(*collection.settings.distances, distance))
    names = f"P is {described(collection, p)} and Q is {described(collection, q)}"
    state.open_in_compare(shown.scenario(p, q), f"{names}, from the collection.")


def download(label: str, name: str, csv: Callable[[], str]) -> None:
    """The file is made only when it is asked for."""
    st.download_button(
        label,
        lambda: for_excel(csv()),
        f"{name}.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )


def show_notes(matrix: DistanceMatrix) -> None:
    if matrix.notes:
        st.warning("  \n".join(map(literal, matrix.notes)))
