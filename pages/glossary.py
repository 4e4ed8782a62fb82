from html import escape

import streamlit as st

from mlviz.frame.markup import GLOSSARY
from mlviz.ui.search import STYLE, search_box

st.html(STYLE)
st.title("What do the words mean?", anchor=False)
search_box()
entries = "".join(
    f"<div><dt>{escape(term.split(' / ')[0])}</dt><dd>{escape(GLOSSARY[term])}</dd></div>"
    for term in sorted(GLOSSARY, key=str.lower)
)
st.html(f'<dl class="glossary">{entries}</dl>')
