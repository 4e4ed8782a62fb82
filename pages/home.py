from html import escape

import streamlit as st

from mlviz.ui.path import done_marks, first_path, homework_links, lecture_links, lesson_card
from mlviz.ui.search import STYLE, search_box
from mlviz.ui.served_course import course
from mlviz.ui.site import lecture_page

st.html(STYLE)
st.html(
    f"<h1>{escape(course().title)}</h1>"
    '<p class="setup">The core ideas, one question at a time. '
    "Every picture is computed from real learners, and answers when you touch it.</p>"
)
first_path()
lecture_links()
homework_links()
search_box()
for number, (chapter, lessons) in enumerate(course().chapters.items()):
    st.header(chapter, anchor=False)
    with st.container(key=f"cards-{number}"):
        for lesson in lessons:
            lesson_card(lesson)
st.page_link(lecture_page(), label="Teaching with it? Make a lecture →")
done_marks()
