import streamlit as st

from mlviz.catalog import find
from mlviz.ui.frame import lesson_page

lesson_page(find(st.session_state["page"]))
