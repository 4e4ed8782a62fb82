"""The server's half of a conversation with a canvas, over a socket or in a notebook."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from weakref import WeakSet

from mlviz.learners.own import roster
from mlviz.ui.orders import Picture
from mlviz.ui.replies import PATIENCE_SECONDS, Reply
from mlviz.ui.requests import take
from mlviz.ui.threads import in_thread
from mlviz.ui.visit import Visit
from mlviz.workers.schedule import Rank

# A stage that is mounted again soon asks again, and should find its work still under way.
GRACE_SECONDS = 1

_talks: "WeakSet[Talk]" = WeakSet()


class Talk:
    def __init__(
        self, visit: Visit, send: Callable[[str], Awaitable[None]], loop: asyncio.AbstractEventLoop
    ) -> None:
        self.visit, self.send, self.loop = visit, send, loop
        # The last that were sent. A wide table's menus are larger than its picture.
        self.controls: dict[str, Any] = {}
        self._reply: Reply | None = None
        self._answering: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    def begin(self) -> None:
        """A canvas is listening, and is told when the user's learners change."""
        _talks.add(self)

    async def hear(self, message: Any) -> None:
        await self._reply_after(partial(take, self.visit, message))

    async def speak_again(self) -> None:
        """For when the same settings have come to mean another picture."""
        if self in _talks:
            await self._reply_after(lambda: Rank.OPENING)

    async def end(self) -> None:
        _talks.discard(self)
        async with self._turn:
            await self._stop_answering()
            if self._reply:
                self.visit.results.still_wants(self._reply.task, GRACE_SECONDS)

    async def _reply_after(self, act: Callable[[], Rank]) -> None:
        def reply() -> Reply | None:
            with self.visit.own.in_use():
                return Reply.to(self.visit, act())

        async with self._turn:
            await self._stop_answering()
            self._reply = await in_thread(reply)
            if self._reply:
                self._answering = asyncio.create_task(self._answer(self._reply))
            else:
                await self.send("null")

    async def _stop_answering(self) -> None:
        if self._answering and not self._answering.done():
            self._answering.cancel()
            await asyncio.wait([self._answering])

    async def _answer(self, reply: Reply) -> None:
        """At once if the picture is quick. Otherwise with each step toward it, and then with it."""
        task, said, waits = reply.task, None, True
        done = asyncio.wrap_future(task.done)
        while waits:
            await asyncio.wait([done], timeout=PATIENCE_SECONDS)
            self.visit.results.still_wants(task)
            waits, picture = not task.done.done(), task.picture
            if (
                now := (waits, task.progress, picture and (picture.stamp or picture.staged))
            ) != said:
                await self.send(self.message(reply, picture, waits))
                said, self.controls = now, reply.controls

    def message(self, reply: Reply, picture: Picture | None, waits: bool) -> str:
        # Without a picture at the end, the work was abandoned. The page will ask anew.
        redraw = not waits
        if picture:
            redraw = not self.visit.draws_charts and picture.stamp != self.visit.drawn.stamp
        news = {"controls": reply.controls} if reply.controls != self.controls else {}
        return reply.message(picture, waits, refresh=reply.outdated or redraw, **news)


def _tell_everyone() -> None:
    for talk in list(_talks):
        asyncio.run_coroutine_threadsafe(talk.speak_again(), talk.loop)


roster.listeners.append(_tell_everyone)
