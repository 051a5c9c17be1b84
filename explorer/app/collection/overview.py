"""The matrix and the map, on which a click chooses a pair."""

import streamlit as st

from explorer.analysis.all_pairs import DistanceMatrix
from explorer.analysis.arrangement import Map, cluster_order, map_of
from explorer.app import jobs
from explorer.app.blocks import layout
from explorer.app.blocks.chart import chart
from explorer.app.collection import controls
from explorer.app.collection.study import Study
from explorer.data.numbers import readable
from explorer.editor.in_streamlit import Message
from explorer.metrics.arrays import Indices
from explorer.metrics.progress import Progress
from explorer.plots.collection import item_map, ordered_matrix, shown_items


def show(study: Study) -> None:
    collection = study.collection
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.pick_distance(study)
        p = controls.pick_item(study, "P", "p", 0)
        q = controls.pick_item(study, "Q", "q", len(collection) - 1)
        if st.button("Open in Compare", type="primary"):
            controls.open_pair(study, p, q, name)

    def work(progress: Progress) -> tuple[DistanceMatrix, Indices, Map]:
        matrix = study.matrix(collection, name, progress)
        return matrix, cluster_order(matrix), map_of(matrix)

    if not (result := jobs.result_of("overview", study.inputs(name), work, "All pairs")):
        return
    matrix, order, placed = result

    def choose_cell(point: Message) -> None:
        if point["curveNumber"] == 0:
            row, column = shown_items(order).take([int(point["y"]), int(point["x"])], mode="clip")
            study.choices.update(p=int(row), q=int(column))

    def choose_point(point: Message) -> None:
        if (item := point.get("customdata")) in range(len(collection)):
            study.choices.update(p=study.choices["q"], q=item)

    st.markdown(
        f"{matrix.distance.title} of P and Q: **{readable(matrix.values[p, q])}**. "
        "Choose another pair above, or click a cell of the matrix or two points of the map."
    )
    left, right = layout.columns(1, 1, key="overview")
    with left:
        chart(ordered_matrix(matrix, order), "matrix", "The distance matrix", choose_cell)
    with right:
        chart(item_map(collection, placed, (p, q)), "map", "A map of the items", choose_point)
    controls.show_notes(matrix)
    controls.download("Matrix", name, matrix.csv)
