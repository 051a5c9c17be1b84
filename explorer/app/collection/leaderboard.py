"""The chosen distances, ranked by how well they retrieve the visitor's labels."""

from typing import Any

import streamlit as st

from explorer.analysis.retrieval import leaderboard
from explorer.app import jobs
from explorer.app.blocks.chart import chart
from explorer.app.collection import controls
from explorer.app.collection.study import Study
from explorer.data.csv_export import to_csv
from explorer.plots.scores import MEASURES, ranking


def show(study: Study) -> None:
    collection = study.collection
    if not (names := collection.settings.distances):
        st.info("Choose some distances in the sidebar.")
        return
    table = jobs.result_of(
        "leaderboard",
        study.inputs(*names),
        lambda progress: leaderboard(collection, names, progress, study.matrix),
        "Ranking",
    )
    if table is None:
        return
    if leaders := list(table["title"][table["rivals_best"]]):
        rivals = ", ".join(leaders[1:])
        st.markdown(
            f"**{leaders[0]}** retrieves these labels best, by mean average precision."
            + (f" Too close to call in a test paired by query: {rivals}." if rivals else "")
        )
        chart(ranking(table), "ranking", "Each distance's scores, with their intervals")
    st.caption(
        "Each item in turn is the query. Accuracy is how often its nearest neighbour has its "
        "label. Mean average precision is 1 when all items with its label come before any other. "
        "Bars are approximate 95% intervals over the queries. The test of closeness is paired: "
        "it compares two distances query by query, so it can part two whose bars overlap. "
        "Add distances in the sidebar."
    )
    scores = {c: st.column_config.NumberColumn(n, format="%.3f") for c, n in MEASURES.items()}
    seconds = st.column_config.NumberColumn("Seconds", format="%.3f")
    columns: dict[str, Any] = {"title": "Distance", **scores, "seconds": seconds, "note": "Note"}
    st.dataframe(table[list(columns)], hide_index=True, column_config=columns, height="content")
    controls.download(
        "Leaderboard", "leaderboard", lambda: to_csv(["name", *table], table.itertuples())
    )
