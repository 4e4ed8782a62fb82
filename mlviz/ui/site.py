"""What surrounds every page: navigation, the stylesheet and the home page."""

import logging
from html import escape
from pathlib import Path

import streamlit as st

from mlviz.catalog import CHAPTERS
from mlviz.lessons.lesson import Lesson
from mlviz.ui.server import ASSETS

ICON = (ASSETS / "icon.svg").read_text()
STYLE = "".join((ASSETS / name).read_text() for name in ("page.css", "canvas.css"))


def navigation(pages: Path) -> st.Page:
    st.html(f"<style>{STYLE}</style>")
    menu = {"": [st.Page(pages / "home.py", title="mlviz", default=True)]}
    for chapter, lessons in CHAPTERS.items():
        menu[chapter] = [
            st.Page(pages / f"{lesson.slug}.py", title=lesson.name, url_path=lesson.slug)
            for lesson in lessons
        ]
    page = st.navigation(menu, position="top")
    st.session_state["arrived"] = st.session_state.get("page") != page.url_path
    st.session_state["page"] = page.url_path
    return page


def apologize(error: Exception) -> bool:
    logging.getLogger("mlviz").error("A page failed", exc_info=error)
    st.error("Something went wrong on our side. Change a setting, or reload the page.")
    return True


def lesson_card(lesson: Lesson) -> None:
    with st.container(key=f"card-{lesson.slug}", gap=None):
        thumbnail = f"assets/thumbnails/{lesson.slug}"
        st.html(
            f'<div class="thumbnail"><img src="{thumbnail}-light.webp" alt="">'
            f'<img src="{thumbnail}-dark.webp" alt=""></div>'
            f'<p class="card-name">{escape(lesson.name)}</p>'
        )
        st.page_link(f"pages/{lesson.slug}.py", label=lesson.title)
