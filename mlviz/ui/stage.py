"""The part of a page that shows a view. Scenes are drawn by assets/page.js, and charts here."""

from concurrent.futures import wait
from functools import partial
from typing import Any

import streamlit as st

from mlviz.figures.scene import Chart, Table
from mlviz.frame.markup import complaints_html, table_html
from mlviz.ui.browser import browser_part
from mlviz.ui.orders import Picture
from mlviz.ui.replies import PATIENCE_SECONDS, PIECE, Reply
from mlviz.ui.requests import take
from mlviz.ui.takeaway import exported
from mlviz.ui.visit import Visit
from mlviz.workers.schedule import Rank

TOO_LONG = "This drawing is too long for a link. It stays in this tab; to keep it, download it."
# The stylesheet tells charts from a scene's details by their finding.
NO_FINDING = '<p class="finding"></p>'
CHART_CONFIG = {"displaylogo": False, "modeBarButtons": [["toImage"]]}


@st.fragment
def stage(visit: Visit, name: str = "stage", module: str = "page") -> None:
    with visit.own.in_use():
        reply = Reply.to(visit, Rank.OPENING)
    if reply is None or (reply.outdated and not visit.moving):
        st.rerun()
    task, key = reply.task, f"stage-{visit.name or visit.lesson.slug}"
    wait([task.done], 0 if task.so_far else PATIENCE_SECONDS)
    waits, picture = not task.done.done(), task.picture
    if picture and len(picture.staged) > 4 * PIECE and visit.request is None:
        # The canvas will ask for it, and get it in pieces.
        picture = None
    # Until the next picture comes, the last charts stay.
    drawn = visit.drawn = picture or visit.drawn
    with st.container(gap=None):
        browser_part(
            name,
            module=module,
            key=key,
            data=reply.message(picture, waits or not picture, controls=reply.controls),
            on_request_change=partial(_take_request, visit, key),
        )
        if visit.draws_charts:
            return
        if visit.too_long and drawn.editable:
            _offer_points(visit)
        if drawn.stamp:
            with st.container(key="charted", gap=None):
                _charts(drawn)


def _take_request(visit: Visit, key: str) -> None:
    # A homework's stage may have gone with its task while the request was on its way.
    if key in st.session_state:
        take(visit, st.session_state[key].get("request"))


def _charts(picture: Picture) -> None:
    if picture.charts:
        with st.container(horizontal=True, key="charts-main"):
            for number, chart in enumerate(picture.charts):
                _chart(chart, f"picture-{number}", height="stretch")
        st.html(picture.finding or NO_FINDING)
    if picture.details:
        with st.container(key="details"):
            # In one element, small tables can stand side by side.
            if tables := [table_html(item) for item in picture.details if isinstance(item, Table)]:
                st.html("".join(tables))
            for number, item in enumerate(picture.details):
                if isinstance(item, Chart):
                    _chart(item, f"detail-{number}", height=380)


def _chart(chart: Chart, key: str, height: Any) -> None:
    st.plotly_chart(
        chart.figure, key=key, theme=None, height=height, config=CHART_CONFIG, alt=chart.description
    )


def _offer_points(visit: Visit) -> None:
    st.html(complaints_html([TOO_LONG]))
    st.download_button(
        "Download the points as CSV",
        partial(exported, visit, "points"),
        "points.csv",
        "text/csv",
        key="save-table-points" if visit.on_own else None,
        on_click="ignore",
    )
