"""A visitor without a browser: it holds the page's websocket and the canvas's, as one does."""

import asyncio
import json
import time
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from mlviz.data.drawing import encode_points

TIMEOUT_SECONDS = 600
CHUNK = 2**18


class Refused(RuntimeError):
    """The server gave words in place of a picture."""


class Session:
    page: ClientConnection
    canvas: ClientConnection | None = None

    def __init__(self, url: str, seed: int, slug: str = "frontiers", query: str = "") -> None:
        self.url, self.slug, self.query = url, slug, query
        self.rng = np.random.default_rng(seed)
        self.cookie = {"Cookie": f"mlviz_seat={self.rng.bytes(16).hex()}"}
        self.drawing = self.token = self.fragment = self.page_hash = self.picture = ""
        self.answer: dict[str, Any] = {}
        self.keeper: dict[str, Any] = {}
        self.requests = self.moves = 0

    @property
    def scene(self) -> dict[str, Any]:
        """Read only when it is needed: a real visitor's machine would do that, not this one."""
        return dict((json.loads(self.picture or "null") or {}).get("scene", {}))

    async def _connect(self, path: str) -> ClientConnection:
        address = f"{self.url.replace('http', 'ws', 1)}/{path}"
        # Compressing tens of megabytes would hold up the other visitors that this process plays.
        compression = None if path.startswith("table") else "deflate"
        return await connect(
            address,
            additional_headers=self.cookie,
            proxy=None,
            max_size=None,
            compression=compression,
            open_timeout=TIMEOUT_SECONDS,
            ping_interval=None,
        )

    async def open(self) -> Self:
        self.page, self.token = await self._connect("_stcore/stream"), ""
        await self.turn_to(self.slug, self.query)
        return self

    async def turn_to(self, slug: str, query: str = "") -> None:
        """Goes to another page, and waits for its picture."""
        self.slug, self.query, self.answer = slug, query, {}
        await self._run()
        if not self.answer:
            return
        if self.answer["token"] != self.token:
            if self.canvas:
                await self.canvas.close()
            self.token = self.answer["token"]
            self.canvas = await self._connect(f"canvas-socket?token={self.token}")
        if self.answer["progress"]:
            await self.request({})
        self._check()

    async def _run(self, fragment: str = "") -> None:
        message, reply = BackMsg(), ForwardMsg()
        rerun = message.rerun_script
        rerun.page_name, rerun.query_string, rerun.fragment_id = self.slug, self.query, fragment
        # Without this, a fragment that reruns the whole page would land on the home page.
        rerun.page_script_hash = fragment and self.page_hash
        await self.page.send(message.SerializeToString())
        cut_short = ForwardMsg.FINISHED_EARLY_FOR_RERUN
        while not reply.HasField("script_finished") or reply.script_finished == cut_short:
            frame = await asyncio.wait_for(self.page.recv(decode=False), TIMEOUT_SECONDS)
            reply = ForwardMsg.FromString(frame)
            element = reply.delta.new_element
            self.page_hash = reply.navigation.page_script_hash or self.page_hash
            if element.HasField("exception") or element.HasField("alert"):
                raise RuntimeError("The page failed.")
            if element.bidi_component.component_name == "stage":
                self.fragment = reply.delta.fragment_id
                self._hear(json.loads(element.bidi_component.json))
            if element.bidi_component.component_name == "keeper":
                self.keeper = json.loads(element.bidi_component.json)

    @staticmethod
    async def _whole_answer(canvas: ClientConnection) -> str:
        pieces: list[str] = []
        while not pieces or pieces[-1].endswith("\n"):
            piece = str(await canvas.recv())
            pieces = [*pieces, piece] if piece.startswith("\n") else [piece]
        return "".join(piece.strip("\n") for piece in pieces)

    def _hear(self, message: str) -> None:
        state, _, picture = message.partition(',"picture":')
        self.answer, self.picture = json.loads(state + "}"), picture[:-1]
        self.query = urlencode({n: v for n, v in self.answer["link"].items() if v is not None})

    def _check(self) -> None:
        if self.picture.startswith('{"fault"') or self.answer["complaints"]:
            raise Refused(self.answer["complaints"] or self.picture)

    async def upload(self, name: str, data: bytes, source: str = "1") -> str:
        """Sends a file as a browser does. The server's refusal, if any."""
        async with await self._connect(f"table-socket?token={self.keeper['token']}") as socket:
            request = {"do": "load", "source": source, "sizes": {name: len(data)}, "kept": []}
            await socket.send(json.dumps(request))
            while "refusal" not in (answer := json.loads(await socket.recv())):
                for start in range(0, len(data), CHUNK) if "ready" in answer else ():
                    await socket.send(data[start : start + CHUNK])
        await self.turn_to(self.slug, self.query)
        return str(answer["refusal"])

    async def move(self) -> None:
        """Reconnects as a browser does, with nothing but its link, and expects its view back."""
        query = self.query
        await self.open()
        if self.query != query:
            raise RuntimeError("The view did not come back.")
        self.moves += 1

    async def request(
        self, values: dict[str, str], moving: bool = False, patience: float = np.inf, **view: Any
    ) -> float:
        """Seconds until the picture has come, or until the visitor's `patience` has run out."""
        assert self.canvas
        self.requests += 1
        id, started = str(self.requests), time.perf_counter()
        request = {"id": id, "set": values, "glimpse": {}, "moving": moving, **view}
        await self.canvas.send(json.dumps(request))
        while (waited := time.perf_counter() - started) < patience:
            try:
                async with asyncio.timeout(min(patience - waited, TIMEOUT_SECONDS)):
                    self._hear(await self._whole_answer(self.canvas))
            except TimeoutError:
                if patience > TIMEOUT_SECONDS:
                    raise
                break
            is_last = self.answer["answers"] == id and not self.answer["progress"]
            if self.answer["refresh"] and not moving:
                await self._run(self.fragment)
            if is_last:
                self._check()
                break
        return time.perf_counter() - started

    async def follow(self, query: str, patience: float = np.inf) -> float:
        return await self.request({}, patience=patience, link=dict(parse_qsl(query)))

    async def close(self) -> None:
        await asyncio.gather(self.page.close(), *([self.canvas.close()] if self.canvas else []))

    def point(self) -> str:
        return encode_points(self.rng.random((1, 2)), self.rng.integers(2, size=1))

    async def edit(self, keep: int = 500) -> float:
        """Adds a point of its own, keeping the last few, and waits for the four frontiers."""
        self.drawing = (self.drawing + self.point())[-5 * keep :]
        seconds = await self.request({"points": self.drawing})
        if self.picture.count(f'"fitted":{200 + len(self.drawing) // 5},') != 4:
            raise RuntimeError("The frontiers were not refitted.")
        return seconds
