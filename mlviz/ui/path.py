"""The way through the course: cards, previous and next, and the marks on what is done."""

from html import escape

import streamlit as st

from mlviz.catalog import LESSONS
from mlviz.frame.lesson import Lesson, folder_of
from mlviz.frame.markup import markdown_text
from mlviz.frame.sources import takes_tables
from mlviz.ui.browser import browser_part
from mlviz.ui.keeper import own_table
from mlviz.ui.served_course import course
from mlviz.ui.site import homework_page, lecture_page, page_of
from mlviz.wording import listed


def lesson_link(lesson: Lesson, label: str) -> None:
    st.page_link(page_of(lesson), label=label)


def tour_link(lesson: Lesson, label: str) -> None:
    """Into the tour, unless that would hide what the visitor or their instructor has put there."""
    visit = st.session_state.get("visits", {}).get(lesson.slug)
    is_prepared = course().notes.get(lesson.slug) or course().saved_views.get(lesson.slug)
    has_table = own_table().is_offered and takes_tables(lesson.settings)
    is_new = not (is_prepared or has_table or (visit and not visit.place))
    st.page_link(page_of(lesson), label=label, query_params={"tour": "1"} if is_new else None)


def lesson_card(lesson: Lesson) -> None:
    with st.container(key=f"card-{lesson.slug}", gap=None):
        thumbnail = f"assets/lessons/{folder_of(lesson.slug).name}/thumbnail"
        st.html(
            f'<div class="thumbnail"><img src="{thumbnail}-light.webp" alt="">'
            f'<img src="{thumbnail}-dark.webp" alt=""></div>'
            f'<p class="card-name">{escape(lesson.name)} · {lesson.minutes} min</p>'
        )
        tour_link(lesson, lesson.title)
        if lesson.builds_on:
            earlier = listed(LESSONS[slug].name for slug in lesson.builds_on)
            st.html(f'<p class="card-needs">Builds on {escape(earlier)}</p>')


def first_path(current: Lesson | None = None) -> None:
    """The short way through the course: on the home page, and under each lesson along it."""
    lessons = course().first_path
    if not lessons or (current and current not in lessons):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="first-path"):
        opening = "The half-hour path" if current else "Half an hour? Start here"
        st.html(f"<b>{opening}</b>", width="content")
        for number, lesson in enumerate(lessons, 1):
            tour_link(lesson, f"**{number}**\u2002{lesson.name}")


def lecture_links(label: str = "Lectures") -> None:
    if course().lectures:
        with st.container(horizontal=True, vertical_alignment="center", key="lecture-list"):
            st.html(f"<b>{label}</b>", width="content")
            for lecture in course().lectures:
                title = markdown_text(lecture.title)
                st.page_link(lecture_page(), label=title, query_params={"id": lecture.id})


def homework_links() -> None:
    if course().homework:
        with st.container(horizontal=True, vertical_alignment="center", key="homework-list"):
            st.html("<b>Homework</b>", width="content")
            for homework in course().homework:
                label = markdown_text(homework.title)
                st.page_link(homework_page(), label=label, query_params={"id": homework.id})


def done_marks(slug: str | None = None, answered: bool = False) -> None:
    """Ticks the cards of finished lessons or, given a slug, shows that lesson's own tick box."""
    browser_part("done", key="done", data={"slug": slug, "answered": answered}, width="content")


def footer(lesson: Lesson, answered: bool) -> None:
    lessons = course().lessons
    place = lessons.index(lesson) if lesson in lessons else None
    if lesson.builds_on:
        with st.container(horizontal=True, vertical_alignment="center", key="builds-on"):
            st.html("Builds on", width="content")
            for slug in lesson.builds_on:
                lesson_link(LESSONS[slug], LESSONS[slug].name)
    first_path(lesson)
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", key="path"
    ):
        if place:
            lesson_link(lessons[place - 1], f"← Previous: {lessons[place - 1].name}")
        done_marks(lesson.slug, answered)
        if place is not None and place + 1 < len(lessons):
            lesson_link(lessons[place + 1], f"Next: {lessons[place + 1].name} →")
