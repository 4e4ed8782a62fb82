"""What the server orders from a worker, and how the worker fills the order."""

import json
import pickle
import secrets
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import cloudpickle
from cachetools import LRUCache

from mlviz import caching, export
from mlviz.caching import cached_property, storing_in
from mlviz.catalog import LESSONS, load_all
from mlviz.data import class_sets
from mlviz.data.bundled import SOURCES, bundled
from mlviz.data.dataset import Dataset
from mlviz.data.spreadsheet import safe_csv
from mlviz.experiments.pool import listening
from mlviz.figures.scene import Chart, Scene, Table
from mlviz.figures.scene_json import scene_json
from mlviz.frame.facts import facts_of
from mlviz.frame.lesson import Lesson
from mlviz.frame.markup import (
    complaints_html,
    finding_html,
    setup_html,
    step_html,
    table_html,
    words_html,
)
from mlviz.frame.sources import OWN
from mlviz.frame.step import Step, Telling
from mlviz.frame.view import View
from mlviz.settings import BaseSettings
from mlviz.workers import child

# What takes less is as quickly computed again as it is sent back and forth.
COSTLY_SECONDS = 0.06
PARTIAL_SECONDS = 0.8
# Makes what is wanted from a lesson, its settings and their result.
Finish = Callable[..., Any]

_results: LRUCache[tuple[str, BaseSettings], Any] = LRUCache(32)
# The worker is ended when the server lets go of one of these.
_tables: dict[str | None, Dataset] = {}


@dataclass(frozen=True)
class Order:
    slug: str
    link: tuple[tuple[str, str], ...]
    draft: bool
    # Set if the view is of a visitor's table or drawing, which is theirs alone.
    owner: str | None
    # Of the users' own learners, and the course's data.
    edition: str = ""
    # What the picture is shown for, if it is not shown whole.
    step: Step | None = None
    class_set: str | None = None

    @classmethod
    def of(
        cls,
        lesson: Lesson,
        settings: BaseSettings,
        moving: bool,
        visitor: str,
        step: Step | None = None,
    ) -> Self:
        link = settings.link()
        owner = visitor if link.get("data") == OWN or "points" in link else None
        draft, brought = moving and settings.drafts, class_sets.named_in(link)
        return cls(lesson.slug, tuple(link.items()), draft, owner, caching.edition, step, brought)

    @property
    def needs_table(self) -> bool:
        return ("data", OWN) in self.link

    @cached_property
    def for_run(self) -> Self:
        declared = LESSONS[self.slug].settings.declared()
        link = tuple(pair for pair in self.link if not declared[pair[0]].view_only)
        return replace(self, link=link, step=None)


@dataclass(frozen=True)
class Picture:
    """A view, ready to send."""

    # For the stage in the browser, as JSON.
    staged: str
    editable: bool = False
    # What only the page can draw, and a name for that.
    charts: Sequence[Chart] = ()
    finding: str = ""
    details: Sequence[Chart | Table] = ()
    stamp: str | None = None

    @classmethod
    def of_fault(cls, words: str, passing: bool) -> Self:
        return cls(json.dumps({"fault": complaints_html([words]), "passing": passing}))

    @cached_property
    def with_charts(self) -> str:
        """For a stage that draws them itself."""
        if not self.stamp:
            return self.staged

        def plain(items: Any) -> list[Any]:
            charts = (item for item in items if isinstance(item, Chart))
            return [json.loads(c.figure.to_json()) | {"description": c.description} for c in charts]

        tables = "".join(table_html(item) for item in self.details if isinstance(item, Table))
        whole = {"below": self.finding + tables} | json.loads(self.staged)
        return _json(**whole, charts=plain(self.charts), details=plain(self.details))


def picture(lesson: Lesson, settings: BaseSettings, result: Any) -> Picture:
    return staged(settings, lesson.view(settings, result))


def told(step: Step, lesson: Lesson, settings: BaseSettings, result: Any) -> Picture:
    return _of_telling(step, settings, step.tell(settings, result, lesson.view(settings, result)))


def _so_far(step: Step | None, lesson: Lesson, settings: BaseSettings, result: Any) -> Picture:
    """A step judges nothing by a result that is still coming in."""
    view = lesson.view(settings, result)
    if not step:
        return staged(settings, view)
    return _of_telling(step, settings, Telling(step.showing(view), "The experiment is running."))


def _of_telling(step: Step, settings: BaseSettings, telling: Telling) -> Picture:
    explained: set[str] = set()
    # A view's own words may hold a visitor's, in which brackets mean nothing.
    words = (words_html if telling.strayed else step_html)(telling.words, explained)
    card = {
        "words": words,
        "task": step_html(telling.task, explained),
        "reached": telling.reached,
        "strayed": telling.strayed,
        "answer": telling.answer,
        "inPicture": sorted(telling.in_picture),
    }
    if step.with_finding:
        return staged(settings, telling.view, told=card)
    if not isinstance(shown := telling.view.picture, Scene):
        return Picture(_json(told=card), charts=shown, stamp=secrets.token_hex(8))
    return Picture(_json(scene=scene_json(shown, settings), told=card), bool(shown.editor))


def _json(**parts: Any) -> str:
    return json.dumps(parts, separators=(",", ":"))


def staged(settings: BaseSettings, view: View, **more: Any) -> Picture:
    above, finding, stamp = setup_html(view), finding_html(view), secrets.token_hex(8)
    if not isinstance(view.picture, Scene):
        words = _json(above=above, **more)
        return Picture(words, False, view.picture, finding, view.details, stamp)
    charts = [item for item in view.details if isinstance(item, Chart)]
    below = finding + "".join(table_html(item) for item in view.details if isinstance(item, Table))
    text = _json(above=above, below=below, scene=scene_json(view.picture, settings), **more)
    return Picture(text, bool(view.picture.editor), details=charts, stamp=stamp if charts else None)


def numbers(lesson: Lesson, settings: BaseSettings, result: Any) -> Any:
    return result.numbers


def facts(lesson: Lesson, settings: BaseSettings, result: Any) -> Any:
    return facts_of(settings, result)


def offline_page(lesson: Lesson, settings: BaseSettings, result: Any) -> str:
    return export.page(lesson, settings, lesson.view(settings, result))


def drawing_csv(lesson: Lesson, settings: BaseSettings, result: Any) -> str | bytes:
    scene = lesson.view(settings, result).picture
    assert isinstance(scene, Scene) and scene.editor
    return safe_csv(scene.editor.table(getattr(settings, scene.editor.setting)))


def fill(order: Order, finish: Finish, is_stored: bool) -> Any:
    """`is_stored` says whether the server has the result, which spares a click the question."""
    lesson = LESSONS[order.slug]
    child.fetch_class_set(order.class_set)
    if order.needs_table and order.owner not in _tables:
        _tables[order.owner] = child.ask("table")
    table = _tables[order.owner] if order.needs_table else None
    values: dict[str, Any] = dict(order.link)
    progress = _Progress()
    with listening(progress.report), storing_in(_stored):
        settings = lesson.settings(table=table, draft=order.draft, **values)
        progress.draw = partial(_so_far, order.step, lesson, settings)
        if (key := (caching.edition, settings.for_run())) not in _results:
            get = _stored if is_stored else _store
            _results[key] = get(order.for_run, partial(lesson.run, key[1]))
        if order.step:
            return told(order.step, lesson, settings, _results[key])
        return finish(lesson, settings, _results[key])


def _stored(key: Hashable, compute: Callable[[], Any]) -> Any:
    found = child.ask("fetch", key)
    return _store(key, compute) if found is None else pickle.loads(found)


def _store(key: Hashable, compute: Callable[[], Any]) -> Any:
    started = time.monotonic()
    value = compute()
    if value is not None and time.monotonic() - started > COSTLY_SECONDS:
        child.ask("keep", key, bulk=cloudpickle.dumps(value))
    return value


class _Progress:
    """Tells the server when more is done, with the picture so far if it is time for a new one."""

    draw: Callable[[Any], Picture] | None = None

    def __init__(self) -> None:
        self.told, self.drawn, self.drawn_at = -1.0, -1.0, time.monotonic()

    def report(self, done: float, so_far: Callable[[], Any] | None) -> None:
        # What is ready before any job is done follows the hand at once.
        is_due = not done or time.monotonic() - self.drawn_at > PARTIAL_SECONDS
        if so_far and self.draw and is_due and done != self.drawn:
            child.ask("report", done, self.draw(so_far()))
            self.drawn, self.drawn_at = done, time.monotonic()
        elif done != self.told:
            child.ask("report", done, None)
        self.told = done


def load() -> None:
    """All that a worker is likely to need, for every fork to share."""
    load_all()
    for id in SOURCES:
        bundled(id)
    rehearse()


def rehearse() -> None:
    lesson = next(iter(LESSONS.values()))
    picture(lesson, lesson.settings(), lesson.run(lesson.settings()))
