import streamlit as st

from mlviz.catalog import LESSONS
from mlviz.errors import InputError
from mlviz.frame.markup import complaints_html
from mlviz.ui.browser import browser_part, stylesheet
from mlviz.ui.lecture import play
from mlviz.ui.path import lecture_links
from mlviz.ui.served_course import course

refusals = []
try:
    if "id" in st.query_params:
        course().find_lecture(st.query_params["id"])
except InputError as error:
    refusals.append(str(error))

if not refusals and st.query_params.keys() & {"id", "draft"}:
    play()
else:
    st.html(stylesheet("slide.css", "builder.css"))
    st.title("Lectures", anchor=False)
    if refusals:
        st.html(complaints_html(refusals))
    lecture_links("In this course")
    lessons = [
        {"slug": slug, "name": lesson.name, "title": lesson.title}
        | {"questions": {question.id: question.prompt for question in lesson.questions}}
        for slug, lesson in LESSONS.items()
    ]
    browser_part("builder", key="builder", data=lessons)
