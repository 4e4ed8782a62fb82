"""What the app's own POST routes share. They keep nothing of what they are sent."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from mlviz.data.text import too_large
from mlviz.errors import DAMAGED, InputError


async def body_of(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > limit:
            raise too_large(limit)
    return bytes(body)


def sound_json(text: str | bytes) -> Any:
    """JSON can spell half a character, and Python reads NaN. Neither could be passed on."""
    try:
        read = json.loads(text)
        json.dumps(read, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        raise InputError(DAMAGED) from None
    return read


async def json_of(request: Request, limit: int = 2_000_000) -> Any:
    return sound_json(await body_of(request, limit))


def post(path: str, answer: Callable[[Request], Awaitable[Response]]) -> Route:
    """A refusal goes back in words, for assets/post.js."""

    async def endpoint(request: Request) -> Response:
        try:
            return await answer(request)
        except InputError as error:
            return JSONResponse({"refusal": str(error)}, 400)

    return Route(path, endpoint, methods=["POST"])
