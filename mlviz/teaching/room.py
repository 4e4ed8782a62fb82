"""A lecture's room: what the lecturer has open, and what each phone has sent for it.

The lecturer's tab has a copy of it all, and hands that to whichever server has the room next.
"""

import hashlib
import re
import secrets
import time
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from mlviz.catalog import SLUGS
from mlviz.data.drawing import STEPS
from mlviz.errors import DAMAGED, InputError

MOST_ROOMS, MOST_PHONES = 100, 1000
IDLE_SECONDS = 4 * 3600
MOST_OPTIONS, LONGEST_WORDS = 8, 600
# The lesson, and its part, in which each phone is a dart.
DARTS = "darts", "room"
# None that can be mistaken for another from the back row.
LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 6
SECRET = re.compile(r"[0-9a-f]{16,64}")
FULL = f"This room is full: it takes {MOST_PHONES:,} phones."

# A phone numbers what it sends, so that sending it again changes nothing. Then comes an option's
# place, [x, y, class] or a dart's number; or None, if the lecturer has taken it back.
Entry = tuple[int, Any]


def code_of(key: Any) -> str:
    """Only the key's holder can open this room, on any server. Finding another key takes years."""
    if not (isinstance(key, str) and SECRET.fullmatch(key)):
        raise InputError(DAMAGED)
    digest = hashlib.pbkdf2_hmac("sha256", key.encode(), b"mlviz room", 20_000)
    return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:CODE_LENGTH])


def as_code(typed: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", typed[:40].upper())


def _is_whole(value: Any, past: int) -> bool:
    return type(value) is int and 0 <= value < past


def _for_phones(shown: Any) -> dict[str, Any]:
    """Only what a phone needs. A question with its answer takes no more votes."""
    match shown:
        case {"kind": "view", "title": str(title), "linked": bool(linked)}:
            return {"kind": "view", "title": title[:LONGEST_WORDS], "linked": linked}
        case {"kind": str(kind), "id": str(id), "open": bool(is_open)} if SECRET.fullmatch(id):
            common = {"kind": kind, "id": id, "open": is_open}
        case _:
            raise InputError(DAMAGED)
    match shown:
        case {"kind": "ask", "prompt": str(prompt), "options": [*options], "answer": answer} if (
            2 <= len(options) <= MOST_OPTIONS
            and all(isinstance(option, str) for option in options)
            and sum(map(len, [prompt, *options])) <= LONGEST_WORDS
        ):
            revealed = {"answer": answer, "open": False} if answer in options else {}
            return common | {"prompt": prompt, "options": options} | revealed
        case {"kind": "draw", "plane": {"classes": list()} as plane}:
            return common | {"plane": plane}
        case {"kind": "darts"}:
            return common
    raise InputError(DAMAGED)


@dataclass(eq=False)
class Room:
    key: str
    shown: dict[str, Any] = field(default_factory=dict)
    # The view on the projector: its lesson, and its link.
    view: tuple[str, dict[str, str]] | None = None
    # By phone, for what is shown now.
    entries: dict[str, Entry] = field(default_factory=dict)
    touched: float = field(default_factory=time.monotonic)

    @property
    def address(self) -> str | None:
        return self.view and f"{self.view[0]}?{urlencode(self.view[1])}".removesuffix("?")

    def is_run_by(self, key: str) -> bool:
        return secrets.compare_digest(key, self.key)

    def show(self, order: Any) -> None:
        """From the lecturer, with whichever entries their tab knows better."""
        match order:
            case {"show": shown, "entries": dict(entries), "view": view}:
                shown = _for_phones(shown)
            case _:
                raise InputError(DAMAGED)
        if shown.get("id") != self.shown.get("id"):
            self.entries = {}
        self.shown, self.view, self.touched = shown, None, time.monotonic()
        match view:
            case {"lesson": str(slug), "link": dict(link)} if slug in SLUGS:
                self.view = slug, {name: str(value) for name, value in link.items()}
        for phone, entry in entries.items():
            match entry:
                case [int(number), value] if value is None or self._is_valid(value):
                    if self._has_place_for(phone) and number >= self.entries.get(phone, (0,))[0]:
                        self.entries[phone] = number, value

    def enter(self, phone: str, message: Any) -> bool:
        """Whether it was taken. A phone has one entry, which it may change while that is open."""
        match message:
            case {"id": id, "number": number, "value": value} if _is_whole(number, 10**9):
                last_number, last = self.entries.get(phone, (0, None))
            case _:
                raise InputError(DAMAGED)
        if id != self.shown.get("id") or not self.shown.get("open") or number <= last_number:
            return False
        if self.shown["kind"] == "darts":
            value = last or self._next_dart()
        if not self._has_place_for(phone):
            raise InputError(FULL)
        if not self._is_valid(value):
            raise InputError(DAMAGED)
        self.entries[phone], self.touched = (number, value), time.monotonic()
        return True

    def _next_dart(self) -> int:
        return 1 + max((value or 0 for _, value in self.entries.values()), default=0)

    def _has_place_for(self, phone: str) -> bool:
        return phone in self.entries or len(self.entries) < MOST_PHONES

    def _is_valid(self, value: Any) -> bool:
        match self.shown["kind"], value:
            case "ask", _:
                return _is_whole(value, len(self.shown["options"]))
            case "draw", [x, y, label]:
                on_plane = _is_whole(x, STEPS + 1) and _is_whole(y, STEPS + 1)
                return on_plane and _is_whole(label, len(self.shown["plane"]["classes"]))
            case "darts", _:
                return _is_whole(value, MOST_PHONES + 1) and value > 0
        return False
