"""Finds a session's visit to a lesson, and takes the address that it arrived by."""

import streamlit as st

from mlviz.frame.lesson import Lesson
from mlviz.settings import without_foreign
from mlviz.ui.keeper import own_table
from mlviz.ui.results import Results
from mlviz.ui.visit import BY_TOKEN, Visit


def current_visit(lesson: Lesson) -> Visit:
    visits, own = st.session_state.setdefault("visits", {}), own_table()
    if lesson.slug not in visits:
        results = st.session_state.setdefault("results", Results(own.in_use))
        visits[lesson.slug] = fresh = Visit(lesson, lesson.settings(), results, own)
        own.borrowers.append(fresh.let_go)
        BY_TOKEN[fresh.token] = fresh
    visit = visits[lesson.slug]
    # After that the stage keeps the address, and Streamlit's copy of it goes stale.
    if st.session_state["arrived"]:
        link = without_foreign(st.query_params)
        # Coming back with a bare address, or with the same one, resumes where the visitor left off.
        if link and link != visit.link:
            visit.follow(link)
        st.session_state["arrived"] = False
    visit.catch_up()
    return visit
