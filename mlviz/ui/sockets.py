"""What the app's own websockets share."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from starlette.websockets import WebSocket
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

T = TypeVar("T")

# A socket uses one at a time, and may hold it for as long as a table takes to read or rank.
_threads = ThreadPoolExecutor(200)


async def admit(socket: WebSocket, by_token: Mapping[str, T]) -> T | None:
    """Whom the socket's token stands for. Origins are judged as for Streamlit's own socket."""
    found = by_token.get(socket.query_params.get("token", ""))
    headers = socket.headers
    if found is None or not _is_origin_allowed(headers.get("origin"), headers.get("host")):
        await socket.close()
        return None
    await socket.accept()
    return found


async def in_thread(function: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, function, *arguments)
