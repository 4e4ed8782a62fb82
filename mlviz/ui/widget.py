"""A lesson's stage as a notebook widget. assets/notebook.js is the other half."""

import asyncio
import threading
from dataclasses import dataclass
from functools import cache
from typing import Any

import anywidget
import traitlets
from plotly.offline import get_plotlyjs

from mlviz.data.dataset import Dataset
from mlviz.outcome import Outcome
from mlviz.ui import orders
from mlviz.ui.asset_files import HOOKS, bundled, styles
from mlviz.ui.controls import Offer
from mlviz.ui.orders import Picture
from mlviz.ui.own_table import OwnTable
from mlviz.ui.replies import Reply
from mlviz.ui.results import Results
from mlviz.ui.talk import Talk
from mlviz.ui.visit import Visit
from mlviz.workers import schedule

SHEETS = "page.css", "controls.css", "canvas.css"


@dataclass(eq=False)
class _GivenTable(OwnTable):
    """The one that the notebook handed over, if any. No browser keeps it."""

    given: Dataset | None = None
    told: bool = True

    @property
    def dataset(self) -> Dataset | None:
        return self.given

    @property
    def is_offered(self) -> bool:
        return self.given is not None


class _NotebookTalk(Talk):
    """There is no address to keep a drawing in."""

    def message(self, reply: Reply, picture: Picture | None, waits: bool) -> str:
        return reply.message(picture, waits, controls=reply.controls, unlinked={})


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """The first widget starts it, and the workers. The kernel's loop stops while a cell runs."""
    schedule.start(orders.load, orders.rehearse, alone=True)
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


class LessonWidget(anywidget.AnyWidget):
    _esm = f"{bundled('notebook.js')}\nexport default entry;"
    _css = f".mlviz {{{styles(*SHEETS, hooks=HOOKS | {'app': '&'})}}}{styles('notebook.css')}"
    title = traitlets.Unicode().tag(sync=True)

    def __init__(self, outcome: Outcome) -> None:
        lesson, settings, loop = outcome.lesson, outcome.settings, _loop()
        super().__init__(title=lesson.title)
        own, offer = _GivenTable(given=settings.table), Offer.of(lesson, lesson.presets)
        self.visit = Visit(lesson, settings, Results(), own, offer=offer, draws_charts=True)
        self.visit.results.have(lesson, settings, orders.staged(settings, outcome.view))
        self._talk = _NotebookTalk(self.visit, self._say, loop)
        self.on_msg(self._hear)

    async def _say(self, message: str) -> None:
        self.send({"answer": message})

    def _hear(self, widget: Any, content: Any, buffers: Any) -> None:
        if content == {"want": "plotly"}:
            self.send({"plotly": get_plotlyjs()})
        elif content == {"closed": True}:
            asyncio.run_coroutine_threadsafe(self._talk.end(), _loop()).result()
        else:
            self._talk.begin()
            # The next cell may read the visit, so the request is taken before that runs.
            asyncio.run_coroutine_threadsafe(self._talk.hear(content["request"]), _loop()).result()
