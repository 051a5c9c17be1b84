"""A file in the dialog, with the user's corrections to how it is read."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from explorer.data.tables import Choices, Contents, Document
from explorer.data.tables.limits import MAX_FILE_BYTES

PASTED = "Pasted cells"
#: What a correction makes meaningless.
RESETS = {
    "table": ("kind", "orientation", "columns", "positions", "label", "layout"),
    "kind": ("columns", "positions", "label"),
    "orientation": ("columns", "positions", "label"),
    "positions": ("columns",),
}


@dataclass
class Upload:
    key: str
    name: str
    data: bytes
    choices: Choices = field(default_factory=Choices)
    _document: Document | None = None
    _contents: Contents | None = None
    _sampled: bool = False

    def document(self) -> Document:
        if self._document is None:
            self._document = Document.open(self.data, self.name, self.choices.decimal)
        return self._document

    def contents(self) -> Contents:
        """The best reading, worked out once for each set of choices."""
        if self._contents is None:
            self._contents = self.document().read(self.choices, guess=True, skip_bad=True)
            self._sampled = bool(self._contents.samples)
        return self._contents

    def holds_samples(self) -> bool:
        """Also where the binning asked for has failed, so that it can be put right."""
        try:
            return bool(self.contents().samples)
        except ValueError:
            return self._sampled

    def correct(self, **changes: Any) -> None:
        stale = {
            each: getattr(Choices(), each) for name in changes for each in RESETS.get(name, ())
        }
        if (choices := replace(self.choices, **stale | changes)) != self.choices:
            self._document = self._document if choices.decimal == self.choices.decimal else None
            self.choices, self._contents = choices, None


def ask_for_uploads(*, several: bool) -> list[Upload]:
    """The files that were dropped and the cells that were pasted."""
    left, right = st.columns(2)
    files = left.file_uploader(
        "CSV, text, Excel, JSON or NumPy",
        accept_multiple_files=True,
        max_upload_size=MAX_FILE_BYTES // 2**20,
        key="load-files",
        help="One file may hold P, Q or both. Drop two files to take one from each.",
    )
    text = right.text_area(
        "Or paste cells, then press Ctrl+Enter",
        height=68,
        placeholder="size\tbefore\tafter\n0-10\t3\t1",
        key="load-text",
    )
    known: dict[str, Upload] = st.session_state.get("load-uploads", {})
    uploads = [known.get(f.file_id) or Upload(f.file_id, f.name, f.getvalue()) for f in files]
    if text.strip():
        key = f"pasted{hash(text)}"
        uploads.append(known.get(key) or Upload(key, PASTED, text.encode(errors="replace")))
    st.session_state["load-uploads"] = {upload.key: upload for upload in uploads}
    return uploads if several else uploads[-1:]


def lay_out_all(layout: object) -> None:
    """P and Q share their bins, so one choice serves every file."""
    for upload in st.session_state.get("load-uploads", {}).values():
        upload.correct(layout=layout)


def close() -> None:
    """Close the dialog, and let go of the files."""
    st.session_state.pop("load-uploads", None)
    st.rerun()
