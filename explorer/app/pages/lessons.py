"""The lessons: a list of them, or one section of one beside its live figure."""

from importlib.resources import files

import streamlit as st

from explorer.app.blocks.controls import bound
from explorer.app.blocks.text import complain, literal
from explorer.app.lessons import contents, live, route
from explorer.app.lessons.lesson import Lesson, Section
from explorer.app.lessons.library import library
from explorer.app.lessons.route import Place
from explorer.editor.in_streamlit import Component

STYLES = f"<style>{(files('explorer.app.lessons') / 'lessons.css').read_text('utf-8')}</style>"
CLICKER = Component("explorer.app.lessons", "clicker")


def show() -> None:
    st.html(STYLES)
    found = library()
    place = route.here(found.lessons)
    if place is None:
        contents.show(found)
        return
    _bar(found.lessons, place)
    section = found.lessons[place.slug].sections[place.step - 1]
    try:
        _screen(section, key=f"{list(found.lessons).index(place.slug)}-{place.step}")
    except ValueError as error:
        complain(f"{section.path.name}, section “{section.title}”: {error}")


def _bar(lessons: dict[str, Lesson], place: Place) -> None:
    lesson, (before, after) = lessons[place.slug], route.neighbours(lessons, place)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("All lessons", icon=":material/list:", on_click=route.go, args=[None])
        number = list(lessons).index(place.slug) + 1
        st.markdown(f"**{number}\\. {literal(lesson.title)}**", width="stretch")
        st.segmented_control(
            "Section",
            range(1, len(lesson.sections) + 1),
            required=True,
            label_visibility="collapsed",
            **bound("lesson-step", place.step, lambda step: route.go(Place(place.slug, step))),
        )
        st.button("Previous", key="lesson-previous", on_click=route.go, args=[before])
        st.button("Next", key="lesson-next", type="primary", on_click=route.go, args=[after])
    CLICKER.show("lesson-clicker", {})


def _screen(section: Section, key: str) -> None:
    scene, (text, question, answer) = section.scene, section.parts
    left, right = st.container(key="lesson-screen").columns([9, 11], gap="large")
    with left.container(key="lesson-text"):
        st.header(section.title, anchor=False)
        st.markdown(text)
        if question:
            with st.container(key="lesson-question"):
                st.markdown(f"**Predict.** {question}")
                if st.toggle("Show the answer", key=f"lesson-{key}-answer"):
                    st.markdown(answer)
    if scene:
        with right:
            live.show(scene, key, f"From the lesson “{section.title}”.")
