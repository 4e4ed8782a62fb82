"""The search box, and what it finds."""

from html import escape

import streamlit as st

from mlviz.catalog import LESSONS
from mlviz.teaching.search import LONGEST_QUERY, Entry, search
from mlviz.ui.browser import stylesheet
from mlviz.ui.served_course import course
from mlviz.ui.site import page_of

STYLE = stylesheet("home.css")
NOTHING = "Nothing here has that name. Try one word of it, or look through the Glossary."


@st.fragment
def search_box() -> None:
    query = st.text_input(
        "Search",
        placeholder="Search lessons and terms, such as “decision boundary”",
        max_chars=LONGEST_QUERY,
        type="search",
        label_visibility="collapsed",
        live=True,
        icon="",
    )
    if not (query or "").strip():
        return
    found = search(query or "", [lesson.slug for lesson in course().lessons])
    with st.container(key="found", gap="small"):
        if not found:
            st.html(f'<p role="status">{NOTHING}</p>')
        for entry in found:
            _entry(entry)


def _entry(entry: Entry) -> None:
    also = f" <i>Also found under: {escape(', '.join(entry.also))}.</i>" if entry.also else ""
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.html(f"<p><b>{escape(entry.name)}</b> {escape(entry.about)}{also}</p>")
        for way in entry.ways:
            page = page_of(LESSONS[way.slug])
            st.page_link(page, label=f"{way.label} →", query_params=dict(way.query))
