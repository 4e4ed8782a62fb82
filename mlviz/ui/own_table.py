"""The visitor's own table. Their browser keeps it, and their session holds it while it is in use.

It is never in a link, a shared cache or a file of the server's.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakValueDictionary

from mlviz.data.dataset import Dataset
from mlviz.data.draft import Draft
from mlviz.data.limits import MAX_BYTES
from mlviz.data.reader import Files
from mlviz.data.recipe import Recipe
from mlviz.data.table import Dialect, Table
from mlviz.errors import InputError
from mlviz.ui.table_budget import budget
from mlviz.ui.table_process import read_apart

FULL = "The server has no room for your table just now, as others are using theirs."
LOST = "This browser no longer has your table. Upload it again."
# A table takes about four times its file's size, and more on its way back from the reader.
ROOM_PER_BYTE = 7
# A token is known to its own browser alone.
BY_TOKEN: "WeakValueDictionary[str, OwnTable]" = WeakValueDictionary()


@dataclass(eq=False)
class OwnTable:
    connected: Callable[[], bool] = lambda: True
    token: str = field(default_factory=secrets.token_urlsafe)
    draft: Draft | None = None
    # The last draft that was fit to learn from, which is the one that the lessons have.
    usable: Draft | None = None
    # Whether the browser has said what it keeps.
    told: bool = False
    # Counts changes. Widgets start afresh at each, and the browser can tell old news from new.
    revision: int = 0
    # Edits that wait for the page to run, or for the table to come back.
    edits: list[Callable[[], None]] = field(default_factory=list)
    # What came of the last upload or edit, until the page has said so. Empty if it went well.
    outcome: str | None = None
    pasted: str = ""
    # A pasted or copied table that waits for the page to run.
    brought: Files | None = None
    # An abandoned run of the page may still be making an edit when the next begins.
    editing: threading.Lock = field(default_factory=threading.Lock)
    # They must let go of the data set when called, and hear whether another takes its place.
    borrowers: list[Callable[[bool], None]] = field(default_factory=list)
    lock: threading.RLock = field(default_factory=threading.RLock)
    _users: int = 0
    # A new file that is still being read yields to a later one, and to forgetting.
    _turn: int = 0
    _used: float = field(default_factory=time.monotonic)
    _seen: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        BY_TOKEN[self.token] = self

    @property
    def drafts(self) -> list[Draft]:
        return list(dict.fromkeys(filter(None, (self.usable, self.draft))))

    @property
    def dataset(self) -> Dataset | None:
        return usable.dataset if (usable := self.usable) else None

    @property
    def is_offered(self) -> bool:
        """Whether menus list it, as they do while it is set aside."""
        return self.usable is not None

    @property
    def missing(self) -> list[str]:
        """The sources that only the browser has."""
        return list(dict.fromkeys(draft.source for draft in self.drafts if not draft.files))

    @property
    def may_come(self) -> bool:
        """Whether the browser has, or may have, a data set that the server lacks."""
        return self.dataset is None and (not self.told or self.usable is not None)

    def state(self) -> dict[str, Any]:
        """What the browser is to keep, and to send."""
        with self.lock:
            kept = [
                {"source": d.source, "recipe": d.recipe.json(), "usable": d is self.usable}
                for d in self.drafts
            ]
            status = {"token": self.token, "revision": self.revision, "told": self.told}
            return status | {"kept": kept, "missing": self.missing, "limit": MAX_BYTES}

    def hear(self, kept: list[Any]) -> None:
        """What the browser keeps, as `state` once gave it. Only a new session needs telling."""
        with self.lock:
            if self.told:
                return
            usable = draft = None
            for entry in kept[:2]:
                match entry:
                    case {"source": str(source), "recipe": recipe, "usable": bool(is_usable)}:
                        draft = Draft(
                            source[:64], Recipe() if recipe is None else Recipe.of(recipe)
                        )
                        usable = draft if is_usable else usable
            self._become(draft, usable)

    def load(self, source: str, files: Files, reserved: int = 0) -> None:
        """A new file, or one that comes back. `reserved` is the room already made for it."""
        returning = [draft for draft in self.drafts if draft.source == source and not draft.files]
        if source in (draft.source for draft in self.drafts) and not returning:
            return
        with self.lock:
            turn = self._turn = self._turn + (not returning)
        with self._read(returning or [Draft(source)], files, reserved) as read, self.lock:
            if returning:
                self._take_back(dict(zip(returning, read, strict=True)))
            elif turn == self._turn:
                self._attempt(read[0])

    def _take_back(self, back: dict[Draft | None, Draft]) -> None:
        draft, usable = back.get(self.draft, self.draft), back.get(self.usable, self.usable)
        if usable and usable.files and usable.dataset is None:
            self.outcome, usable = usable.fault, None
        self._become(draft, usable, replaced=False)
        # A reload cut its upload short.
        if draft and draft is not usable and draft.dataset:
            self._attempt(draft)

    def lose(self, source: str) -> None:
        """The browser no longer has these files either."""
        with self.lock:
            if source in self.missing:
                left = [draft for draft in self.drafts if draft.source != source]
                usable = self.usable if self.usable in left else None
                self._become(left[-1] if left else None, usable, replaced=False)
                self.outcome = LOST

    def reread(self, chosen: Dialect, afresh: bool) -> None:
        if draft := self.draft:
            recipe = Recipe(chosen) if afresh else replace(draft.recipe, chosen=chosen)
            # A table that fits can be read again, even if not beside itself.
            over = self.size + ROOM_PER_BYTE * _bytes(draft.files) - budget().limit
            anew = [Draft(draft.source, recipe)]
            with self._read(anew, draft.files, draft.size + max(0, over)) as [read], self.lock:
                if self.draft is draft:
                    self._attempt(read)

    def fix(self, fix: Callable[[Table], Table]) -> None:
        """Raises InputError if it cannot be made, and then nothing changes."""
        if draft := self.draft:
            fixed = draft.fixed(fix)
            with self.lock:
                if self.draft is draft:
                    self._attempt(fixed)

    def refuse(self, reason: str) -> None:
        with self.lock:
            self.outcome, self.revision = reason, self.revision + 1

    def give_up(self) -> None:
        with self.lock:
            self._become(self.usable, self.usable)
            self.outcome = ""

    def forget(self) -> None:
        with self.lock:
            self.edits, self.outcome, self.pasted, self.brought = [], "", "", None
            self._turn += 1
            self._become(None, None, replaced=True)

    @contextmanager
    def _read(self, drafts: list[Draft], files: Files, reserved: int = 0) -> Iterator[list[Draft]]:
        """Holds room for the reading, and for what was read until it has taken its place."""
        room = max(reserved, ROOM_PER_BYTE * _bytes(files))
        with self.in_use(), self._room(room - reserved):
            read = [read_apart(draft, files) for draft in drafts]
            # A packed or sparse file gives more than its size foretold.
            with self._room(max(0, _size(read) - room)):
                yield read

    @contextmanager
    def _room(self, size: int) -> Iterator[None]:
        if size and not budget().reserve(self, size):
            raise InputError(f"{FULL} Try again soon.")
        try:
            yield
        finally:
            budget().release(self, size)

    def _attempt(self, draft: Draft) -> None:
        """If it is not fit to learn from, the lessons keep the table that they had."""
        alike = self.usable and _same_plane(self.usable, draft)
        usable = self.usable if draft.dataset is None else draft
        self._become(draft, usable, replaced=False if alike else None)
        self.outcome = draft.fault

    def _become(
        self, draft: Draft | None, usable: Draft | None, replaced: bool | None = None
    ) -> None:
        changed, had = usable is not self.usable, self.usable is not None
        self.draft, self.usable, self.told = draft, usable, True
        self.revision += 1
        for let_go in self.borrowers if changed else ():
            let_go(had if replaced is None else replaced)

    @property
    def size(self) -> int:
        return _size(self.drafts)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Meanwhile the table is not set aside."""
        with self.lock:
            self._users += 1
        try:
            yield
        finally:
            with self.lock:
                self._users, self._used = self._users - 1, time.monotonic()

    @property
    def idle_seconds(self) -> float:
        return 0 if self._users else time.monotonic() - self._used

    @property
    def absent_seconds(self) -> float:
        if self.connected():
            self._seen = time.monotonic()
        return time.monotonic() - self._seen

    def set_aside(self) -> None:
        """Leaves the table to the browser, unless it is in use."""
        if not self.lock.acquire(blocking=False):
            return
        try:
            if not self._users and self.size:
                bare: dict[Draft | None, Draft] = {draft: draft.bare for draft in self.drafts}
                self._become(bare.get(self.draft), bare.get(self.usable), replaced=False)
        finally:
            self.lock.release()


def _same_plane(old: Draft, new: Draft) -> bool:
    """Whether the axes chosen and the points drawn on the one still mean the same on the other."""
    a, b = old.dataset, new.dataset
    return bool(
        a and b and old.source == new.source and a.continuous == b.continuous and a.y.equals(b.y)
    )


def _bytes(files: Files) -> int:
    return sum(map(len, files.values()))


def _size(drafts: list[Draft]) -> int:
    files = {draft.source: _bytes(draft.files) for draft in drafts}
    return sum(files.values()) + sum(draft.size for draft in drafts)
