"""The part of a page that shows a view: its picture, its finding, and progress toward them."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from mlviz.data.spreadsheet import safe_csv
from mlviz.errors import InputError
from mlviz.experiments.pool import listening
from mlviz.figures.scene import Chart, Editor, Scene
from mlviz.figures.theme import enlarged
from mlviz.frame.markup import complaints_html, finding_html, setup_html, table_html
from mlviz.frame.view import View
from mlviz.ui.canvas import PATIENCE_SECONDS, canvas, status_of
from mlviz.ui.controls import on_screen
from mlviz.ui.lecture import CHART_ZOOM, lecturing
from mlviz.ui.visit import Visit
from mlviz.wording import percent

PARTIAL_SECONDS = 0.8
TOO_LONG = "This drawing is too long for a link. It stays in this tab; to keep it, download it."
CHART_CONFIG = {"displaylogo": False, "modeBarButtons": [["toImage"]]}


def stage(visit: Visit, controls: Sequence[str]) -> None:
    """`controls` names the settings that have widgets elsewhere on the page."""
    drawn = on_screen(visit, controls)
    visit.controls_outdated = lambda: on_screen(visit, controls) != drawn
    _stage(visit, st.container(key="progress").empty())


@st.fragment
def _stage(visit: Visit, bar: Any) -> None:
    with visit.own.in_use():
        if visit.parked is not None:
            st.rerun()
        _show(visit, bar)


def _show(visit: Visit, bar: Any) -> None:
    if not visit.moving:
        if visit.controls_outdated():
            st.rerun()
        visit.publish()
    status, progress = status_of(visit), Progress(visit, bar)
    try:
        with listening(progress.report):
            view = visit.view(visit.shown)
    except InputError as error:
        progress.end().html(complaints_html([*visit.complaints, str(error)]))
        return
    with progress.end():
        if not isinstance(view.picture, Scene):
            _charts(visit, view, view.picture, "picture")
        else:
            canvas(visit, view, view.picture, status)
            if visit.too_long and view.picture.editor:
                _offer_points(visit, view.picture.editor)
    for number, item in enumerate([] if lecturing() else view.details):
        if isinstance(item, Chart):
            _chart(item, f"detail-{number}", height=380)
        else:
            st.html(table_html(item))


class Progress:
    """A bar, and the charts so far, for work that takes long enough to need them."""

    def __init__(self, visit: Visit, bar: Any) -> None:
        self.visit, self.bar = visit, bar
        self.started = self.drawn = time.monotonic()
        self.partial: Any = None

    def report(self, done: float, so_far: Callable[[], Any] | None) -> None:
        now = time.monotonic()
        if now - self.started < PATIENCE_SECONDS:
            return
        # Streamlit stops an abandoned run at its next call, such as this one.
        self.bar.progress(done, f"Computing: {percent(done)}")
        if so_far and now - self.drawn > PARTIAL_SECONDS:
            view = self.visit.lesson.view(self.visit.shown, so_far())
            if not isinstance(view.picture, Scene):
                self.partial = self.partial or st.empty()
                with self.partial.container(gap=None):
                    _charts(self.visit, view, view.picture, f"picture-{now}")
            self.drawn = time.monotonic()

    def end(self) -> Any:
        """Where the picture goes. Only charts get an empty slot: it would unmount a canvas."""
        self.bar.empty()
        return (self.partial or st).container(gap=None)


def _charts(visit: Visit, view: View, charts: Sequence[Chart], key: str) -> None:
    st.html(setup_html(view) + complaints_html(visit.complaints))
    with st.container(horizontal=True, key=f"charts-{key}"):
        for number, chart in enumerate(charts):
            _chart(chart, f"{key}-{number}", height="stretch")
    st.html(finding_html(view))


def _chart(chart: Chart, key: str, height: Any) -> None:
    figure = enlarged(chart.figure, CHART_ZOOM) if lecturing() else chart.figure
    st.plotly_chart(
        figure, key=key, theme=None, height=height, config=CHART_CONFIG, alt=chart.description
    )


def _offer_points(visit: Visit, editor: Editor) -> None:
    st.html(complaints_html([TOO_LONG]))
    st.download_button(
        "Download the points as CSV",
        lambda: safe_csv(editor.table(visit.value(editor.setting))),
        "points.csv",
        "text/csv",
        on_click="ignore",
    )
