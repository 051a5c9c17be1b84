"""The visitor's files, kept here because an uploader forgets them on a visit to another page."""

from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer.app.blocks.text import literal
from explorer.app.collection.study import Choices

NAMES_SHOWN = 30


@dataclass
class Uploads:
    #: "files" or "folder".
    source: str
    files: dict[str, UploadedFile] = field(default_factory=dict)
    #: How to read them.
    choices: Choices = field(default_factory=Choices)
    #: Each batch gets a new, empty uploader, so that there is only one list of files.
    batches: int = 0

    @property
    def title(self) -> str:
        loaded = f" ({len(self.files):,} loaded)" if self.files else ""
        return f"Files{loaded}, and how to read them"

    def show(self) -> None:
        key = f"collection-upload-{self.source}-{self.batches}"
        st.file_uploader(
            "Add more. A file replaces one of the same name"
            if self.files
            else "A table with a histogram in each row or column, or many tables or pictures",
            accept_multiple_files="directory" if self.source == "folder" else True,
            help="Labels come from a column or a row, from subfolders, or from names like cat_07.",
            key=key,
            on_change=lambda: self.add(st.session_state[key]),
        )
        if names := list(self.files):
            more = f" and {len(names) - NAMES_SHOWN:,} more" if names[NAMES_SHOWN:] else ""
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(literal(f"Loaded: {', '.join(names[:NAMES_SHOWN])}{more}"))
                st.button("Clear files", on_click=self.clear, icon=":material/delete:")

    def add(self, files: list[UploadedFile]) -> None:
        self.files.update({file.name: file for file in files})
        self.batches += 1

    def clear(self) -> None:
        """What was said about these files must not bear on the next ones."""
        self.files, self.choices = {}, Choices()
