import streamlit as st

from mlviz.errors import InputError
from mlviz.frame.markup import complaints_html
from mlviz.ui.homework import homework_page
from mlviz.ui.path import homework_links
from mlviz.ui.served_course import course

only = course().homework[0].id if len(course().homework) == 1 else ""
id = st.query_params.get("id", only)
try:
    homework = course().find_homework(id)
except InputError as error:
    st.title("Homework", anchor=False)
    if id or not course().homework:
        st.html(complaints_html([str(error) if id else "This course sets no homework."]))
    homework_links()
else:
    homework_page(homework)
