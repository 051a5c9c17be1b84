"""How a file was read, with a control to correct each part of that."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from explorer.app.blocks.controls import bound, choice
from explorer.app.blocks.text import complain, literal
from explorer.app.loading.upload import Upload, lay_out_all
from explorer.data.tables import Choices, Contents
from explorer.data.tables.choices import NO_COLUMN, Log
from explorer.data.tables.sheets.blocks import Table

KINDS = {
    "counts": "Counts",
    "samples": "Samples",
    "density": "Densities",
    "cumulative": "Cumulative",
    "points": "2-D samples",
    "grid": "Grid",
}
LAYOUTS = {"line": "Line", "circle": "Circle", "categories": "No order"}
CONTROLS = {
    "kind": "The values are",
    "orientation": "Histograms are in",
    "table": "Table or sheet",
    "columns": "Columns of values",
    "positions": "Bins are described by",
    "label": "Rows are grouped by",
    "decimal": "Decimal mark",
    "layout": "Order of the bins",
}
ROWS_SHOWN, COLUMNS_SHOWN, COLUMNS_OFFERED = 50, 40, 300


def show(upload: Upload) -> Contents | None:
    """The file's histograms, or None once the reason is on show."""
    contents = None
    try:
        _report(upload.name, contents := upload.contents())
    except ValueError as error:
        complain(f"{upload.name}: {error}")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        table = show_table_choice(upload, both=bool(contents and contents.choices.table is None))
        if table is not None:
            _controls(upload, table, contents.choices if contents else upload.choices)
            _layout(upload, contents)
    if table is not None:
        with right:
            show_cells(table)
    return contents


def show_table_choice(upload: Upload, *, both: bool = False) -> Table | None:
    """Let the user choose among several tables, and give the chosen one's cells."""
    try:
        document = upload.document()
    except ValueError:  # already on show
        return None
    title = document.choose_table(upload.choices.table, Log())
    if len(document.tables) > 1:
        tied = _tied(upload, "table", None if both else title)
        st.selectbox(CONTROLS["table"], list(document.tables), placeholder="Both", **tied)
    table = document.tables[title]
    return table if isinstance(table, Table) else None


def show_cells(table: Table) -> None:
    corner = table.cells[:ROWS_SHOWN, :COLUMNS_SHOWN]
    names = table.names[:COLUMNS_SHOWN]
    columns = {name: corner[:, index].texts() for index, name in enumerate(names)}
    st.dataframe(columns, height=215, row_height=26, hide_index=True)


def show_decimal_mark(upload: Upload, table: Table) -> None:
    marks, help = {".": "1.5", ",": "1,5"}, "The other mark then separates thousands."
    _choice(upload, "decimal", marks, table.cells.decimal, help)


def show_binning(uploads: list[Upload]) -> None:
    """One set of controls for all the samples, since they share their bins."""
    boxes = st.columns(4)
    automatic: dict[str, Any] = {"value": None, "placeholder": "automatic"}
    bins = boxes[0].number_input("Bins", min_value=1, key="load-bins", **automatic)
    low = boxes[1].number_input("From", format="%g", key="load-low", **automatic)
    high = boxes[2].number_input("To", format="%g", key="load-high", **automatic)
    background = boxes[3].number_input(
        "Leave out the value",
        value=None,
        format="%g",
        placeholder="none",
        key="load-background",
        help="Such as the 0 of an image's background, which would swamp the other bins.",
    )
    for upload in uploads:
        upload.correct(
            bins=bins,
            range=None if low is None and high is None else (low, high),
            background=background,
        )


def _report(name: str, contents: Contents) -> None:
    st.markdown(f"**{literal(name)}** &ensp; {literal(' '.join(contents.notes))}")
    warnings = [f"{doubt.why} Check “{CONTROLS[doubt.option]}”." for doubt in contents.doubts]
    warnings += [f"Left out: {why}" for why in contents.skipped[:3]]
    if more := contents.skipped[3:]:
        warnings.append(f"So are {len(more):,} more.")
    if warnings:
        st.warning("  \n".join(map(literal, warnings)))


def _controls(upload: Upload, table: Table, settled: Choices) -> None:
    help = "Counts are binned already. Samples are raw values, still to be counted into bins."
    _choice(upload, "kind", KINDS, settled.kind, help)
    row = st.container(horizontal=True)
    with row.container(width=130):
        show_decimal_mark(upload, table)
    if settled.kind == "grid":
        return
    with row.container(width=180):
        options = {"columns": "Columns", "rows": "Rows"}
        _choice(upload, "orientation", options, settled.orientation, "One histogram in each.")
    if not 1 < len(table.names) <= COLUMNS_OFFERED:
        return
    if settled.orientation != "rows":
        role = "label" if settled.kind in ("samples", "points") else "positions"
        words = {None: "Automatic", NO_COLUMN: "No column"}
        row.selectbox(
            CONTROLS[role],
            [*words, *(name for name in table.names if name not in words)],
            format_func=lambda name: words.get(name, name),
            placeholder=words[None],
            **_tied(upload, role, getattr(upload.choices, role)),
        )
    tied = _tied(upload, "columns", list(settled.columns))
    st.multiselect(CONTROLS["columns"], table.names, placeholder="Automatic", **tied)


def _layout(upload: Upload, contents: Contents | None) -> None:
    layout: str | None = contents.histograms[0].layout if contents else upload.choices.layout
    if layout != "grid" and not (contents and contents.samples):
        help = "Words such as “Agree” keep the file's order. With no order, any two are 1 apart."
        key = f"load-layout-{upload.key}"
        choice(CONTROLS["layout"], LAYOUTS, layout or "", lay_out_all, key=key, help=help)


def _choice(upload: Upload, option: str, options: dict[str, str], value: Any, help: str) -> None:
    key = f"load-{option}-{upload.key}"
    choice(CONTROLS[option], options, value, _correcting(upload, option), key=key, help=help)


def _tied(upload: Upload, option: str, value: Any) -> dict[str, Any]:
    return bound(f"load-{option}-{upload.key}", value, _correcting(upload, option))


def _correcting(upload: Upload, option: str) -> Callable[[Any], None]:
    return lambda value: upload.correct(**{option: value})
