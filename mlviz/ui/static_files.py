"""Scripts and styles, compressed once and then served from memory.

Streamlit sends its own as they are, at three times the size, and reads them again for each visitor.
"""

import asyncio
import gzip
from collections.abc import Iterator
from pathlib import Path

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from mlviz.ui.asset_files import ASSETS, EDITION, PLOTLY

STREAMLITS = Path(st.__file__).parent / "static"
FOR_GOOD = {"Cache-Control": "public, immutable, max-age=31536000", "Vary": "Accept-Encoding"}


def base_path() -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return base and f"/{base}"


def _addresses() -> Iterator[tuple[str, Path]]:
    for path in (STREAMLITS / "static").rglob("*"):
        if path.suffix in (".js", ".css"):
            yield path.relative_to(STREAMLITS).as_posix(), path
    for path in ASSETS.glob("*.js"):
        yield f"assets/{EDITION}/{path.name}", path
    yield f"assets/{EDITION}/plotly.js", PLOTLY


def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), mtime=0)


class CompressedFiles:
    """Middleware, because Streamlit lets no route begin with /static."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.files = {f"{base_path()}/{address}": path for address, path in _addresses()}
        self.ready: dict[Path, asyncio.Future[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = self.files.get(scope["path"]) if scope.get("method") == "GET" else None
        if path is None:
            return await self.app(scope, receive, send)
        kind = "text/javascript" if path.suffix == ".js" else "text/css"
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            body, headers = await self._packed(path), FOR_GOOD | {"Content-Encoding": "gzip"}
        else:
            body, headers = await run_in_threadpool(path.read_bytes), FOR_GOOD
        await Response(body, headers=headers, media_type=kind)(scope, receive, send)

    async def _packed(self, path: Path) -> bytes:
        if path not in self.ready:
            self.ready[path] = asyncio.ensure_future(run_in_threadpool(_compressed, path))
        # A whole class may ask at once, and one of them may leave.
        return await asyncio.shield(self.ready[path])
