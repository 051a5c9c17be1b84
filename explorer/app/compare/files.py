"""The row at the top of Compare: presets, loading, saving and sharing."""

import importlib
from collections.abc import Callable
from urllib.parse import urlsplit

import streamlit as st

from explorer.analysis import measure
from explorer.analysis.downloads import plan_csv, table_csv
from explorer.app import state
from explorer.app.blocks.text import complain, errors_shown, literal
from explorer.app.compare.links import share
from explorer.app.workspace import Workspace
from explorer.data import saving
from explorer.data.csv_export import for_excel
from explorer.data.presets import PRESETS


def show(workspace: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        presets = {preset.title: preset for preset in PRESETS.values()}
        if title := st.menu_button("Presets", list(presets), icon=":material/auto_awesome:"):
            state.open_preset(presets[title])
            st.rerun()
        if source := st.menu_button("Load", list(SOURCES), icon=":material/upload:"):
            st.dialog(source, width="large", on_dismiss="rerun")(SOURCES[source])()
        if st.button("Save", icon=":material/download:"):
            _save(workspace)
        if st.button("Share", icon=":material/link:"):
            _share(workspace)
        st.caption(literal(workspace.caption), width="stretch")


def _dialog_of(module: str) -> Callable[[], None]:
    # Imported late: the readers need libraries that the first screen does not.
    def show() -> None:
        importlib.import_module(f"explorer.app.{module}").show()

    return show


def _open_saved() -> None:
    if upload := st.file_uploader("A scenario that was saved from this app (JSON)"):
        try:
            state.open_scenario(saving.from_json(upload.getvalue()), upload.name)
        except ValueError as error:
            complain(error)
        else:
            st.rerun()


SOURCES = {
    "Table, samples or matrix": _dialog_of("loading.table_dialog"),
    "Pictures": _dialog_of("loading.picture_dialog"),
    "Saved scenario": _open_saved,
}


@st.dialog("Save")
def _save(workspace: Workspace) -> None:
    scenario = workspace.scenario

    def offer(label: str, name: str, contents: Callable[[], str | bytes]) -> None:
        st.download_button(label, contents, name, on_click="ignore", width="stretch")

    offer("Scenario, to reopen later (JSON)", "scenario.json", lambda: saving.to_json(scenario))
    offer(
        "Table of distances (CSV)", "distances.csv", lambda: for_excel(table_csv(measure(scenario)))
    )
    with errors_shown():
        scenario.plan  # noqa: B018  (says why, if there is none)
        offer("Flow plan (CSV)", "plan.csv", lambda: for_excel(plan_csv(scenario)))


@st.dialog("Share", width="medium")
def _share(workspace: Workspace) -> None:
    with errors_shown():
        address = urlsplit(st.context.url or "")._replace(query=share(workspace.scenario))
        st.write("This link holds both histograms and every setting. Nothing is kept on a server.")
        st.code(address.geturl(), language=None)
