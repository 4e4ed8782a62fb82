from streamlit.testing.v1 import AppTest

from mlviz.ui import frame


def lesson_page():
    import streamlit as st

    from mlviz.catalog import LESSONS
    from mlviz.ui.frame import lesson_page

    st.session_state.setdefault("arrived", True)
    lesson_page(LESSONS["voronoi"])


def test_a_page_whose_visit_changes_while_it_is_drawn_is_drawn_again(monkeypatch):
    """Back sends a request over the socket, and starts a run of the page, at the same moment."""
    cards = []
    monkeypatch.setattr(frame, "offer_tour", lambda visit: visit.follow({"tour": 2}))
    monkeypatch.setattr(frame, "card", cards.append)
    monkeypatch.setattr(frame, "_afterword", lambda visit: None)
    assert not AppTest.from_function(lesson_page).run(timeout=120).exception
    assert len(cards) == 1
