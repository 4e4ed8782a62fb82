"""Lecture mode: the picture fills the screen, and a clicker steps through the presets."""

import streamlit as st

from mlviz.ui.browser import browser_part, stylesheet

STYLE = stylesheet("lecture.css")
CHART_ZOOM = 1.35


def lecturing() -> bool:
    return st.query_params.get("mode") == "lecture"


def start_lecture() -> None:
    st.query_params["mode"] = "lecture"


def _end_lecture() -> None:
    st.query_params.pop("mode", None)


def lecture_bar() -> None:
    st.html(STYLE)
    browser_part("slot", key="lecture-bar", data="lecture", on_leave_change=_end_lecture)
