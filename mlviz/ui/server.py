"""Starts the server, tuned so that a click costs a few milliseconds."""

import asyncio
import gc
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from streamlit import net_util
from streamlit.web import cli as streamlit_cli
from threadpoolctl import threadpool_limits

from mlviz.catalog import LESSONS, load_all
from mlviz.errors import InputError
from mlviz.experiments import pool
from mlviz.learners.registry import silence_budget_warnings
from mlviz.teaching.course import Course, read_course, whole_course
from mlviz.ui import table_process
from mlviz.ui.browser import ASSETS
from mlviz.ui.canvas import canvas_socket
from mlviz.ui.table_budget import budget
from mlviz.ui.table_socket import keep_tidy, table_socket

PACKAGE = Path(__file__).parents[1]
# A wheel carries the app inside the package; a clone has it beside.
APP = (PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent) / "app.py"


@cache
def course() -> Course:
    """The course that this server teaches. A host with no command line names it by a variable."""
    path = os.environ.get("MLVIZ_COURSE")
    return read_course(path) if path else whole_course()


class Assets(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        # Their names stay the same across releases, so browsers must ask whether they changed.
        response.headers["Cache-Control"] = "no-cache"
        return response


def routes() -> list[BaseRoute]:
    base = st.get_option("server.baseUrlPath").strip("/")
    base = base and f"/{base}"
    thumbnails = Route("/{folder}/thumbnail-{theme}.webp", Assets(directory=PACKAGE / "lessons"))
    return [
        Mount(f"{base}/assets/lessons", routes=[thumbnails]),
        Mount(f"{base}/assets", Assets(directory=ASSETS)),
        WebSocketRoute(f"{base}/canvas-socket", canvas_socket),
        WebSocketRoute(f"{base}/table-socket", table_socket),
    ]


def _send_without_delay() -> None:
    """Streamlit leaves Nagle's algorithm on, which holds each answer back for up to 40 ms.

    It hands out no reference to its listening socket, whose connections inherit this option.
    """
    for candidate in gc.get_objects():
        if type(candidate) is socket.socket and candidate.family.name.startswith("AF_INET"):
            with suppress(OSError):
                candidate.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


@asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    # Streamlit would ask outside hosts for this machine's addresses when an origin is unknown.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    budget()
    silence_budget_warnings()
    threadpool_limits(1)
    _send_without_delay()
    pool.warm_up(load_all)
    load_all()
    first = next(iter(LESSONS.values()))
    first.show(first.settings(), first.run(first.settings()))
    # What is loaded by now lives for good, so the collector need never look at it again.
    gc.collect()
    gc.freeze()
    tidying = asyncio.create_task(keep_tidy())
    yield
    tidying.cancel()
    table_process.shut_down()
    pool.shut_down()


def serve(host: str, port: int, open_browser: bool, course_file: str | None) -> None:
    budget()
    if course_file:
        read_course(course_file)
        os.environ["MLVIZ_COURSE"] = course_file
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
