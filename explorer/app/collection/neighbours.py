"""One query's nearest items under two distances, side by side."""

import streamlit as st

from explorer.analysis.all_pairs import Neighbours, neighbours_of
from explorer.analysis.progress import part_of
from explorer.app import jobs
from explorer.app.blocks import layout
from explorer.app.blocks.text import literal
from explorer.app.collection import controls
from explorer.app.collection.study import Study
from explorer.data.csv_export import to_csv
from explorer.data.numbers import readable
from explorer.metrics.progress import Progress
from explorer.plots import style
from explorer.plots.collection import described
from explorer.plots.thumbnails import thumbnail

SHOWN = 6


def show(study: Study) -> None:
    collection = study.collection
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = controls.pick_item(study, "Query", "p", 0)
        names = [
            controls.pick_distance(study),
            controls.pick_distance(study, "Against", "rival", "chi_squared"),
        ]
        st.image(thumbnail(collection, query, style.P_COLOR))

    def work(progress: Progress) -> list[Neighbours]:
        return [
            neighbours_of(collection, query, name, SHOWN, part_of(progress, side, 2))
            for side, name in enumerate(names)
        ]

    inputs = query, study.inputs(*names)
    if not (lists := jobs.result_of("neighbours", inputs, work, "Searching")):
        return
    for side, (column, found) in enumerate(
        zip(layout.columns(1, 1, key="lists"), lists, strict=True)
    ):
        with column:
            _list(study, query, found, side)
    rows = [
        (found.distance.name, rank, collection.names[item], collection.labels[item], value)
        for found in lists
        for rank, (item, value) in enumerate(found.items.items(), 1)
    ]
    header = "distance", "rank", "name", "label", "value"
    controls.download("Neighbours", "neighbours", lambda: to_csv(header, rows))


def _list(study: Study, query: int, found: Neighbours, side: int) -> None:
    collection, label = study.loaded, study.loaded.labels[query]
    right = sum(collection.labels[item] == label for item in found.items)
    tally = f": {right} of {len(found.items)} have the query's label" if label else ""
    st.markdown(f"**{found.distance.title}**{tally}")
    if found.note:
        st.info(literal(found.note))
    for item, value in found.items.items():
        same = collection.labels[item] == label
        mark = (":green[✓ same label]" if same else ":red[✗ other label]") if label else ""
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.image(thumbnail(collection, item, style.Q_COLOR))
            text = f"{literal(described(collection, item))}  \n{readable(value)} &nbsp; {mark}"
            st.markdown(text, width="stretch")
            if st.button("Compare", key=f"neighbour-{side}-{item}"):
                controls.open_pair(study, query, item, found.distance.name)
