"""The socket that the canvas and its controls talk over; assets/wire.js is the other half.

A Streamlit rerun costs the browser several times what the learners cost the server. So a request
comes as a rerun only when this socket is down, or when the page around the stage must change.
"""

import asyncio
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from mlviz.ui.replies import PATIENCE_SECONDS, PIECE, Reply
from mlviz.ui.requests import take
from mlviz.ui.sockets import admit, in_thread
from mlviz.ui.visit import BY_TOKEN, Visit

# A stage that is mounted again soon asks again, and should find its work still under way.
GRACE_SECONDS = 1


async def canvas_socket(socket: WebSocket) -> None:
    if visit := await admit(socket, BY_TOKEN):
        with suppress(WebSocketDisconnect):
            await _Talk(socket, visit).go_on()


class _Talk:
    def __init__(self, socket: WebSocket, visit: Visit) -> None:
        self.socket, self.visit = socket, visit
        # The last that were sent. A wide table's menus are larger than its picture.
        self.controls: dict[str, Any] = {}
        self.answering: asyncio.Task[None] | None = None

    async def go_on(self) -> None:
        reply = None
        try:
            while (message := await self.socket.receive())["type"] == "websocket.receive":
                await self._stop_answering()
                reply = await in_thread(self._hear, message.get("text"))
                if reply:
                    self.answering = asyncio.create_task(self._answer(reply))
                else:
                    await self.socket.send_text("null")
        finally:
            await self._stop_answering()
            if reply:
                self.visit.results.still_wants(reply.task, GRACE_SECONDS)

    async def _stop_answering(self) -> None:
        if self.answering and not self.answering.done():
            self.answering.cancel()
            await asyncio.wait([self.answering])

    def _hear(self, message: Any) -> Reply | None:
        with self.visit.own.in_use():
            return Reply.to(self.visit, take(self.visit, message))

    async def _answer(self, reply: Reply) -> None:
        """At once if the picture is quick. Otherwise with each step toward it, and then with it."""
        task, said, waits = reply.task, None, True
        done = asyncio.wrap_future(task.done)
        with suppress(WebSocketDisconnect, RuntimeError):
            while waits:
                await asyncio.wait([done], timeout=PATIENCE_SECONDS)
                self.visit.results.still_wants(task)
                waits, picture = not task.done.done(), task.picture
                # Without a picture at the end, the work was abandoned. The page will ask anew.
                redraw = picture.stamp != self.visit.drawn.stamp if picture else not waits
                news = {"controls": reply.controls} if reply.controls != self.controls else {}
                message = reply.message(picture, waits, refresh=reply.outdated or redraw, **news)
                if (now := (waits, task.progress, picture and picture.stamp)) != said:
                    await self._send(message)
                    said, self.controls = now, reply.controls

    async def _send(self, message: str) -> None:
        """A long one goes in pieces, with a line break on both sides of each cut."""
        for start in range(0, len(message), PIECE):
            goes_on = start + PIECE < len(message)
            piece = message[start : start + PIECE]
            await self.socket.send_text("\n" * bool(start) + piece + "\n" * goes_on)
            if goes_on:
                await asyncio.sleep(0.002)
