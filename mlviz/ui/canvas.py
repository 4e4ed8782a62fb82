"""The server's half of the live canvas; assets/canvas.js is the other.

Requests normally come over a socket of the canvas's own, because a Streamlit rerun costs the
browser twice what the learners cost the server. They come as a rerun of the page's fragment when
that socket is down, or when more than the canvas must be redrawn.
"""

import json
import time
from contextlib import suppress
from typing import Any

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from mlviz.errors import InputError
from mlviz.experiments.pool import listening
from mlviz.figures.scene import Scene
from mlviz.figures.scene_json import scene_json
from mlviz.frame.markup import complaints_html, finding_html, setup_html
from mlviz.frame.view import View
from mlviz.ui.browser import browser_part
from mlviz.ui.visit import BY_TOKEN, Visit, fingerprint

PATIENCE_SECONDS = 0.4


def canvas(visit: Visit, view: View, scene: Scene, status: dict[str, Any]) -> None:
    key = f"canvas-{visit.lesson.slug}"
    browser_part(
        "canvas",
        key=key,
        data=_picture(visit, view, scene) | status,
        on_request_change=lambda: take(visit, st.session_state[key].get("request")),
    )


def status_of(visit: Visit) -> dict[str, Any]:
    """Read before the picture is computed, so that it never claims a newer state than it shows."""
    return {"token": visit.token, "version": visit.version, "answers": visit.request}


def _picture(visit: Visit, view: View, scene: Scene) -> dict[str, Any]:
    return scene_json(scene, visit.settings) | {
        "above": setup_html(view) + complaints_html(visit.complaints),
        "below": finding_html(view),
        "link": None if visit.moving else dict.fromkeys(visit.settings.declared()) | visit.link,
        "unlinked": visit.too_long,
    }


def take(visit: Visit, request: Any) -> None:
    """A request only ever sets settings, and they are checked just as a link's are."""
    match request:
        case {"id": str(id), "set": dict(values), "glimpse": dict(glimpse), "moving": bool(moving)}:
            earlier = visit.complaints
            visit.change(values)
            if not values:
                visit.complaints = earlier
            if visit.parked is not None:
                return
            try:
                visit.settings.having(glimpse)
                visit.glimpse, visit.moving = glimpse, moving
            except InputError as error:
                visit.complain(str(error))
            visit.request = id[:40]
        case _:
            visit.complain("That edit arrived damaged, and was left out. Try it again.")


def answer(visit: Visit, message: str) -> str:
    """The new picture, or null if the page must take over: to show progress, say, or an error."""
    was_too_long, deadline = visit.too_long, time.monotonic() + PATIENCE_SECONDS

    def give_up_when_slow(*progress: Any) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    failing = suppress(json.JSONDecodeError, InputError, TimeoutError)
    with failing, visit.own.in_use(), listening(give_up_when_slow):
        take(visit, json.loads(message))
        if visit.parked is not None:
            return "null"
        status, view = status_of(visit), visit.view(visit.shown)
        if isinstance(view.picture, Scene):
            if not visit.moving:
                visit.own_links.add(fingerprint(visit.link))
            outdated = view.details or was_too_long != visit.too_long or visit.controls_outdated()
            picture = _picture(visit, view, view.picture) | status | {"refresh": bool(outdated)}
            return json.dumps(picture, separators=(",", ":"))
    return "null"


async def canvas_socket(socket: WebSocket) -> None:
    visit = BY_TOKEN.get(socket.query_params.get("token", ""))
    if visit is None:
        return await socket.close()
    await socket.accept()
    with suppress(WebSocketDisconnect):
        async for message in socket.iter_text():
            await socket.send_text(await run_in_threadpool(answer, visit, message))
