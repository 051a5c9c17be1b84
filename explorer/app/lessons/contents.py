"""The list of lessons."""

import streamlit as st

from explorer.app.blocks.text import complain, literal
from explorer.app.lessons import route
from explorer.app.lessons.library import Library


def show(library: Library) -> None:
    st.title("Lessons", anchor=False)
    st.markdown(
        "One idea a screen, beside a figure that you can change. They follow Werman and Pele's"
        " tutorial *Distance Functions and Metric Learning, Part 1* (ECCV 2010), and an appendix"
        " that describes thirteen histogram distances. Page Down and Page Up turn the page."
    )
    if asked := st.query_params.get("lesson"):
        st.info(f"There is no lesson called “{literal(asked[:80])}”. Choose one below.")
    for fault in library.faults:
        complain(fault)
    cards = st.container(key="lesson-cards")
    for number, (slug, lesson) in enumerate(library.lessons.items(), start=1):
        with cards.container(border=True, height="stretch", gap=None):
            st.button(
                f"**{number}\\. {literal(lesson.title)}**",
                key=f"lesson-open-{number}",
                type="tertiary",
                on_click=route.go,
                args=[route.Place(slug)],
            )
            st.markdown(lesson.summary)
