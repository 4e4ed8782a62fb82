"""What the app's own websockets share."""

from collections.abc import Mapping
from typing import TypeVar

from starlette.websockets import WebSocket
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

T = TypeVar("T")


async def admit(socket: WebSocket, by_token: Mapping[str, T]) -> T | None:
    """Whom the socket's token stands for. Origins are judged as for Streamlit's own socket."""
    found = by_token.get(socket.query_params.get("token", ""))
    headers = socket.headers
    if found is None or not _is_origin_allowed(headers.get("origin"), headers.get("host")):
        await socket.close()
        return None
    await socket.accept()
    return found
