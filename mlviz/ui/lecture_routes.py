"""What a browser fetches to play, edit or take away a lecture. A draft is never kept here."""

import json
import time
from collections.abc import Callable, Collection, Sequence
from typing import Any

import pandas as pd
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from mlviz.data import class_sets
from mlviz.data.spreadsheet import safe_csv
from mlviz.errors import DAMAGED, InputError
from mlviz.teaching.course import MAX_BYTES
from mlviz.teaching.draft import open_draft, write_draft
from mlviz.teaching.lecture import Lecture
from mlviz.teaching.lecture_file import read_steps
from mlviz.teaching.slides import PICTURE_TYPES, address_of
from mlviz.ui.handout import handout
from mlviz.ui.posts import body_of, json_of, post
from mlviz.ui.results import finished_picture
from mlviz.ui.served_course import course
from mlviz.ui.threads import in_thread
from mlviz.workers import child
from mlviz.workers.schedule import Abandoned, Job, Rank

MAX_SECONDS = 30
TALLY_COLUMNS = ["step", "question", "option", "votes", "right"]
# A drawing in SVG could otherwise run its scripts as this site.
PICTURE_HEADERS = {
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'"
}


async def _in_worker(function: Callable[..., Any], *arguments: Any) -> Any:
    """Reading a stranger's draft may be long work."""
    deadline = time.monotonic() + MAX_SECONDS
    job = Job(child.pack(function, *arguments), lambda: time.monotonic() < deadline)
    try:
        return child.unpack(await in_thread(job.run, Rank.OPENING, True))
    except Abandoned:
        raise InputError("Reading the draft took too long. Shorten it, or try again.") from None


def _sets_in(tables: Any) -> list[str]:
    words = json.dumps(tables).lower()
    forms = "data={}", '"data": "{}'
    return [id for id in class_sets.current() if any(f.format(id.lower()) in words for f in forms)]


def _read_draft(
    title: str, entries: Sequence[Any], sets: list[str], pictures: Collection[str]
) -> tuple[Lecture, dict[int, str]]:
    def locate(name: str) -> str | None:
        return address_of(name) if address_of(name) in pictures else None

    for id in sets:
        child.fetch_class_set(id)
    steps, faults = read_steps(entries, "", locate)
    return Lecture("", title, steps), faults


async def _lecture(request: Request) -> tuple[Lecture, dict[int, str]]:
    match await json_of(request):
        case {"id": str(id)}:
            return course().find_lecture(id), {}
        case {"lesson": str(slug)}:
            return course().lecture_mode(slug), {}
        case {"draft": {"title": str(title), "step": list(steps)}}:
            return await _in_worker(
                _read_draft, title, steps, _sets_in(steps), [*course().pictures]
            )
    raise InputError(DAMAGED)


async def _steps(request: Request) -> Response:
    lecture, faults = await _lecture(request)
    return JSONResponse(await in_thread(lecture.json) | {"faults": faults})


async def _handout(request: Request) -> Response:
    (lecture, _), files, pictures = await _lecture(request), course().pictures, []
    for cue in lecture.steps:
        if await request.is_disconnected():
            return Response(status_code=204)
        opened = [await in_thread(shot.opened) for shot in cue.shots]
        pictures.append([await finished_picture(*view) for view in opened])
    return HTMLResponse(await in_thread(handout, lecture, pictures, files))


async def _open(request: Request) -> Response:
    return JSONResponse(await _in_worker(open_draft, await body_of(request, MAX_BYTES)))


async def _file(request: Request) -> Response:
    match await json_of(request):
        case {"text": str(text), "title": str(title), "lectures": list(lectures)}:
            data = {id: dict(class_sets.current()[id].entry) for id in _sets_in(lectures)}
            written = await _in_worker(write_draft, text, title, lectures, data)
            return Response(written, media_type="application/toml")
    raise InputError(DAMAGED)


def _is_tally(row: Any) -> bool:
    return isinstance(row, list) and list(map(type, row)) == [int, str, str, int, str]


async def _tallies(request: Request) -> Response:
    rows = await json_of(request)
    if not (isinstance(rows, list) and all(map(_is_tally, rows))):
        raise InputError(DAMAGED)
    table = await in_thread(safe_csv, pd.DataFrame(rows, columns=TALLY_COLUMNS))
    return Response(table, media_type="text/csv")


async def _picture(request: Request) -> Response:
    path = course().pictures.get(address := request.path_params["address"])
    if not (path and path.is_file()):
        return Response("The course has no such picture.", 404)
    kind = PICTURE_TYPES["." + address.rpartition(".")[2]]
    headers = PICTURE_HEADERS | {"Cache-Control": "max-age=60"}
    return FileResponse(path, headers=headers, media_type=f"image/{kind}")


ROUTES = [
    post("/steps", _steps),
    post("/handout", _handout),
    post("/open", _open),
    post("/file", _file),
    post("/tallies", _tallies),
    Route("/pictures/{address}", _picture),
]
