"""Runs a lesson once for each distinct setting, keeping only a bounded number of results."""

import threading
from collections import OrderedDict
from typing import Any

import streamlit as st

from mlviz.lessons.lesson import Lesson
from mlviz.settings import BaseSettings

SHARED_RESULTS = 64

_shared: OrderedDict[BaseSettings, Any] = OrderedDict()
_lock = threading.Lock()


def result_for(lesson: Lesson, settings: BaseSettings) -> Any:
    key = settings.for_run()
    last_key, result = st.session_state.get("last result", (None, None))
    if key != last_key:
        # A visitor's table or drawing is theirs alone, and would only crowd out the class's views.
        own = key.table is not None or key.draft or "points" in key.link()
        result = lesson.run(key) if own else _shared_result(lesson, key)
        st.session_state["last result"] = key, result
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
