"""A hall of phones without browsers. It takes orders on stdin, and reports each on stdout."""

import asyncio
import json
import secrets
import sys
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from websockets.asyncio.client import ClientConnection, connect

from mlviz.data.drawing import STEPS

PATIENCE_SECONDS = 120


class Phone:
    socket: ClientConnection

    def __init__(self, address: str) -> None:
        self.address, self.bytes = urlsplit(address), 0
        self.state: dict[str, Any] = {}

    async def _get(self, path: str) -> str:
        reader, writer = await asyncio.open_connection(self.address.hostname, self.address.port)
        writer.write(f"GET {path} HTTP/1.0\r\nHost: {self.address.netloc}\r\n\r\n".encode())
        answer = await reader.read()
        writer.close()
        self.bytes += len(answer)
        return answer.decode()

    async def _until(self, holds: Callable[[], Any]) -> None:
        while not holds():
            self.state |= json.loads(await self.socket.recv())

    async def join(self) -> None:
        """The page is all that it fetches, and here uncompressed."""
        assert "<script" in await self._get(self.address.path)
        address = self.address._replace(scheme="ws").geturl()
        self.socket = await connect(
            f"{address}/phone?phone={secrets.token_hex(16)}", proxy=None, max_queue=None
        )
        await self._until(lambda: "show" in self.state)

    async def enter(self, kind: str, value: Any) -> None:
        await self._until(lambda: self.state["show"]["kind"] == kind and not self.state["mine"])
        id = self.state["show"]["id"]
        await self.socket.send(json.dumps({"id": id, "number": 1, "value": value}))
        await self._until(lambda: self.state["mine"])
        if kind == "darts":
            await self._until(lambda: self.state.get("fit", [None])[0] == id)
            assert self.state["fit"][1]["scene"]


async def _all(phones: list[Phone], what: str, spread: float) -> dict[str, Any]:
    """Each acts at some moment within `spread` seconds."""
    rng = np.random.default_rng(0)
    # All of class B, which tells them from the lecturer's.
    points = [[*map(int, rng.integers(STEPS, size=2)), 1] for _ in phones]
    values: list[Any] = points if what == "draw" else rng.integers(3, size=len(phones)).tolist()

    async def act(phone: Phone, value: Any) -> None:
        await asyncio.sleep(rng.random() * spread)
        await (phone.join() if what == "join" else phone.enter(what, value))

    started = time.perf_counter()
    await asyncio.wait_for(asyncio.gather(*map(act, phones, values)), PATIENCE_SECONDS)
    return {"seconds": time.perf_counter() - started, "values": values, "bytes": phones[0].bytes}


async def main(address: str, count: str) -> None:
    phones = [Phone(address) for _ in range(int(count))]
    print("ready", flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        print(json.dumps(await _all(phones, *json.loads(line))), flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
