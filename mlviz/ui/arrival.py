"""Finds a session's visit to a lesson, and takes the address that it arrived by."""

import streamlit as st

from mlviz.frame.lesson import Lesson
from mlviz.frame.places import PARAMETERS
from mlviz.settings import without_foreign
from mlviz.ui.keeper import own_table
from mlviz.ui.results import Results
from mlviz.ui.visit import BY_TOKEN, Visit


def new_visit(lesson: Lesson) -> Visit:
    own = own_table()
    results = st.session_state.setdefault("results", Results(own.in_use))
    visit = Visit(lesson, lesson.settings(), results, own)
    own.borrowers.append(visit.let_go)
    BY_TOKEN[visit.token] = visit
    return visit


def visit_to(lesson: Lesson) -> Visit:
    visits = st.session_state.setdefault("visits", {})
    if lesson.slug not in visits:
        visits[lesson.slug] = new_visit(lesson)
    return visits[lesson.slug]


def current_visit(lesson: Lesson) -> Visit:
    visit = visit_to(lesson)
    # After that the stage keeps the address, and Streamlit's copy of it goes stale.
    if st.session_state["arrived"]:
        link = {name: st.query_params[name] for name in PARAMETERS if name in st.query_params}
        link |= without_foreign(st.query_params)
        # Coming back with a bare address, or with the same one, resumes where free play left off.
        if (link or visit.place) and link != visit.address:
            visit.follow(link)
        st.session_state["arrived"] = False
    visit.catch_up()
    return visit
