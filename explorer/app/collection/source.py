"""Choosing the collection: an example, or the visitor's own files."""

from typing import Any

import streamlit as st

from explorer.app import jobs
from explorer.app.blocks.text import literal
from explorer.app.collection.study import Choices, Study
from explorer.data import Ambiguous
from explorer.data.collection_examples import EXAMPLE_COLLECTIONS, example_collection
from explorer.data.collection_files import PICTURE_KINDS, read_collection
from explorer.data.pictures import SUFFIXES
from explorer.metrics.progress import Progress

SOURCES = EXAMPLE_COLLECTIONS | {"files": "Your files", "folder": "Your folder"}
AUTOMATIC = {"": "Work it out"}
ORIENTATIONS = AUTOMATIC | {"rows": "Each row", "columns": "Each column"}
KINDS = AUTOMATIC | {"counts": "Counts", "density": "Densities", "samples": "Raw samples"}
KINDS |= {"points": "2-D samples", "grid": "A grid in each file"}
CONTROLS = {"orientation": "A histogram is", "kind": "The values are", "columns": "Columns of bins"}
LINES_SHOWN = 20


def chosen() -> Study | None:
    """The study of the chosen source, once there is one."""
    choices: Choices = st.session_state.setdefault("collection_source", Choices())
    st.segmented_control(
        "Collection",
        list(SOURCES),
        format_func=SOURCES.__getitem__,
        required=True,
        **choices.widget("source", "scanners"),
    )
    source = choices["source"]
    if source in EXAMPLE_COLLECTIONS:
        if choices.get("example") != source:
            choices.update(example=source, study=Study.of(example_collection(source)))
        study: Study | None = choices["study"]
    else:
        study = _own(choices, source)
    if study:
        _describe(study)
    return study


def _own(choices: Choices, source: str) -> Study | None:
    key = f"collection-upload-{source}"
    with st.expander("Files, and how to read them", expanded=True):
        st.file_uploader(
            "A table with a histogram in each row or column, or many tables or pictures",
            accept_multiple_files="directory" if source == "folder" else True,
            help="Labels come from a column, from subfolders, or from names such as cat_07.",
            key=key,
            on_change=lambda: choices.update({key: st.session_state[key]}),
        )
        if not (files := choices.get(key)):
            return None
        options = _options(choices, [file.name.lower().endswith(SUFFIXES) for file in files])

    def work(progress: Progress) -> Study:
        sources = [(file.name, file.getvalue()) for file in files]
        try:
            return Study.of(read_collection(sources, progress=progress, **options))
        except Ambiguous as doubt:
            control = CONTROLS.get(doubt.option, doubt.option.title())
            answers = " or ".join(doubt.values[:8])
            raise ValueError(f"{doubt.why} Say which under “{control}”: {answers}.") from None

    return jobs.result_of("collection", ([f.file_id for f in files], options), work, "Reading")


def _options(choices: Choices, are_pictures: list[bool]) -> dict[str, Any]:
    menus, boxes = {}, {}
    if any(are_pictures):
        menus["picture"] = "Pictures become", {n: kind.title for n, kind in PICTURE_KINDS.items()}
    if not all(are_pictures):
        menus["orientation"] = CONTROLS["orientation"], ORIENTATIONS
        menus["kind"] = CONTROLS["kind"], KINDS
        menus["decimal"] = "Decimal", AUTOMATIC | {".": "Point", ",": "Comma"}
        boxes = {"label": "Column of labels", "columns": CONTROLS["columns"]}
        boxes |= {"positions": "Positions", "table": "Table"}
    with st.container(horizontal=True):
        for name, (label, menu) in menus.items():
            state = choices.widget(name, next(iter(menu)))
            st.selectbox(label, list(menu), format_func=menu.__getitem__, width=170, **state)
        for name, label in boxes.items():
            hint = "First..Last" if name == "columns" else "Name or number"
            st.text_input(label, placeholder=hint, width=140, **choices.widget(name, ""))
    return {name: choices[name] for name in [*menus, *boxes] if choices[name]}


def _describe(study: Study) -> None:
    collection = study.loaded
    bins = " × ".join(f"{length:,}" for length in collection.bins.shape)
    labels = f"{len(collection.groups):,} labels" if collection.groups else "no labels"
    summary = f"{len(collection):,} histograms of {bins} bins, with {labels}."
    st.caption(literal(" ".join([summary, *collection.notes[:LINES_SHOWN]])))
    if skipped := collection.skipped:
        lines = [f"- {literal(line)}" for line in skipped[:LINES_SHOWN]]
        st.warning("\n".join([f"Left out ({len(skipped):,}):", *lines]))
        if len(skipped) > LINES_SHOWN:
            st.download_button("All that was left out", "\n".join(skipped), "left-out.txt")
