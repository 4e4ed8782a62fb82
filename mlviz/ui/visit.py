"""One visitor's state in one lesson."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from urllib.parse import urlencode
from weakref import WeakValueDictionary

from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson, Preset
from mlviz.frame.places import Place, deciding, place_in
from mlviz.frame.sources import OWN, on_own_table, takes_tables
from mlviz.frame.step import Step
from mlviz.settings import BaseSettings, without_foreign
from mlviz.ui.controls import Offer
from mlviz.ui.orders import Picture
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
    # Tells it from a page's other visits to the same lesson.
    name: str = ""
    complaints: list[str] = field(default_factory=list)
    # Counts changes, so that the canvas can tell a late picture from a new one.
    version: int = 0
    # The version that one of the page's own buttons last jumped to.
    jumped_to: int = 0
    # The last request: its id, what it only wants a glimpse of, and whether the hand is done.
    request: str | None = None
    glimpsed: BaseSettings | None = None
    moving: bool = False
    # By question's id: the option guessed (None if skipped), and what the experiment made of it.
    guesses: dict[str, str | None] = field(default_factory=dict)
    verdicts: dict[str, str] = field(default_factory=dict)
    # The step that the visitor is led by, and the one that no link can lead them away from.
    place: Place | None = None
    task: Place | None = None
    # Set in a lecture, which goes from lesson to lesson: what to offer in each.
    offer_in: Callable[[Lesson], Offer] | None = None
    # How the browser asked for this view, with its own name for it; and the next step's view.
    turn: Mapping[str, str] | None = None
    ahead: "Visit | None" = None
    # Whether the stage draws charts itself. If not, the page around it does.
    draws_charts: bool = False
    # What the page offers and last drew, and whether what it has around the stage is out of date.
    offer: Offer = field(default_factory=Offer)
    drawn: Picture = Picture("null")
    page_outdated: Callable[[], bool] = bool
    # While the view's table is only in the browser: the view's values, and what was asked since.
    parked: dict[str, Any] | None = None
    put_off: list[Callable[[], None]] = field(default_factory=list)

    @property
    def too_long(self) -> bool:
        return len(urlencode(self.settings.link())) > LONGEST_QUERY

    @property
    def link(self) -> dict[str, str]:
        return self._fit_to_share(self.settings.link())

    @property
    def address(self) -> dict[str, str]:
        """The link or, at a step, the way there and what the visitor has changed since."""
        return self._fit_to_share(self.place.link_to(self.settings)) if self.place else self.link

    def _fit_to_share(self, link: dict[str, str]) -> dict[str, str]:
        if len(urlencode(link)) > LONGEST_QUERY:
            del link[max(link, key=lambda name: len(link[name]))]
        # Forums and Markdown cut a last "~" or "_" off a link. The seed gives it a digit to end on.
        if link and not urlencode(link)[-1].isalnum():
            link["seed"] = str(self.settings.seed)
        return link

    @property
    def step(self) -> Step | None:
        return self.place.step if self.place else None

    @property
    def on_own(self) -> bool:
        return self.settings.link().get("data") == OWN

    def change(self, values: Mapping[str, Any]) -> None:
        """Takes all the values or, with a complaint, none."""
        with self.own.lock:
            if self.parked is None and self._lacks_table(values):
                self.parked = self.settings.link()
            if self.parked is not None:
                return self.put_off.append(partial(self.change, values))
            try:
                self._become(self.settings.after({**self._held, **values}), [])
            except InputError as error:
                self.complain(str(error))

    @property
    def _held(self) -> dict[str, Any]:
        """What a step has set, which no change to a free setting may reset."""
        return {n: getattr(self.settings, n) for n in self.step.fixed} if self.step else {}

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
        with self.own.lock:
            try:
                self.place, refused = self.task or place_in(self.lesson, link), []
            except InputError as error:
                self.place, refused = None, [str(error)]
            start = self.place.step.settings if self.place else {}
            self._open_linked({**start, **without_foreign(link)}, refused)

    def jump(self, link: Mapping[str, Any]) -> None:
        """For a button of the page, which can overtake changes that the canvas has under way."""
        with self.own.lock:
            self.follow(link)
            self.jumped_to = self.version

    def _open_linked(self, values: Mapping[str, Any], refused: Sequence[str] = ()) -> None:
        self.open(values)
        if self.parked is None:
            reasons = [*refused, *self.complaints]
            self.complaints = [f"Part of this link was left out. {reason}" for reason in reasons]

    def turn_to(self, lesson: Lesson, question: str, cue: str) -> None:
        """To another lesson, or to the experiment that decides a question."""
        assert self.offer_in
        with self.own.lock:
            self.turn = {"lesson": lesson.slug, "question": question, "cue": cue}
            self.place = self.task = deciding(lesson, question)
            if lesson is not self.lesson:
                self.lesson, self.offer = lesson, self.offer_in(lesson)
                self.open({})

    def leave_step(self) -> None:
        """For free play, on the same view."""
        with self.own.lock:
            self.place = self.task
            self._become(self.settings, [])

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
        self.glimpsed = None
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
                    self.settings, self.glimpsed = replace(self.settings, table=self._table), None
            elif not self.own.may_come:
                actions = self.put_off
                self._open_linked(self.parked)
                for action in actions:
                    action()

    def _become(self, settings: BaseSettings, complaints: list[str]) -> None:
        self.settings, self.complaints = settings, complaints
        self.glimpsed, self.moving = None, False
        self.version += 1
