import streamlit as st

from mlviz.catalog import CHAPTERS
from mlviz.ui.site import lesson_card

st.title("See what learners do", anchor=False)
st.html(
    '<p class="setup">Machine learning’s core ideas, one question at a time. '
    "Every picture is computed from real learners, and answers when you touch it.</p>"
)
for number, (chapter, lessons) in enumerate(CHAPTERS.items()):
    st.header(chapter, anchor=False)
    with st.container(key=f"cards-{number}"):
        for lesson in lessons:
            lesson_card(lesson)
