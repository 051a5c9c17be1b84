"""A search for one parameter's best value, which can then be applied."""

import streamlit as st

from explorer.analysis.tuning import tunable, tune
from explorer.app import jobs
from explorer.app.blocks.chart import chart
from explorer.app.collection import controls
from explorer.app.collection.study import Study
from explorer.metrics import CATALOGUE
from explorer.plots.scores import tuning_curve

TUNABLE = [name for name, record in CATALOGUE.items() if tunable(record)]


def show(study: Study) -> None:
    collection = study.collection
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.pick_distance(study, "Distance", "tuned", "quadratic_chi", TUNABLE)
        labels = {each.name: each.label for each in tunable(CATALOGUE[name])}
        kept = study.choices.widget("parameter", next(iter(labels)), labels)
        st.segmented_control(
            "Search over", list(labels), format_func=labels.__getitem__, required=True, **kept
        )
    parameter = study.choices["parameter"]
    tuning = jobs.result_of(
        "tuning",
        (parameter, study.inputs(name)),
        lambda progress: tune(collection, name, parameter, progress=progress),
        "Searching",
    )
    if tuning is None:
        return
    st.markdown(
        f"{labels[parameter]} = **{tuning.best:.3g}** is best on the training half. On the "
        f"held-out half its mean average precision is **{tuning.score:.3f}**; with the settings "
        f"in the sidebar it is {tuning.before:.3f}."
    )
    chart(tuning_curve(tuning), "tuning", "Mean average precision at each value")
    with st.container(horizontal=True):
        apply = f"Apply {labels[parameter]} = {tuning.best:.3g}"
        st.button(apply, type="primary", on_click=study.workspace.change, kwargs=tuning.changes)
        controls.download("Curve", f"{name}-{parameter}", tuning.csv)
    st.caption(
        "Each label's items are dealt into two halves. The held-out half has no say in the choice, "
        "so its score is fair. After you apply a value, the leaderboard on all items is a little "
        "optimistic." + " The largest threshold is the same as none." * (parameter == "threshold")
    )
