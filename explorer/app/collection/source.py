"""Choosing the collection: an example, or the visitor's own files."""

from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer.app import jobs
from explorer.app.blocks.text import literal
from explorer.app.collection.study import Choices, Study
from explorer.app.collection.uploads import Uploads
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

Menus = dict[str, tuple[str, dict[str, str]]]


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
        if source not in choices:
            choices[source] = Study.of(example_collection(source))
        study: Study | None = choices[source]
    else:
        study = _own(choices.setdefault(source, Uploads(source)))
    if study:
        _describe(study)
    return study


def _own(uploads: Uploads) -> Study | None:
    panel, choices, files = st.container(), uploads.choices, list(uploads.files.values())
    menus, boxes = _fields([file.name.lower().endswith(SUFFIXES) for file in files])
    for name, (_, menu) in menus.items():
        choices.setdefault(name, next(iter(menu)))
    options = {name: value for name in [*menus, *boxes] if (value := choices.get(name))}
    study = _read(uploads.source, files, options) if files else None
    # It stays open while there is something to add or to put right.
    with panel.expander(uploads.title, expanded=study is None):
        uploads.show()
        _show_fields(choices, menus, boxes)
    return study


def _read(source: str, files: list[UploadedFile], options: dict[str, Any]) -> Study | None:
    def work(progress: Progress) -> Study:
        sources = [(file.name, file.getvalue()) for file in files]
        try:
            return Study.of(read_collection(sources, progress=progress, **options))
        except Ambiguous as doubt:
            control = CONTROLS.get(doubt.option, doubt.option.title())
            answers = " or ".join(doubt.values[:8])
            raise ValueError(f"{doubt.why} Say which under “{control}”: {answers}.") from None

    inputs = [file.file_id for file in files], options
    return jobs.result_of(f"collection-{source}", inputs, work, "Reading")


def _fields(are_pictures: list[bool]) -> tuple[Menus, dict[str, str]]:
    """The menus and the text boxes that bear on these files."""
    menus, boxes = {}, {}
    if any(are_pictures):
        menus["picture"] = "Pictures become", {n: kind.title for n, kind in PICTURE_KINDS.items()}
    if not all(are_pictures):
        menus["orientation"] = CONTROLS["orientation"], ORIENTATIONS
        menus["kind"] = CONTROLS["kind"], KINDS
        menus["decimal"] = "Decimal", AUTOMATIC | {".": "Point", ",": "Comma"}
        boxes = {"label": "Labels are in", "columns": CONTROLS["columns"]}
        boxes |= {"positions": "Positions", "table": "Table"}
    return menus, boxes


def _show_fields(choices: Choices, menus: Menus, boxes: dict[str, str]) -> None:
    with st.container(horizontal=True):
        for name, (label, menu) in menus.items():
            state = choices.widget(name, next(iter(menu)))
            st.selectbox(label, list(menu), format_func=menu.__getitem__, width=170, **state)
        for name, label in boxes.items():
            hint = "First..Last" if name == "columns" else "Name or number"
            st.text_input(label, placeholder=hint, width=140, **choices.widget(name, ""))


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
