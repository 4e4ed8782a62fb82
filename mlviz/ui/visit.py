"""One visitor's state in one lesson, kept in step with the address bar."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from urllib.parse import urlencode
from weakref import WeakValueDictionary

import streamlit as st

from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson, Preset
from mlviz.frame.sources import OWN, on_own_table, takes_tables
from mlviz.frame.view import View
from mlviz.settings import FOREIGN_PARAMETER, BaseSettings
from mlviz.ui.keeper import own_table
from mlviz.ui.own_table import OwnTable
from mlviz.ui.results import Results

# Mail programs and proxies cut addresses past 4,000 characters; the rest is for the host's name.
LONGEST_QUERY = 3800

# A visit's token is known to its own browser alone.
BY_TOKEN: "WeakValueDictionary[str, Visit]" = WeakValueDictionary()


@dataclass(eq=False)
class Visit:
    lesson: Lesson
    settings: BaseSettings
    results: Results
    # Its lock guards the visit too: the page's script and the sockets run in different threads.
    own: OwnTable
    token: str = field(default_factory=secrets.token_urlsafe)
    complaints: list[str] = field(default_factory=list)
    # Counts changes, so that the canvas can tell a late picture from a new one.
    version: int = 0
    # What the address may hold, as it lags behind the canvas. Anything else means navigation.
    own_links: set[int] = field(default_factory=set)
    # The canvas's last request: its id, what it only wants a glimpse of, and whether it is done.
    request: str | None = None
    glimpse: dict[str, Any] = field(default_factory=dict)
    moving: bool = False
    # By question's id: the option guessed (None if skipped), and what the experiment made of it.
    guesses: dict[str, str | None] = field(default_factory=dict)
    verdicts: dict[str, str] = field(default_factory=dict)
    # In a lecture, the place among the presets.
    stop: int = 0
    # Whether the controls outside the canvas no longer match the settings.
    controls_outdated: Callable[[], bool] = bool
    # While the view's table is only in the browser: the view's values, and what was asked since.
    parked: dict[str, Any] | None = None
    put_off: list[Callable[[], None]] = field(default_factory=list)

    @property
    def shown(self) -> BaseSettings:
        shown = self.settings.having(self.glimpse)
        return replace(shown, draft=True) if self.moving else shown

    @property
    def too_long(self) -> bool:
        return len(urlencode(self.settings.link())) > LONGEST_QUERY

    @property
    def link(self) -> dict[str, str]:
        link = self.settings.link()
        if self.too_long:
            del link[max(link, key=lambda name: len(link[name]))]
        # Forums and Markdown cut a last "~" or "_" off a link. The seed gives it a digit to end on.
        if link and not urlencode(link)[-1].isalnum():
            link["seed"] = str(self.settings.seed)
        return link

    @property
    def on_own(self) -> bool:
        return self.settings.link().get("data") == OWN

    def value(self, name: str) -> Any:
        """A setting as the page last showed it, even if the visit has been parked since."""
        return (self.parked or {}).get(name, getattr(self.settings, name))

    def view(self, settings: BaseSettings) -> View:
        return self.lesson.view(settings, self.results.get(self.lesson, settings))

    def change(self, values: Mapping[str, Any]) -> None:
        """Takes all the values or, with a complaint, none."""
        with self.own.lock:
            if self.parked is None and self._lacks_table(values):
                self.parked = self.settings.link()
            if self.parked is not None:
                return self.put_off.append(partial(self.change, values))
            try:
                self._become(self.settings.after(values), [])
            except InputError as error:
                self.complain(str(error))

    def complain(self, message: str) -> None:
        with self.own.lock:
            self._become(self.settings, [message])

    def open(self, values: Mapping[str, Any]) -> None:
        """Starts from the defaults, and takes as many of the values as can be used."""
        with self.own.lock:
            self.parked, self.put_off = dict(values) if self._lacks_table(values) else None, []
            if self.parked is None:
                self._become(*self.lesson.settings(table=self._table).salvage(values))

    def follow(self, link: Mapping[str, Any]) -> None:
        self.open(link)
        if self.parked is None:
            self.complaints = [f"Part of this link was left out. {c}" for c in self.complaints]

    def try_preset(self, preset: Preset) -> None:
        with self.own.lock:
            if self.parked is not None:
                return self.put_off.append(partial(self.try_preset, preset))
            self.open(on_own_table(self.settings, preset.settings))

    def start_over(self) -> None:
        self.guesses, self.verdicts = {}, {}
        self.open({})

    @property
    def _table(self) -> Dataset | None:
        return self.own.dataset if takes_tables(self.lesson.settings) else None

    def _lacks_table(self, values: Mapping[str, Any]) -> bool:
        asks = str(values.get("data")).strip().lower() == OWN
        return asks and self.own.may_come and takes_tables(self.lesson.settings)

    def let_go(self, replaced: bool) -> None:
        """Of the data set. What was chosen or drawn on one that is `replaced` means nothing now."""
        self.results.clear()
        if self.parked is None and self.on_own:
            self.parked = self.settings.link()
        if self.parked is None:
            if self.settings.table is not None:
                self.settings = replace(self.settings, table=None)
            return
        self.settings = self.lesson.settings()
        if replaced and self.parked.get("data") == OWN:
            gone = [*self.settings.outdated_by("data"), *["data"] * (self.own.usable is None)]
            self.parked = {name: v for name, v in self.parked.items() if name not in gone}
        self.put_off = [] if replaced else self.put_off

    def catch_up(self) -> None:
        """Takes the data set that the session now has, and does what waited for it."""
        with self.own.lock:
            if self.parked is None:
                if self.settings.table is not self._table:
                    self.settings = replace(self.settings, table=self._table)
            elif not self.own.may_come:
                actions = self.put_off
                self.follow(self.parked)
                for action in actions:
                    action()

    def _become(self, settings: BaseSettings, complaints: list[str]) -> None:
        self.settings, self.complaints = settings, complaints
        self.glimpse, self.moving = {}, False
        self.version += 1

    def publish(self) -> None:
        """Writes the settings into the address bar."""
        link = self.link
        # Rewriting an address that already says the same would add a step for Back to undo.
        if link != _link() and (self.too_long or self.settings.link() != _link()):
            foreign = {n: v for n, v in st.query_params.items() if FOREIGN_PARAMETER.fullmatch(n)}
            st.query_params.from_dict(link | foreign)
        self.own_links = {fingerprint(link), fingerprint(_link())}


def fingerprint(link: Mapping[str, str]) -> int:
    return hash(frozenset(link.items()))


def _link() -> dict[str, str]:
    return {n: v for n, v in st.query_params.items() if not FOREIGN_PARAMETER.fullmatch(n)}


def current_visit(lesson: Lesson) -> Visit:
    visits = st.session_state.setdefault("visits", {})
    if lesson.slug not in visits:
        results = st.session_state.setdefault("results", Results())
        visits[lesson.slug] = fresh = Visit(lesson, lesson.settings(), results, own_table())
        fresh.own.borrowers.append(fresh.let_go)
        BY_TOKEN[fresh.token] = fresh
    visit, link = visits[lesson.slug], _link()
    # Coming back from another page with a bare address resumes where the visitor left off.
    resumed = st.session_state["arrived"] and not link
    if fingerprint(link) not in visit.own_links and not resumed:
        visit.follow(link)
    visit.catch_up()
    visit.own_links.add(fingerprint(link))
    return visit
