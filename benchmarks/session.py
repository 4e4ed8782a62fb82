"""A visitor without a browser: speaks Streamlit's websocket protocol, as the canvas does."""

import asyncio
import json
import time
from typing import Any, Self

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from mlviz.data.drawing import encode_points

TIMEOUT_SECONDS = 60


class Session:
    socket: ClientConnection

    def __init__(self, url: str, seed: int, slug: str = "frontiers") -> None:
        self.url, self.slug, self.rng = url, slug, np.random.default_rng(seed)
        self.query = self.page = self.component = self.fragment = self.drawing = ""
        self.scene: dict[str, Any] = {}
        self.requests = 0

    async def open(self) -> Self:
        address = self.url.replace("http", "ws", 1) + "/_stcore/stream"
        self.socket = await connect(address, proxy=None, max_size=None, ping_interval=None)
        message = BackMsg()
        message.rerun_script.page_name = self.slug
        await self._exchange(message)
        return self

    async def request(self, values: dict[str, str]) -> float:
        """Seconds until the server has answered."""
        self.requests += 1
        request = {"id": str(self.requests), "set": values, "glimpse": {}, "moving": False}
        message = BackMsg()
        message.rerun_script.page_script_hash = self.page
        message.rerun_script.fragment_id = self.fragment
        trigger = message.rerun_script.widget_states.widgets.add()
        trigger.id = f"$$STREAMLIT_INTERNAL_KEY_{self.component}__events"
        trigger.json_trigger_value = json.dumps([{"event": "request", "value": request}])
        started = time.perf_counter()
        await self._exchange(message)
        if self.scene["answers"] != request["id"]:
            raise RuntimeError("The server did not answer the request.")
        return time.perf_counter() - started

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

    async def _exchange(self, message: BackMsg) -> None:
        message.rerun_script.query_string = self.query
        await self.socket.send(message.SerializeToString())
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
                element = reply.delta.new_element
                if reply.HasField("navigation"):
                    self.page = reply.navigation.page_script_hash
                elif reply.HasField("page_info_changed"):
                    self.query = reply.page_info_changed.query_string
                elif element.bidi_component.component_name == "canvas":
                    self.component = element.bidi_component.id
                    self.fragment = reply.delta.fragment_id
                    self.scene = json.loads(element.bidi_component.json)
                elif element.HasField("exception") or element.HasField("alert"):
                    raise RuntimeError("The page failed.")
                elif (
                    reply.HasField("script_finished")
                    and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
                ):
                    return
