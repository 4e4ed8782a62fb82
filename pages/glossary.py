from html import escape

import streamlit as st

from mlviz.frame.markup import GLOSSARY

st.title("What do the words mean?", anchor=False)
entries = "".join(
    f"<div><dt>{escape(term.split(' / ')[0])}</dt><dd>{escape(GLOSSARY[term])}</dd></div>"
    for term in sorted(GLOSSARY, key=str.lower)
)
st.html(f'<dl class="glossary">{entries}</dl>')
