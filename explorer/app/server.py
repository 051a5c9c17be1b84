"""The script that the `histogram-explorer` command runs, with `.streamlit/` beside it."""

import streamlit as st

from explorer.app import main, startup

app = st.App(main.show, routes=startup.routes(), lifespan=startup.lifespan)
