"""The socket that the canvas and its controls talk over; assets/wire.js is the other half.

A Streamlit rerun costs the browser several times what the learners cost the server. So a request
comes as a rerun only when this socket is down, or when the page around the stage must change.
"""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from mlviz.ui.replies import PIECE
from mlviz.ui.sockets import admit
from mlviz.ui.talk import Talk
from mlviz.ui.visit import BY_TOKEN


async def canvas_socket(socket: WebSocket) -> None:
    if visit := await admit(socket, BY_TOKEN):
        talk = Talk(visit, partial(_send, socket), asyncio.get_running_loop())
        talk.begin()
        try:
            with suppress(WebSocketDisconnect):
                while (message := await socket.receive())["type"] == "websocket.receive":
                    await talk.hear(message.get("text"))
        finally:
            await talk.end()


async def _send(socket: WebSocket, message: str) -> None:
    """A long one goes in pieces, with a line break on both sides of each cut."""
    with suppress(WebSocketDisconnect, RuntimeError):
        for start in range(0, len(message), PIECE):
            goes_on = start + PIECE < len(message)
            piece = message[start : start + PIECE]
            await socket.send_text("\n" * bool(start) + piece + "\n" * goes_on)
            if goes_on:
                await asyncio.sleep(0.002)
