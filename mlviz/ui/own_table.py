"""The visitor's own table. It lives in their session alone: never in a link, a cache or a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import streamlit as st

from mlviz.data.reader import parse
from mlviz.data.saved import save
from mlviz.data.table import Dialect, Table
from mlviz.errors import InputError

FILE_NAME = "my-data.mlviz"


@dataclass
class OwnTable:
    # The table being worked on. It may still lack a target.
    table: Table | None = None
    # The last one that was fit to learn from, which is the one that the lessons get.
    usable: Table | None = None
    # The files last given, kept so that they can be read again in another way.
    files: Mapping[str, bytes] = field(default_factory=dict)
    chosen: Dialect = field(default_factory=Dialect)
    complaint: str = ""
    # Goes into widgets' keys, so that they start afresh from each new state.
    revision: int = 0

    def attempt(self, make: Callable[[], Table]) -> bool:
        """Whether the lessons got a new table. On bad input, all stays as it was."""
        self.complaint, self.revision = "", self.revision + 1
        try:
            self.table = make()
            st.session_state["dataset"] = self.table.dataset()
        except InputError as error:
            self.complaint = str(error)
            return False
        self.usable = self.table
        return True

    def read(self, files: Mapping[str, bytes], chosen: Dialect) -> bool:
        self.files, self.chosen = files, chosen
        return self.attempt(lambda: parse(files, chosen))


def own_table() -> OwnTable:
    return st.session_state.setdefault("own table", OwnTable())


def save_button(label: str) -> None:
    if table := own_table().usable:
        st.download_button(
            label, lambda: save(table), FILE_NAME, "text/plain", on_click="ignore", width="stretch"
        )
