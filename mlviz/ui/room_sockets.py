"""A room's sockets: the lecturer's (assets/room.js) and the phones' (assets/phone.js).

Each has a task that says how things stand whenever they change, so a slow phone holds up no other.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from cachetools import TTLCache
from starlette.websockets import WebSocket, WebSocketDisconnect

from mlviz.errors import InputError
from mlviz.teaching.room import (
    FULL,
    IDLE_SECONDS,
    MOST_PHONES,
    MOST_ROOMS,
    SECRET,
    Entry,
    Room,
    code_of,
)
from mlviz.ui.own_dart import own_dart
from mlviz.ui.posts import sound_json
from mlviz.ui.sockets import is_from_here
from mlviz.ui.threads import in_thread

PHONE_CHARACTERS, LECTURER_CHARACTERS = 200, 200_000
# Between two messages from one socket, and between two to the lecturer.
PAUSE_SECONDS = 0.1
FIRST_WORD_SECONDS = 10
TIDY_SECONDS = 60
ENDED = "This room has closed."
NOT_YOURS = "Only the tab that opened this room can run it."
MOVED = "This room is now run from another tab."
NO_PLACE = f"This server has {MOST_ROOMS} rooms open, which is its limit. Try again later."
TOO_LONG = "That message is too long for a room."


@dataclass(eq=False)
class Line:
    socket: WebSocket
    phone: str = ""
    news: asyncio.Event = field(default_factory=asyncio.Event)
    last_words: str = ""

    def end(self, words: str) -> None:
        self.last_words = words
        self.news.set()


@dataclass(eq=False)
class Hall:
    """A room, and who is connected to it."""

    room: Room
    lecturer: Line | None = None
    phones: set[Line] = field(default_factory=set)
    # Entries that the lecturer has yet to hear of, by activity and phone.
    unheard: dict[str, dict[str, Entry]] = field(default_factory=dict)

    def tell_lecturer(self, *phones: str) -> None:
        for phone in phones:
            self.unheard.setdefault(self.room.shown["id"], {})[phone] = self.room.entries[phone]
        if self.lecturer:
            self.lecturer.news.set()


HALLS: dict[str, Hall] = {}
# A phone that was asleep at the end still asks for these.
_closed: TTLCache[str, bool] = TTLCache(10 * MOST_ROOMS, IDLE_SECONDS)


def close(code: str) -> None:
    if hall := HALLS.pop(code, None):
        _closed[code] = True
        for line in filter(None, [hall.lecturer, *hall.phones]):
            line.end(ENDED)


def close_idle() -> None:
    for code, hall in list(HALLS.items()):
        if time.monotonic() - hall.room.touched > IDLE_SECONDS:
            close(code)


async def keep_rooms_tidy() -> None:
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        close_idle()


async def _messages(socket: WebSocket, longest: int) -> AsyncIterator[Any]:
    while (message := await socket.receive())["type"] == "websocket.receive":
        if len(text := message.get("text") or "") > longest:
            raise InputError(TOO_LONG)
        yield sound_json(text)
        await asyncio.sleep(PAUSE_SECONDS)


@asynccontextmanager
async def _speaking(line: Line, say: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """Whoever breaks a rule is told so, and is gone."""

    async def speak() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while await line.news.wait() and not line.last_words:
                line.news.clear()
                await say()
            await line.socket.send_json({"ended": line.last_words})
            await line.socket.close()

    await line.socket.accept()
    speaker = asyncio.create_task(speak())
    try:
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError, StopAsyncIteration):
            yield
    except InputError as error:
        line.end(str(error))
        await speaker
    finally:
        speaker.cancel()


async def phone_socket(socket: WebSocket) -> None:
    code, phone = socket.path_params["code"], socket.query_params.get("phone", "")
    if not (hall := HALLS.get(code)) and code in _closed:
        await socket.accept()
        await socket.send_json({"ended": ENDED})
    if not (hall and SECRET.fullmatch(phone) and is_from_here(socket)):
        return await socket.close()
    line, room, said = Line(socket, phone), hall.room, dict[str, Any]()

    async def say() -> None:
        await tell(show=room.shown, mine=room.entries.get(phone))
        if room.shown["kind"] == "darts" and room.view and (mine := room.entries.get(phone)):
            id = room.shown["id"]
            await tell(fit=[id, await own_dart(room.view[1], mine[1] or 1)])

    async def tell(**state: Any) -> None:
        if news := {name: v for name, v in state.items() if name not in said or said[name] != v}:
            said.update(news)
            await socket.send_json(news)

    async with _speaking(line, say):
        if len(hall.phones) >= MOST_PHONES:
            raise InputError(FULL)
        try:
            hall.phones.add(line)
            line.news.set()
            hall.tell_lecturer()
            async for message in _messages(socket, PHONE_CHARACTERS):
                if room.enter(phone, message):
                    hall.tell_lecturer(phone)
                    for tab in (each for each in hall.phones if each.phone == phone):
                        tab.news.set()
        finally:
            hall.phones.discard(line)
            hall.tell_lecturer()


async def _hall_for(code: str, order: Any) -> Hall:
    """A new one is filled before any phone can find it."""
    key: Any = order.get("key") if isinstance(order, dict) else None
    if await in_thread(code_of, key) != code:
        raise InputError(NOT_YOURS)
    hall = HALLS.get(code) or Hall(Room(key))
    if not hall.room.is_run_by(key):
        raise InputError(NOT_YOURS)
    if code not in HALLS and len(HALLS) >= MOST_ROOMS:
        empty = [name for name, other in HALLS.items() if not (other.lecturer or other.phones)]
        if not empty:
            raise InputError(NO_PLACE)
        close(min(empty, key=lambda name: HALLS[name].room.touched))
    hall.room.show(order)
    return HALLS.setdefault(code, hall)


async def lecturer_socket(socket: WebSocket) -> None:
    code, line, hall = socket.path_params["code"], Line(socket), None
    # Refused here, a tab that has a room already is led on to the replica that has it.
    if not is_from_here(socket) or ("again" in socket.query_params and code not in HALLS):
        return await socket.close()

    async def say() -> None:
        assert hall
        entries, hall.unheard = hall.unheard, {}
        phones = len({each.phone for each in hall.phones})
        await socket.send_json({"phones": phones, "entries": entries})
        await asyncio.sleep(PAUSE_SECONDS)

    def tell_phones(hall: Hall) -> None:
        for phone in hall.phones:
            phone.news.set()

    async with _speaking(line, say):
        orders = _messages(socket, LECTURER_CHARACTERS)
        hall = await _hall_for(code, await asyncio.wait_for(anext(orders), FIRST_WORD_SECONDS))
        if hall.lecturer:
            hall.lecturer.end(MOVED)
        try:
            hall.lecturer = line
            hall.tell_lecturer(*hall.room.entries)
            tell_phones(hall)
            async for order in orders:
                if hall.lecturer is not line:
                    continue
                if order == {"close": True}:
                    close(code)
                    continue
                shown = hall.room.shown
                hall.room.show(order)
                # A view that only changes its link is nothing to a phone.
                if shown != hall.room.shown or shown["kind"] != "view":
                    tell_phones(hall)
        finally:
            if hall.lecturer is line:
                hall.lecturer = None
