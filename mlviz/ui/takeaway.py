"""The Share and Save dialogs. They read the view when they open, so edits never pay for them."""

from contextlib import nullcontext
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from mlviz import export
from mlviz.data import class_sets
from mlviz.errors import InputError
from mlviz.frame.markup import complaints_html
from mlviz.learners.own import roster
from mlviz.ui import orders
from mlviz.ui.asset_files import HOOKS
from mlviz.ui.browser import browser_part, stop_if_abandoned
from mlviz.ui.keeper import FILE_NAME, save_button, table_back
from mlviz.ui.table_loader import saved_copy
from mlviz.ui.visit import Visit

# Past about this many characters, a phone cannot resolve the code from across a room.
LONGEST_QR = 1200


@st.dialog("Share this view", width="large")
def share(visit: Visit) -> None:
    page, query = st.context.url or "", urlencode(visit.link)
    link = f"{page}?{query}" if query else page
    warnings = []
    if urlsplit(link).hostname in ("127.0.0.1", "localhost"):
        warnings.append(
            "This address works on this computer only. For a class, serve with --host 0.0.0.0 "
            "and open the app by this computer's name."
        )
    if visit.on_own:
        warnings.append("Your table does not travel with the link. Send its file too.")
    if visit.too_long:
        warnings.append("The drawing is too long for a link, and is left out.")
    code, words = st.columns([3, 2])
    if len(link) > LONGEST_QR:
        warnings.append("This link is too long for a QR code. Copy it instead.")
    else:
        image = segno.make_qr(link).png_data_uri(scale=8, border=3)
        code.html(f'<img class="qr" src="{image}" alt="A QR code of the link">')
    with words:
        st.html(complaints_html(warnings) + "<b>The link to this exact view</b>")
        st.code(link, language=None, wrap_lines=True, height=110)
        st.html("<b>To embed it in a course page</b>")
        embedded = escape(f"{page}?{urlencode({**visit.link, 'embed': 'true'})}")
        frame = f'<iframe src="{embedded}" width="100%" height="760" title="mlviz"></iframe>'
        st.code(frame, language=None, wrap_lines=True, height=130)


@st.dialog("Save this view")
def save(visit: Visit) -> None:
    lesson, on_own = visit.lesson, visit.on_own
    try:
        visit.results.compute(lesson, visit.settings, orders.numbers, stop_if_abandoned)
    except InputError as error:
        st.html(complaints_html([str(error)]))
        return
    if on_own:
        save_button(f"Your data set, which the script reads ({FILE_NAME})", "dialog")
    if id := class_sets.named_in(visit.settings.link()):
        label = f"The data set, which the script reads ({FILE_NAME})"
        copy = partial(saved_copy, id)
        st.download_button(label, copy, FILE_NAME, on_click="ignore", width="stretch")
    labels = {
        "html": "A page that opens offline",
        "csv": "The numbers",
        "py": "A script that recomputes them",
    }
    for suffix, label in labels.items():
        st.download_button(
            f"{label} (.{suffix})",
            partial(exported, visit, suffix),
            f"{lesson.slug}.{suffix}",
            key=f"save-table-{suffix}" if on_own else None,
            on_click="ignore",
            width="stretch",
        )
    browser_part("snapshot", key="snapshot", data={"name": lesson.slug, "hooks": HOOKS})


def exported(visit: Visit, kind: str) -> str | bytes:
    """Made at the click, so that a button holds on to no table."""
    with table_back(visit.own) if visit.on_own or visit.parked else nullcontext():
        visit.catch_up()
        lesson, settings = visit.lesson, visit.settings
        if kind == "py":
            # Visitors are told the file's name, and not where it is.
            files = roster.current().files
            learners = Path(Path(files[0]).name) if files else None
            return export.script(lesson, settings, FILE_NAME, learners=learners)
        if kind == "csv":
            return export.numbers_csv(visit.results.compute(lesson, settings, orders.numbers))
        finish = orders.drawing_csv if kind == "points" else orders.offline_page
        return visit.results.compute(lesson, settings, finish)
