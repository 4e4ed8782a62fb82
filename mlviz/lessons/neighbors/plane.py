"""What the parts on a plane share: the examples, the query, and the work that outlasts a drag."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from mlviz.data.plane import Plane
from mlviz.figures.planes import plane_axes, plane_editor
from mlviz.figures.scene import Examples, Handle, Panel, Scene
from mlviz.frame import sources
from mlviz.frame.view import Numbers, View
from mlviz.geometry.box import Box
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.knn import Tally
from mlviz.lessons.neighbors.settings import Settings
from mlviz.wording import counted

T = TypeVar("T")
QUERY = ("query_x", "query_y")
KEPT_PER_PLANE = 4

# Weakly held, so that what was fitted on a visitor's table goes when their table does.
_kept: WeakKeyDictionary[Plane, dict[Hashable, Any]] = WeakKeyDictionary()
_lock = threading.Lock()


def whatever_the_query(settings: Settings, compute: Callable[[Settings, Plane], T]) -> T:
    """`compute` of the settings and their examples, done once while only the query moves."""
    base = settings.base()
    key = tuple(value for name, value in settings.values().items() if name not in QUERY)
    with _lock:
        kept = _kept.setdefault(base, {})
        if key in kept:
            return kept[key]
    found = compute(settings, base.edited(settings.drawing))
    if not settings.draft:
        with _lock:
            kept[key] = found
            if len(kept) > KEPT_PER_PLANE:
                del kept[next(iter(kept))]
    return found


def finest(settings: Settings) -> int:
    return 64 if settings.draft else 2048


def query_in(box: Box, settings: Settings) -> Matrix:
    return np.clip([settings.query_x, settings.query_y], box[:2], box[2:])


def handle(query: Matrix) -> Handle:
    return Handle(query[0], query[1], QUERY)


def tally_numbers(tally: Tally, names: list[str]) -> Numbers:
    shares = tally.totals / tally.totals.sum()
    return {
        "answer": names[tally.winner],
        "voters": len(tally.rows),
        "distances": tally.distances.tolist(),
        "counts": {name: int((tally.classes == c).sum()) for c, name in enumerate(names)},
        "shares": dict(zip(names, shares.tolist(), strict=True)),
        "decided_by": tally.decided_by,
    }


def notes(settings: Settings, plane: Plane) -> list[str]:
    found = list(plane.notes)
    if settings.k > len(plane.points):
        found.append(f"k is limited to the {counted(len(plane.points), 'example')} here.")
    if not sources.is_generated(settings):
        found.append(sources.dataset(settings).credit)
    return list(filter(None, found))


@dataclass(frozen=True)
class TooFew:
    """The result of a part that has too few examples to work on."""

    plane: Plane
    advice: str = "There are no examples. Click to add some."

    @property
    def numbers(self) -> Numbers:
        return {"examples": len(self.plane.points)}


def show_too_few(settings: Settings, result: TooFew) -> View:
    plane = result.plane
    marks = [Examples(plane.points, plane.classes)]
    panel = Panel("knn", "The examples", Box(*plane.bounds), marks, plane_axes(plane), fitted=0)
    scene = Scene([panel], result.advice, editor=plane_editor("points", settings.base()))
    return View("A learner needs examples to learn from.", scene, result.advice)
