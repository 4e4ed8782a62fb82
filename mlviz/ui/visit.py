"""One visitor's state in one lesson, kept in step with the address bar."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from mlviz.errors import InputError
from mlviz.lessons.lesson import Lesson
from mlviz.settings import BaseSettings

# Parameters that belong to the frame or to whoever passed the link on, and not to a lesson.
FOREIGN = re.compile(r"mode|utm_\w+|fbclid|gclid")
# Mail programs and proxies cut addresses past 4,000 characters; the rest is for the host's name.
LONGEST_QUERY = 3800


@dataclass
class Visit:
    lesson: Lesson
    settings: BaseSettings
    # The link's settings as last seen. Others in the address bar mean that the visitor navigated.
    link: dict[str, str] = field(default_factory=dict)
    complaints: list[str] = field(default_factory=list)
    # What the canvas asked for last: its number, and what it only wants a glimpse of.
    request: str | None = None
    glimpse: dict[str, Any] = field(default_factory=dict)
    moving: bool = False

    @property
    def shown(self) -> BaseSettings:
        shown = self.settings.having(self.glimpse)
        return replace(shown, draft=True) if self.moving else shown

    @property
    def too_long(self) -> bool:
        return len(urlencode(self.settings.link())) > LONGEST_QUERY

    def change(self, values: Mapping[str, Any]) -> None:
        """Takes all the values or, with a complaint, none."""
        self.complaints, self.glimpse, self.moving = [], {}, False
        try:
            self.settings = self.settings.after(values)
        except InputError as error:
            self.complaints = [str(error)]

    def open(self, values: Mapping[str, Any]) -> None:
        """Starts from the defaults, and takes as many of the values as can be used."""
        self.settings, self.complaints = self.lesson.settings().salvage(values)
        self.glimpse, self.moving = {}, False

    def publish(self) -> None:
        """Writes the settings into the address bar."""
        link = self.settings.link()
        if self.too_long:
            del link[max(link, key=lambda name: len(link[name]))]
        if link != _link():
            foreign = {n: v for n, v in st.query_params.items() if FOREIGN.fullmatch(n)}
            st.query_params.from_dict(link | foreign)
        self.link = link


def _link() -> dict[str, str]:
    return {name: value for name, value in st.query_params.items() if not FOREIGN.fullmatch(name)}


def current_visit(lesson: Lesson) -> Visit:
    visits = st.session_state.setdefault("visits", {})
    if lesson.slug not in visits:
        visits[lesson.slug] = Visit(lesson, lesson.settings())
    visit, link = visits[lesson.slug], _link()
    # Coming back from another page with a bare address resumes where the visitor left off.
    resumed = st.session_state["arrived"] and not link
    if link != visit.link and not resumed:
        visit.open(link)
        visit.complaints = [f"Part of this link was left out. {c}" for c in visit.complaints]
    visit.link = link
    return visit
