"""The parts of a page that deal with the table in the visitor's browser."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from mlviz.data.saved import save
from mlviz.data.table import Table
from mlviz.errors import InputError
from mlviz.frame.markup import complaints_html
from mlviz.ui.browser import browser_part
from mlviz.ui.own_table import OwnTable
from mlviz.ui.table_socket import POLL_SECONDS, WAIT_SECONDS
from mlviz.ui.visit import Visit

FILE_NAME = "my-data.mlviz"


def own_table() -> OwnTable:
    if "own table" not in st.session_state:
        own = st.session_state["own table"] = OwnTable()
        if runtime.exists() and (context := get_script_run_ctx()):
            own.connected = partial(runtime.get_instance().is_active_session, context.session_id)
    return st.session_state["own table"]


def keeper(own: OwnTable, wanted: bool, waiting: bool) -> None:
    """Has the browser keep the table, and send it if it is `wanted`.

    A browser with no table says so only to a page that is `waiting`.
    """
    data = own.state() | {"wanted": wanted or waiting, "waiting": waiting}
    browser_part("keeper", key="keeper", data=data, on_changed_change=lambda: None)


def upload_field() -> None:
    browser_part("uploader", key="upload", data="upload")


def forget_button() -> None:
    browser_part("uploader", key="forget", data="forget")


def save_button(label: str, key: str) -> None:
    own = own_table()
    if not (usable := own.usable) or not usable.table:
        return
    # A file made on the click cannot say why it failed.
    if usable.unsavable:
        st.html(complaints_html([usable.unsavable]))
        return
    st.download_button(
        label,
        partial(_saved, own),
        FILE_NAME,
        "text/plain",
        f"save-table-{key}",
        on_click="ignore",
        width="stretch",
    )


@contextmanager
def table_back(own: OwnTable) -> Iterator[Table]:
    """For a download whose key begins with "save-table-", and whose click sends the table back.

    It may have been set aside since the button was drawn.
    """
    deadline = time.monotonic() + 2 * WAIT_SECONDS
    with own.in_use():
        while (usable := own.usable) and not usable.table and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        if not usable or not usable.table:
            raise InputError("The table did not come back from the browser.")
        yield usable.table


def _saved(own: OwnTable) -> bytes:
    with table_back(own) as table:
        return save(table)


def waiting_for_table(visit: Visit) -> None:
    """Until the browser has sent the table, or has said that it has none."""
    st.title(visit.lesson.title, anchor=False)
    st.html('<p class="setup">This view is of your own table, which your browser has to send.</p>')
    with st.container(horizontal=True, key="waiting"):
        st.button("Go on without it", on_click=visit.open, args=({},))
        if visit.own.told:
            forget_button()
