"""How a table travels between a browser and its session; assets/keeper.js is the other half.

It takes a websocket because a proxy can try a handshake on one replica after another, until it
finds the session. An upload's body it can send only once.

The browser sends one request, with what it keeps. Each socket ends with the table's `state`.
"""

import asyncio
import json
import time
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from mlviz.data.limits import MAX_BYTES
from mlviz.data.reader import ONE_OR_A_PAIR
from mlviz.data.text import too_large
from mlviz.errors import InputError
from mlviz.ui.own_table import BY_TOKEN, FULL, ROOM_PER_BYTE, OwnTable
from mlviz.ui.sockets import admit
from mlviz.ui.table_budget import budget
from mlviz.ui.threads import in_thread

WAIT_SECONDS, POLL_SECONDS, STALL_SECONDS, TIDY_SECONDS = 60, 0.5, 60, 2
MAX_REQUEST = 2 * 10**6
DAMAGED = "The table arrived damaged. Try again."


async def table_socket(socket: WebSocket) -> None:
    if not (own := await admit(socket, BY_TOKEN)):
        return
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            await _serve(socket, own)
            refusal = ""
        except InputError as error:
            refusal = str(error)
        passing = refusal.startswith((FULL, DAMAGED))
        state = await in_thread(own.state)
        await socket.send_json({"state": state, "refusal": refusal, "passing": passing})
        await socket.close()


async def _receive(socket: WebSocket, kind: str) -> Any:
    message = await asyncio.wait_for(socket.receive(), STALL_SECONDS)
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    if message.get(kind) is None:
        raise InputError(DAMAGED)
    return message[kind]


async def _serve(socket: WebSocket, own: OwnTable) -> None:
    text = await _receive(socket, "text")
    try:
        request = json.loads(text) if len(text) < MAX_REQUEST else None
    except (ValueError, RecursionError):
        request = None
    match request:
        case {"do": "forget"}:
            return await in_thread(own.forget)
        case {"do": "load", "kept": list(kept)}:
            # A new file must get past a record that cannot be read.
            with suppress(InputError):
                await in_thread(own.hear, kept)
        case {"kept": list(kept)}:
            await in_thread(own.hear, kept)
    match request:
        case {"do": "tell"}:
            pass
        case {"do": "lose", "source": str(source)}:
            await in_thread(own.lose, source)
        case {"do": "fetch", "source": str(source)}:
            await _send_files(socket, own, source)
        case {"do": "load", "source": str(source), "sizes": dict(sizes)}:
            await _load(socket, own, source[:64], sizes)
        case _:
            raise InputError(DAMAGED)


async def _send_files(socket: WebSocket, own: OwnTable, source: str) -> None:
    """A pasted or copied table starts on the server."""
    files = next((draft.files for draft in own.drafts if draft.source == source), {})
    for name, data in files.items():
        await socket.send_json({"name": name})
        await socket.send_bytes(data)


async def _load(socket: WebSocket, own: OwnTable, source: str, sizes: dict[str, Any]) -> None:
    if not 1 <= len(sizes) <= 2:
        raise InputError(ONE_OR_A_PAIR)
    if not all(type(size) is int and size >= 0 for size in sizes.values()):
        raise InputError(DAMAGED)
    if sum(sizes.values()) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    room, deadline = ROOM_PER_BYTE * sum(sizes.values()), time.monotonic() + WAIT_SECONDS
    while not await in_thread(budget().reserve, own, room):
        if time.monotonic() > deadline:
            raise InputError(FULL)
        await socket.send_json({"waiting": True})
        await asyncio.sleep(POLL_SECONDS)
    try:
        await socket.send_json({"ready": True})
        files = {_printable(name): await _file(socket, size) for name, size in sizes.items()}
        await in_thread(own.load, source, files, room)
    finally:
        budget().release(own, room)


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, name[-200:]))


async def _file(socket: WebSocket, size: int) -> bytes:
    chunks = []
    while size > 0:
        chunks.append(await _receive(socket, "bytes"))
        size -= len(chunks[-1])
    if size:
        raise InputError(DAMAGED)
    return b"".join(chunks)


async def keep_tidy() -> None:
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        await in_thread(budget().tidy)
