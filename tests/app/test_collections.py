import time

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from explorer.app.collection.study import Choices, Study
from explorer.app.pages.collections import TABS
from explorer.data.collection import Collection

COLLECTIONS = {
    "all zeros": Collection.of(np.zeros((8, 3)), "ab" * 4),
    "one bin": Collection.of(np.ones((8, 1)), "ab" * 4),
    "two unlabelled grids": Collection.of([np.eye(2), np.ones((2, 2))]),
    "an empty item": Collection.of(np.tril(np.ones((8, 5)), -1), "ab" * 4),
}


def page():
    from explorer.app.pages import collections

    collections.show()


@pytest.mark.parametrize("name", COLLECTIONS)
def test_no_tab_ends_in_a_traceback(name):
    app, study = AppTest.from_function(page, default_timeout=60), Study.of(COLLECTIONS[name])
    source = Choices(source="scanners", scanners=study)
    app.session_state["collection_source"] = source
    for tab in TABS:
        while True:
            app.session_state["collection-tabs"] = tab
            if not app.run().get("progress"):
                break
            time.sleep(0.1)
        assert not app.exception
        assert app.session_state["collection-tabs-last"] == tab


def test_a_matrix_is_kept_until_a_setting_that_it_uses_changes():
    study = Study.of(COLLECTIONS["an empty item"])
    before = {name: study.matrix(study.collection, name, None) for name in ("emd", "euclidean")}
    study.workspace.change(cutoff="threshold", threshold=1)
    assert study.matrix(study.collection, "euclidean", None) is before["euclidean"]
    assert np.nanmax(study.matrix(study.collection, "emd", None).values) < 1
    assert np.nanmax(before["emd"].values) == pytest.approx(2)


def test_an_example_keeps_its_settings_while_another_is_visited():
    def source_only():
        import streamlit as st

        from explorer.app.collection import source

        st.session_state["study"] = source.chosen()

    app = AppTest.from_function(source_only, default_timeout=60).run()
    app.session_state["study"].workspace.change(m=0.25)
    for source in ("textures", "scanners"):
        app.session_state["collection_source"]["source"] = source
        settings = app.run().session_state["study"].collection.settings
        assert (settings.value("m") == 0.25) == (source == "scanners")
