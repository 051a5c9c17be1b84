"""Choosing a picture: one of the examples, or an upload."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer.app.blocks.text import complain
from explorer.data.pictures import EXAMPLES, SUFFIXES, Picture, example_picture, read_picture

THUMBNAIL = 640


def choose_picture(label: str, example: str, *, key: str) -> tuple[Picture, Picture] | None:
    """The picture and its thumbnail; or None, with the reason shown, if an upload is unreadable.

    The last upload joins the list, and so outlives a closed dialog or a visit to another page.
    """
    memory, choice, kept = st.session_state, f"{key}-choice", f"{key}-kept"

    def take_upload() -> None:
        memory[kept] = new = memory[f"{key}-upload"]
        memory[choice] = example if new is None else new.file_id

    titles = {name: f"{each.title} ({each.credit})" for name, each in EXAMPLES.items()}
    if (upload := memory.get(kept)) is not None:
        titles = {upload.file_id: f"Yours: {upload.name}"} | titles
    memory.setdefault(choice, example)
    name = st.selectbox(
        label, list(titles), format_func=titles.__getitem__, key=choice, persist_state="session"
    )
    st.file_uploader(
        f"Upload: {label}",
        list(SUFFIXES),
        key=f"{key}-upload",
        on_change=take_upload,
        label_visibility="collapsed",
    )
    try:
        return _example(name) if name in EXAMPLES else _uploaded(name, memory[kept])
    except ValueError as error:
        complain(error)
        return None


@st.cache_resource(show_spinner=False)
def _example(name: str) -> tuple[Picture, Picture]:
    return example_picture(name), example_picture(name).thumbnail(THUMBNAIL)


# Decoded photos are large, so all visitors together keep only a few. Each upload has its own id.
@st.cache_resource(max_entries=4, ttl=600, show_spinner="Reading the picture")
def _uploaded(file_id: str, _upload: UploadedFile) -> tuple[Picture, Picture]:
    picture = read_picture(_upload.getvalue(), _upload.name)
    return picture, picture.thumbnail(THUMBNAIL)
