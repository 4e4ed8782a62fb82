"""The page of a lecture, and of plain lecture mode. assets/player.js leads through the steps."""

import streamlit as st

from mlviz.catalog import LESSONS
from mlviz.frame.lesson import Lesson
from mlviz.ui.arrival import new_visit, visit_to
from mlviz.ui.browser import browser_part, stylesheet
from mlviz.ui.controls import Offer
from mlviz.ui.keeper import keeper, own_table, waiting_for_table
from mlviz.ui.served_course import course
from mlviz.ui.site import lecture_page, page_of
from mlviz.ui.stage import stage
from mlviz.ui.visit import Visit

STYLE = stylesheet("slide.css", "lecture.css")


def lecturing() -> bool:
    return st.query_params.get("mode") == "lecture"


def start_lecture() -> None:
    st.query_params["mode"] = "lecture"
    st.session_state.pop("lecture visit", None)


def _offer_in(lesson: Lesson) -> Offer:
    return Offer(lesson.controls.lecture, (), course().presets(lesson), in_a_row=True)


def _lecture_visit(start: Visit | None) -> Visit:
    """One for all the lessons. The browser says what it is to show."""
    visit: Visit | None = st.session_state.get("lecture visit")
    if not visit:
        lesson = start.lesson if start else next(iter(LESSONS.values()))
        visit = st.session_state["lecture visit"] = new_visit(lesson)
        visit.name, visit.draws_charts = "lecture", True
        visit.offer_in, visit.offer = _offer_in, _offer_in(lesson)
        if start:
            # A long drawing is in no address.
            visit.settings, visit.complaints = start.settings, start.complaints
            visit.parked = start.parked
    visit.catch_up()
    return visit


def play(start: Visit | None = None) -> None:
    """Lecture mode from a lesson's view or, with none, the lecture that the address names."""
    with own_table().in_use():
        visit = _lecture_visit(start)
        keeper(visit.own, wanted=False, waiting=visit.parked is not None)
        if visit.parked is not None:
            return waiting_for_table(visit)
        st.html(STYLE)
        if browser_part("slot", key="exit", data="exit", on_leave_change=lambda: None).get("leave"):
            _leave(visit, to_lesson=bool(start))
        stage(visit, name="player", module="player")


def _leave(visit: Visit, to_lesson: bool) -> None:
    del st.session_state["lecture visit"]
    visit.own.borrowers.remove(visit.let_go)
    if not to_lesson:
        st.switch_page(lecture_page())
    there = visit_to(visit.lesson)
    there.place, there.settings = None, visit.settings
    st.switch_page(page_of(visit.lesson), query_params=there.link)
