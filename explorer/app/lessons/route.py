"""Where in the lessons a visitor is. The address holds it, so every screen has a link."""

from dataclasses import dataclass

import streamlit as st

from explorer.app.lessons.lesson import Lesson


@dataclass(frozen=True)
class Place:
    slug: str
    #: The section, counted from 1.
    step: int = 1


def here(lessons: dict[str, Lesson]) -> Place | None:
    """The place in the address; None if it names no lesson."""
    slug = st.query_params.get("lesson", "")
    if slug not in lessons:
        return None
    steps = {str(step): step for step in range(1, len(lessons[slug].sections) + 1)}
    return Place(slug, steps.get(st.query_params.get("step", ""), 1))


def go(place: Place | None) -> None:
    """To a place or, with None, to the list of lessons."""
    query = {"lesson": place.slug, "step": str(place.step)} if place else {}
    st.query_params.from_dict(query)


def neighbours(lessons: dict[str, Lesson], place: Place) -> tuple[Place | None, Place | None]:
    """The screens before and after, across lessons; None before the first and after the last."""
    places = [
        Place(slug, step + 1) for slug in lessons for step in range(len(lessons[slug].sections))
    ]
    tour = [None, *places, None]
    index = tour.index(place)
    return tour[index - 1], tour[index + 1]
