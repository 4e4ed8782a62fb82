"""Starts the server, tuned so that a click costs a few milliseconds."""

import asyncio
import gc
import os
import socket
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from streamlit import net_util
from streamlit.web import cli as streamlit_cli
from threadpoolctl import threadpool_limits

from mlviz.catalog import LESSONS, load_all
from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson
from mlviz.learners.own import roster
from mlviz.learners.own.registering import read_learners
from mlviz.ui import lecture_routes, orders, room_routes
from mlviz.ui.canvas_socket import canvas_socket
from mlviz.ui.learner_file import follow_learners
from mlviz.ui.results import compute_ahead
from mlviz.ui.room_sockets import keep_rooms_tidy
from mlviz.ui.served_course import course, follow_course, teach_from
from mlviz.ui.static_files import CompressedFiles, base_path
from mlviz.ui.table_budget import budget
from mlviz.ui.table_socket import keep_tidy, table_socket
from mlviz.workers import schedule

PACKAGE = Path(__file__).parents[1]
# A wheel carries the app inside the package; a clone has it beside.
APP = (PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent) / "app.py"


class Thumbnails(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        # Their names stay the same across releases, so browsers must ask whether they changed.
        response.headers["Cache-Control"] = "no-cache"
        return response


def middleware() -> list[Middleware]:
    return [Middleware(CompressedFiles)]


def routes() -> list[BaseRoute]:
    base = base_path()
    thumbnails = Route(
        "/{folder}/thumbnail-{theme}.webp", Thumbnails(directory=PACKAGE / "lessons")
    )
    return [
        Mount(f"{base}/assets/lessons", routes=[thumbnails]),
        WebSocketRoute(f"{base}/canvas-socket", canvas_socket),
        WebSocketRoute(f"{base}/table-socket", table_socket),
        Mount(f"{base}/lectures", routes=lecture_routes.ROUTES),
        *room_routes.routes(f"{base}/join"),
    ]


def send_without_delay() -> None:
    """Streamlit leaves Nagle's algorithm on, which holds each answer back for up to 40 ms.

    It hands out no reference to its listening socket, whose connections inherit this option.
    """
    for candidate in gc.get_objects():
        if type(candidate) is socket.socket and candidate.family.name.startswith("AF_INET"):
            with suppress(OSError):
                candidate.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def opened_ahead() -> Iterable[Lesson]:
    """With MLVIZ_AHEAD=0, a server that will not live long computes only what it is asked for."""
    return () if os.environ.get("MLVIZ_AHEAD") == "0" else LESSONS.values()


@asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    # Streamlit would ask outside hosts for this machine's addresses when an origin is unknown.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    budget()
    # A host with no command line names the file by a variable.
    if (file := os.environ.get("MLVIZ_LEARNERS")) and not roster.current().files:
        roster.adopt(read_learners(file))
    course()
    threadpool_limits(1)
    send_without_delay()
    schedule.start(orders.load, orders.rehearse)
    load_all()
    # A click changes threads four times, and each time may wait this long for a page's script.
    sys.setswitchinterval(0.0005)
    # What is loaded by now lives for good, so the collector need never look at it again.
    gc.collect()
    gc.freeze()
    chores = [
        asyncio.create_task(chore)
        for chore in (
            keep_tidy(),
            follow_learners(),
            follow_course(),
            keep_rooms_tidy(),
            compute_ahead(opened_ahead()),
        )
    ]
    yield
    for chore in chores:
        chore.cancel()
    schedule.shut_down()


def serve(host: str, port: int, open_browser: bool, course_file: str | None) -> None:
    budget()
    if course_file:
        teach_from(course_file)
    try:
        socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except OSError as error:
        raise InputError(
            f"Cannot serve on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None
    options = {"address": host, "port": port, "headless": not open_browser}
    flags = [f"--server.{name}={value}" for name, value in options.items()]
    if host in ("0.0.0.0", "::"):
        # Without a name to print, Streamlit would look one up outside.
        flags.append("--browser.serverAddress=localhost")
    streamlit_cli.main(["run", str(APP), *flags], prog_name="streamlit")
