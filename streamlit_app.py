"""Start the app with a bare `streamlit run`."""

import streamlit as st

from explorer.app import main, startup

app = st.App(main.show, routes=startup.routes(), lifespan=startup.lifespan)
