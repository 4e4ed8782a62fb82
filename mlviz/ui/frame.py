"""The one page that every lesson is shown in."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from mlviz.data.spreadsheet import safe_csv
from mlviz.errors import InputError
from mlviz.experiments.pool import listening
from mlviz.figures.scene import Chart, Scene, Sheet
from mlviz.lessons.lesson import Lesson, View
from mlviz.lessons.markup import complaints_html, finding_html, setup_html, table_html
from mlviz.ui.canvas import canvas
from mlviz.ui.controls import control, on_screen
from mlviz.ui.results import result_for
from mlviz.ui.visit import Visit, current_visit

PATIENCE_SECONDS = 0.4
PARTIAL_SECONDS = 1.0
TOO_LONG = "This drawing is too long for a link. It stays in this tab; to keep it, download it."
CHART_CONFIG = {"displaylogo": False, "modeBarButtons": [["toImage"]]}


def lesson_page(
    lesson: Lesson, controls: Sequence[str], folded: Sequence[str], lecture: Sequence[str]
) -> None:
    """`controls` are in the sidebar, `folded` under "More", and `lecture` stay in lecture mode."""
    visit = current_visit(lesson)
    with st.sidebar:
        for name in on_screen(visit, controls):
            control(visit, name)
        with st.expander("More"):
            for name in on_screen(visit, folded):
                control(visit, name)
    st.title(lesson.title, anchor=False)
    names = [*controls, *folded]
    st.session_state["progress"] = st.container(key="progress")
    st.session_state["progress"].empty()
    _stage(visit, names, on_screen(visit, names))
    with st.container(horizontal=True, vertical_alignment="center", key="presets"):
        st.html("<b>Try this</b>", width="content")
        for preset in lesson.presets:
            st.button(preset.label, on_click=visit.open, args=(preset.settings,))
        st.button("Start over", on_click=visit.open, args=({},), type="tertiary")
    with st.expander("Why?"):
        st.markdown(lesson.why)


@st.fragment
def _stage(visit: Visit, names: Sequence[str], in_sidebar: dict[str, Any]) -> None:
    """All that the canvas can change. An edit reruns this alone."""
    if not visit.moving and on_screen(visit, names) != in_sidebar:
        st.rerun()
    view = _compute_and_draw(visit)
    if view:
        st.html(finding_html(view))
        if visit.too_long and isinstance(view.picture, Scene) and view.picture.sheet:
            _offer_points(visit, view.picture.sheet)
        for number, item in enumerate(view.details):
            if isinstance(item, Chart):
                _chart(item, f"detail-{number}", height=380)
            else:
                st.html(table_html(item))
    if not visit.moving:
        visit.publish()


def _offer_points(visit: Visit, sheet: Sheet) -> None:
    st.html(complaints_html([TOO_LONG]))
    st.download_button(
        "Download the points as CSV",
        lambda: safe_csv(sheet.table(getattr(visit.settings, sheet.setting))),
        "points.csv",
        "text/csv",
        on_click="ignore",
    )


def _compute_and_draw(visit: Visit) -> View | None:
    settings = visit.shown
    progress = Progress(visit)
    try:
        with listening(progress.report):
            view = visit.lesson.show(settings, result_for(visit.lesson, settings))
    except InputError as error:
        progress.place().html(complaints_html([*visit.complaints, str(error)]))
        view = None
    else:
        with progress.place():
            _draw(visit, view, "picture")
    if progress.bar:
        progress.bar.empty()
    return view


class Progress:
    """A bar, and the charts so far, for work that takes long enough to need them."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.started = self.drawn = time.monotonic()
        self.bar: Any = None
        self.partial: Any = None

    def report(self, done: float, so_far: Callable[[], Any] | None) -> None:
        now = time.monotonic()
        if now - self.started < PATIENCE_SECONDS:
            return
        self.bar = self.bar or st.session_state["progress"].empty()
        # Streamlit stops an abandoned run at its next call, such as this one.
        self.bar.progress(done, f"Computing: {done:.0%}")
        if so_far and now - self.drawn > PARTIAL_SECONDS:
            view = self.visit.lesson.show(self.visit.shown, so_far())
            if not isinstance(view.picture, Scene):
                self.partial = self.partial or st.empty()
                with self.place(f"stage-{now}"):
                    _draw(self.visit, view, f"picture-{now}")
            self.drawn = time.monotonic()

    def place(self, key: str = "stage") -> Any:
        """Where the picture goes. Only charts get an empty slot: it would unmount a canvas."""
        return (self.partial or st).container(key=key, gap=None)


def _draw(visit: Visit, view: View, key: str) -> None:
    st.html(setup_html(view) + complaints_html(visit.complaints))
    if isinstance(view.picture, Scene):
        canvas(visit, view.picture)
        return
    with st.container(horizontal=True, key=f"charts-{key}"):
        for number, chart in enumerate(view.picture):
            _chart(chart, f"{key}-{number}", height="stretch")


def _chart(chart: Chart, key: str, height: Any) -> None:
    st.plotly_chart(
        chart.figure, key=key, theme=None, height=height, config=CHART_CONFIG, alt=chart.description
    )
