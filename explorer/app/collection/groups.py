"""Whether the groups differ by more than chance, and which items stand apart."""

import streamlit as st

from explorer.analysis.all_pairs import DistanceMatrix
from explorer.analysis.groups import GroupComparison, Outlier, compare_groups, outliers
from explorer.analysis.progress import part_of
from explorer.app import jobs
from explorer.app.blocks.chart import chart
from explorer.app.blocks.text import literal
from explorer.app.collection import controls
from explorer.app.collection.study import Study
from explorer.data.csv_export import to_csv
from explorer.data.numbers import readable
from explorer.metrics.progress import Progress
from explorer.plots.scores import group_boxes

Findings = tuple[DistanceMatrix, GroupComparison | None, list[Outlier]]
LEVEL = 0.05


def show(study: Study) -> None:
    collection = study.collection
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.pick_distance(study)
        kept = study.choices.widget("groups", [])
        hint = "All groups. Choose two or more to test only those."
        st.multiselect("Groups", list(collection.groups), placeholder=hint, **kept)
    labels = study.choices["groups"] if len(study.choices["groups"]) > 1 else None

    def work(progress: Progress) -> Findings:
        matrix = study.matrix(collection, name, part_of(progress, 0, 2))
        if not 1 < len(collection.groups) < len(collection):
            return matrix, None, outliers(matrix)
        comparison = compare_groups(matrix, labels, progress=part_of(progress, 1, 2))
        return matrix, comparison, outliers(matrix)

    inputs = labels, study.inputs(name)
    if not (findings := jobs.result_of("groups", inputs, work, "Comparing groups")):
        return
    matrix, comparison, far = findings
    controls.show_notes(matrix)
    if comparison:
        _comparison(matrix, comparison)
    else:
        st.info("Comparing groups needs at least two labels, and two items that share one.")
    _outliers(study, far)


def _comparison(matrix: DistanceMatrix, comparison: GroupComparison) -> None:
    differ = comparison.p_value <= LEVEL
    verdict = "These groups differ" if differ else "No sign that these groups differ"
    st.markdown(f"**{verdict}**: R = {comparison.separation:.3f}, p = {comparison.p_value:.3f}.")
    title = matrix.distance.title + " (below its largest)" * matrix.distance.is_similarity
    chart(group_boxes(comparison, title), "boxes", "Distances within and between groups")
    st.caption(
        "R is 0 when labels say nothing, and 1 when every pair within a group is nearer than any "
        f"pair between groups. p comes from {comparison.shuffles} shuffles of the items' labels, "
        "since distances that share an item are not independent. A large p does not prove that "
        "groups are alike. Whiskers reach the extremes."
    )
    controls.download("Quartiles", "groups", comparison.csv)


def _outliers(study: Study, far: list[Outlier]) -> None:
    st.subheader("Outliers", anchor=False)
    if not far:
        st.write("No item is unusually far from the rest of its group.")
        return
    header = "Name", "Label", "Median distance to its group", "Usual in that group"
    rows = [(study.loaded.names[o.item], study.loaded.labels[o.item], *o[1:]) for o in far]
    # Not st.dataframe, whose own download would pass a name such as "=1+1" on as a formula.
    cells = [(*map(literal, row[:2]), *map(readable, row[2:])) for row in rows]
    st.table([dict(zip(header, row, strict=True)) for row in cells], hide_index=True)
    controls.download("Outliers", "outliers", lambda: to_csv(header, rows))
