"""What the app's own websockets share."""

from collections.abc import Mapping
from typing import TypeVar

from starlette.websockets import WebSocket
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

T = TypeVar("T")


def is_from_here(socket: WebSocket) -> bool:
    """Origins are judged as for Streamlit's own socket."""
    return _is_origin_allowed(socket.headers.get("origin"), socket.headers.get("host"))


async def admit(socket: WebSocket, by_token: Mapping[str, T]) -> T | None:
    """Whom the socket's token stands for."""
    found = by_token.get(socket.query_params.get("token", ""))
    if found is None or not is_from_here(socket):
        await socket.close()
        return None
    await socket.accept()
    return found
