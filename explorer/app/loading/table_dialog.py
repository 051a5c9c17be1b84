"""The dialog that loads histograms, samples or a matrix. Nothing changes until "Load"."""

import streamlit as st

from explorer.app import state
from explorer.app.blocks.chart import chart
from explorer.app.blocks.text import errors_shown, literal
from explorer.app.loading import pair, reading
from explorer.app.loading.upload import Upload, ask_for_uploads, close
from explorer.data import Contents, Scenario
from explorer.data.tables.choices import Log
from explorer.plots.bars import histograms

MATRICES = {
    "costs": "Ground matrix",
    "similarity": "Similarity matrix",
    "covariance": "Covariance matrix",
}


def show() -> None:
    titles = {"histograms": "Histograms or samples", **MATRICES}
    what = st.segmented_control(
        "What to load",
        list(titles),
        format_func=titles.__getitem__,
        default="histograms",
        required=True,
        label_visibility="collapsed",
    )
    uploads = ask_for_uploads(several=what not in MATRICES)
    if what in MATRICES:
        with errors_shown():
            _matrix(uploads, what)
    else:
        _histograms(uploads)


def _histograms(uploads: list[Upload]) -> None:
    result, binning, panels = st.container(), st.container(), st.container()
    if sampled := [upload for upload in uploads if upload.holds_samples()]:
        with binning:
            reading.show_binning(sampled)
    read = []
    for upload in uploads:
        with panels.container(border=True):
            if contents := reading.show(upload):
                read.append((upload.name, contents))
    if read:
        with result, errors_shown():
            _preview(read)


def _preview(read: list[tuple[str, Contents]]) -> None:
    current = state.current()
    left, right = st.columns([1, 3], gap="medium")
    with left:
        chosen = pair.choose(read, current)
    p, q, how = pair.combined(current, *chosen)
    names = [
        f"{side}: {h.name[:40]}".removesuffix(": ") for side, h in zip("PQ", (p, q), strict=True)
    ]
    with right:
        figure = histograms(p, q, names=names, height=175)
        chart(figure, "load-preview", "P and Q as they will be loaded")
    scenario = state.workspace().with_loaded(p, q)
    if scenario.ground.is_thresholded:
        how += f" The threshold of {scenario.ground.cap:g} is still on."
    _offer(scenario, how, f"From {' and '.join(name for name, _ in read)}. {how}")


def _matrix(uploads: list[Upload], setting: str) -> None:
    current = state.current()
    size = f"{current.p.size:,} × {current.p.size:,}"
    st.caption(f"A row and a column for each bin, named or in order: {size} for these bins.")
    for upload in uploads:
        document = upload.document()
        if (table := reading.show_table_choice(upload)) is not None:
            reading.show_decimal_mark(upload, table)
            reading.show_cells(table)
        title = document.choose_table(upload.choices.table, log := Log())
        scenario = current.changed(**{setting: document.matrix(title, current.p)})
        doubts = " ".join(doubt.why for doubt in log.doubts)
        _offer(scenario, doubts, f"{MATRICES[setting]} from {upload.name}.")


def _offer(scenario: Scenario, note: str, caption: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Load", type="primary", key="load-confirm"):
            state.open_scenario(scenario, caption)
            close()
        st.caption(literal(note), width="stretch")
