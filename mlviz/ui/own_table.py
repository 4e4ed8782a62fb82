"""The visitor's own table. It lives in their session alone: never in a link, a cache or a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import streamlit as st

from mlviz.data.dataset import Dataset
from mlviz.data.limits import MAX_BYTES
from mlviz.data.saved import save
from mlviz.data.table import Dialect, Table
from mlviz.errors import InputError
from mlviz.frame.markup import complaints_html

FILE_NAME = "my-data.mlviz"


@dataclass(frozen=True)
class Draft:
    # The files are kept so that they can be read again in another way.
    files: Mapping[str, bytes] = field(default_factory=dict)
    chosen: Dialect = field(default_factory=Dialect)
    # None if the files could not be read. It may still lack a target.
    table: Table | None = None

    @cached_property
    def obstacle_to_saving(self) -> str | None:
        # Cells take more room in memory than saved, so only a large table need be tried.
        if self.table and self.table.cells.memory_usage(deep=True).sum() > MAX_BYTES:
            try:
                save(self.table)
            except InputError as error:
                return str(error)
        return None


@dataclass
class OwnTable:
    draft: Draft | None = None
    # The last draft that was fit to learn from, which is the one that the lessons have.
    usable: Draft | None = None
    # Goes into widgets' keys, so that they start afresh from each new state.
    revision: int = 0

    def attempt(self, draft: Draft, make: Callable[[], Table]) -> Dataset:
        """Raises InputError on bad input, and then the lessons keep the table that they had."""
        self.draft, self.revision = draft, self.revision + 1
        table = make()
        self.draft = replace(draft, table=table)
        st.session_state["dataset"] = dataset = table.dataset()
        self.usable = self.draft
        return dataset

    def give_up(self) -> None:
        self.draft, self.revision = self.usable, self.revision + 1


def own_table() -> OwnTable:
    return st.session_state.setdefault("own table", OwnTable())


def save_button(label: str) -> None:
    usable = own_table().usable
    if not usable or not (table := usable.table):
        return
    # A file made on the click cannot say why it failed.
    if usable.obstacle_to_saving:
        st.html(complaints_html([usable.obstacle_to_saving]))
        return
    st.download_button(
        label, lambda: save(table), FILE_NAME, "text/plain", on_click="ignore", width="stretch"
    )
