"""How a visitor brings a table: by file, by typing, or as a copy of a bundled set."""

import secrets
from html import escape

import streamlit as st

from mlviz.data import class_sets
from mlviz.data.bundled import bundled
from mlviz.data.saved import save
from mlviz.data.table import Table
from mlviz.errors import InputError
from mlviz.frame.sources import OWN
from mlviz.ui.keeper import forget_button, save_button, upload_field
from mlviz.ui.own_table import OwnTable
from mlviz.ui.visit import Visit
from mlviz.wording import shortened

PRIVATE = "What you bring is kept in this browser, and never on the server’s disk."
PASTED = "pasted table"
EXAMPLE = "sky, wind, degrees, swim\nsun, calm, 28, yes\nrain, strong, 15, no"


def make_edits(visit: Visit) -> None:
    """Makes the edits that wait, once the table is here, and shows what came of the last."""
    own = visit.own
    # Always there, so that what follows keeps its place on the page.
    with st.container(key="editing"):
        if own.brought or own.editing.locked() or (own.edits and not own.missing):
            with st.spinner("Reading your table…"), own.editing:
                _make(own)
    with own.lock:
        outcome, own.outcome = own.outcome, None
        visit.catch_up()
        if outcome:
            visit.complain(outcome)
        elif outcome is not None:
            visit.change({"data": OWN} if own.usable else {})


def _make(own: OwnTable) -> None:
    while own.brought or (own.edits and not own.missing):
        files, own.brought = own.brought, None
        try:
            if files:
                own.load(secrets.token_hex(16), files)
            else:
                own.edits.pop(0)()
        except InputError as error:
            own.refuse(str(error))


def loader(visit: Visit) -> None:
    """For the sidebar."""
    own = visit.own
    upload_field()
    if st.button("Paste or type one", width="stretch"):
        _paste(own)
    if not (draft := own.draft):
        st.html(f'<p class="kept">{PRIVATE}</p>')
        return
    name = shortened(next(iter(draft.files), "Your table"), 40)
    st.html(
        f'<p class="kept"><b>{escape(name)}</b> is kept in this browser. '
        + ('<a href="#reading">Check its types ↓</a>' if is_edited(visit) else "")
        + "</p>"
    )
    save_button("Save your data set", "sidebar")
    forget_button()


def is_edited(visit: Visit) -> bool:
    """Whether the page is about the visitor's table, or about one that they have yet to mend."""
    draft = visit.own.draft
    return bool(draft and draft.files and (visit.on_own or draft is not visit.own.usable))


def _bring(own: OwnTable, name: str, data: bytes) -> None:
    own.brought, own.edits = {name: data}, []


@st.dialog("Paste or type a table", width="medium")
def _paste(own: OwnTable) -> None:
    # The text outlives the dialog, so that a typing slip costs nothing.
    with st.form("paste", border=False):
        label = "One example a line, with the names first and the class last"
        kept = own.draft.files.get(PASTED, b"") if own.draft else b""
        text = st.text_area(
            label, own.pasted or kept.decode(errors="replace"), placeholder=EXAMPLE, height=300
        )
        if st.form_submit_button("Use this table", type="primary"):
            own.pasted = text
            _bring(own, PASTED, text.encode())
            st.rerun()


def copy_button(visit: Visit) -> None:
    own, id = visit.own, visit.settings.values()["data"]
    if id != OWN:
        label = "Edit a copy of this set" + (", in place of your table" if own.usable else "")
        st.button(label, on_click=lambda: _bring(own, f"{id}.mlviz", saved_copy(id)))


def saved_copy(id: str) -> bytes:
    """Of a bundled set, or of one of the course's."""
    brought = class_sets.current().get(id)
    return save(brought.table if brought else Table.of(bundled(id)))
