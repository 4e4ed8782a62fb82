"""What the parts on a plane share: the query, and the work that outlasts a drag of it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import LRUCache

from mlviz import caching
from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.scene import Handle
from mlviz.learners.columns import Matrix
from mlviz.lessons.neighbors.settings import QUERY, Settings

T = TypeVar("T")
KEPT_PER_PLANE = 4

# Weakly held, so that what was fitted on a visitor's table goes when their table does.
_kept: WeakKeyDictionary[Plane, LRUCache[Hashable, Any]] = WeakKeyDictionary()


def whatever_the_query(settings: Settings, compute: Callable[[Settings], T]) -> T:
    """`compute(settings)`, done once while only the query moves."""
    key = caching.edition, *(v for name, v in settings.values().items() if name not in QUERY)
    kept = _kept.setdefault(settings.base_plane(), LRUCache(KEPT_PER_PLANE))
    if key not in kept:
        # Only a settled view's fits are fine enough to keep, but a draft is glad of them.
        found = caching.stored(
            (__name__, key), lambda: None if settings.draft else compute(settings)
        )
        if found is None:
            return compute(settings)
        kept[key] = found
    return kept[key]


def finest_grid(settings: Settings) -> int:
    return 64 if settings.draft else 2048


def query_in(box: Box, settings: Settings) -> Matrix:
    return np.clip([settings.query_x, settings.query_y], box[:2], box[2:])


def query_handle(query: Matrix) -> Handle:
    return Handle(query[0], query[1], QUERY)
