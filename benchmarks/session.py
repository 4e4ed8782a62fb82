"""A visitor without a browser: it holds the page's websocket and the canvas's, as one does."""

import asyncio
import json
import time
from typing import Any, Self
from urllib.parse import urlencode

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from mlviz.data.drawing import encode_points

TIMEOUT_SECONDS = 60
CHUNK = 2**18


class Session:
    page: ClientConnection
    canvas: ClientConnection

    def __init__(self, url: str, seed: int, slug: str = "frontiers") -> None:
        self.url, self.slug, self.rng = url, slug, np.random.default_rng(seed)
        self.cookie = {"Cookie": f"mlviz_seat={self.rng.bytes(16).hex()}"}
        self.query = self.drawing = ""
        self.scene: dict[str, Any] = {}
        self.keeper: dict[str, Any] = {}
        self.requests = self.moves = 0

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
        )

    async def open(self) -> Self:
        self.page = await self._connect("_stcore/stream")
        await self.run()
        if self.scene:
            self.canvas = await self._connect(f"canvas-socket?token={self.scene['token']}")
        return self

    async def run(self) -> None:
        """Has the page run for `slug` and `query`."""
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = self.slug, self.query
        await self.page.send(message.SerializeToString())
        reply = ForwardMsg()
        while not reply.HasField("script_finished"):
            frame = await asyncio.wait_for(self.page.recv(decode=False), TIMEOUT_SECONDS)
            reply = ForwardMsg.FromString(frame)
            element = reply.delta.new_element
            if element.HasField("exception") or element.HasField("alert"):
                raise RuntimeError("The page failed.")
            if element.bidi_component.component_name == "canvas":
                self.scene = json.loads(element.bidi_component.json)
            if element.bidi_component.component_name == "keeper":
                self.keeper = json.loads(element.bidi_component.json)

    async def upload(self, name: str, data: bytes, source: str = "1") -> str:
        """Sends a file as a browser does. The server's refusal, if any."""
        async with await self._connect(f"table-socket?token={self.keeper['token']}") as socket:
            request = {"do": "load", "source": source, "sizes": {name: len(data)}, "kept": []}
            await socket.send(json.dumps(request))
            while "refusal" not in (answer := json.loads(await socket.recv())):
                for start in range(0, len(data), CHUNK) if "ready" in answer else ():
                    await socket.send(data[start : start + CHUNK])
            return str(answer["refusal"])

    async def move(self) -> None:
        """Reconnects as a browser does, with nothing but its link, and expects its view back."""
        fitted = [panel["fitted"] for panel in self.scene["panels"]]
        await self.open()
        if [panel["fitted"] for panel in self.scene["panels"]] != fitted:
            raise RuntimeError("The view did not come back.")
        self.moves += 1

    async def request(self, values: dict[str, str]) -> float:
        """Seconds until the server has answered."""
        self.requests += 1
        request = {"id": str(self.requests), "set": values, "glimpse": {}, "moving": False}
        started = time.perf_counter()
        await self.canvas.send(json.dumps(request))
        self.scene = json.loads(await asyncio.wait_for(self.canvas.recv(), TIMEOUT_SECONDS))
        if not self.scene or self.scene["answers"] != request["id"]:
            raise RuntimeError("The server did not answer the request.")
        self.query = urlencode({n: v for n, v in self.scene["link"].items() if v is not None})
        return time.perf_counter() - started

    async def close(self) -> None:
        await asyncio.gather(self.page.close(), *([self.canvas.close()] if self.scene else []))

    async def edit(self, keep: int = 500) -> float:
        """Adds a point of its own, keeping the last few, and waits for the four frontiers."""
        point = encode_points(self.rng.random((1, 2)), self.rng.integers(2, size=1))
        self.drawing = (self.drawing + point)[-5 * keep :]
        seconds = await self.request({"points": self.drawing})
        if [panel["fitted"] for panel in self.scene["panels"]] != [
            200 + len(self.drawing) // 5
        ] * 4:
            raise RuntimeError("The frontiers were not refitted.")
        return seconds
