"""Lecture mode: the picture fills the screen, and a clicker steps through the presets."""

from collections.abc import Sequence

import streamlit as st

from mlviz.frame.lesson import Preset
from mlviz.frame.sources import on_own_table
from mlviz.ui.browser import browser_part, stylesheet
from mlviz.ui.controls import control, on_screen
from mlviz.ui.server import course
from mlviz.ui.visit import Visit

STYLE = stylesheet("lecture.css")
CHART_ZOOM = 1.35


def lecturing() -> bool:
    return st.query_params.get("mode") == "lecture"


def start_lecture() -> None:
    st.query_params["mode"] = "lecture"


def lecture_bar(visit: Visit, names: Sequence[str]) -> None:
    st.html(STYLE)
    stops = [Preset("Start", {}), *course().presets(visit.lesson)]
    start = visit.lesson.settings(table=visit.settings.table)
    links = [start.having(on_own_table(visit.settings, stop.settings)).link() for stop in stops]
    if visit.settings.link() in links:
        visit.stop = links.index(visit.settings.link())

    def go() -> None:
        stop = st.session_state["clicker"].get("go")
        if stop == "out":
            del st.query_params["mode"]
        elif type(stop) is int and 0 <= stop < len(stops):
            visit.try_preset(stops[stop])

    with st.container(horizontal=True, vertical_alignment="bottom", key="lecture-bar"):
        for name in on_screen(visit, names):
            control(visit, name, compact=True)
        data = {"labels": [stop.label for stop in stops], "stop": visit.stop}
        browser_part("clicker", key="clicker", data=data, on_go_change=go)
