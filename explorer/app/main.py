"""What runs for every page."""

from pathlib import Path

import streamlit as st

from explorer.app import navigation, startup

HERE = Path(__file__).parent
LOGO = (HERE / "logo.svg").read_text("utf-8")
ICON = (HERE / "icon.svg").read_text("utf-8")
STYLES = f"<style>{(HERE / 'page.css').read_text('utf-8')}</style>"


def show() -> None:
    st.set_page_config(page_title="Histogram Explorer", page_icon=ICON, layout="wide")
    st.logo(LOGO, icon_image=ICON, size="large")
    st.html(STYLES)
    st.navigation(navigation.pages(), position="top").run()
    startup.load_the_rest()
