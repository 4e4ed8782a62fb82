"""Runs a lesson once for each distinct setting, keeping only a bounded number of results."""

import threading
from collections import OrderedDict
from typing import Any

from mlviz.frame.lesson import Lesson
from mlviz.settings import BaseSettings

SHARED_RESULTS = 64

_shared: OrderedDict[BaseSettings, Any] = OrderedDict()
_lock = threading.Lock()


class Results:
    """One visitor's way to results. It keeps the last one."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._last: tuple[BaseSettings | None, Any] = None, None

    def get(self, lesson: Lesson, settings: BaseSettings) -> Any:
        key, (last_key, result) = settings.for_run(), self._last
        if key != last_key:
            # A visitor's table or drawing is theirs alone, and would crowd out the class's views.
            own = key.table is not None or key.draft or "points" in key.link()
            result = lesson.run(key) if own else _shared_result(lesson, key)
            self._last = key, result
        return result


def _shared_result(lesson: Lesson, key: BaseSettings) -> Any:
    with _lock:
        if key in _shared:
            _shared.move_to_end(key)
            return _shared[key]
    result = lesson.run(key)
    with _lock:
        _shared[key] = result
        if len(_shared) > SHARED_RESULTS:
            _shared.popitem(last=False)
    return result
