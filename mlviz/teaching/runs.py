"""Runs tasks' views again for marking: on all cores, each within limits."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, TypeVar

from joblib import cpu_count

from mlviz.catalog import LESSONS
from mlviz.data import class_sets
from mlviz.errors import InputError
from mlviz.frame.step import Step
from mlviz.outcome import run_lesson
from mlviz.teaching.homework import Homework, Task, number_at
from mlviz.workers import child, schedule

A = TypeVar("A")
T = TypeVar("T")
MAX_SECONDS = 60


def workers_for(homework: Homework) -> AbstractContextManager[None]:
    slugs = {task.lesson.slug for task in homework.tasks if task.lesson}
    return schedule.apart(partial(_load, slugs))


def _load(slugs: set[str]) -> None:
    for slug in slugs:
        LESSONS[slug]


def on_all_cores(function: Callable[[A], T], items: Iterable[A]) -> Iterator[T]:
    """In order, with only a few in hand at a time."""
    with ThreadPoolExecutor(cpu_count()) as threads:
        waiting: deque[Future[T]] = deque()
        try:
            for item in items:
                waiting.append(threads.submit(function, item))
                if len(waiting) > 8 * cpu_count():
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


def right_number(task: Task, seed: int) -> float:
    return _in_worker(task, task.values(seed), task.number)


def reaches_goal(task: Task, values: dict[str, Any]) -> bool:
    return _in_worker(task, values, task.step)


def _in_worker(task: Task, values: dict[str, Any], wanted: str | Step) -> Any:
    """Even checking the values is work that a stranger asked for, so it is done there too."""
    assert task.lesson
    deadline = time.monotonic() + MAX_SECONDS
    packed = child.pack(_run, task.lesson.slug, values, class_sets.named_in(values), wanted)
    try:
        return child.unpack(schedule.Job(packed, lambda: time.monotonic() < deadline).help())
    except schedule.Abandoned:
        raise InputError(f"Its view took over {MAX_SECONDS} seconds, and was stopped.") from None


def _run(slug: str, values: dict[str, Any], class_set: str | None, wanted: str | Step) -> Any:
    child.fetch_class_set(class_set)
    outcome = run_lesson(LESSONS[slug], values)
    if isinstance(wanted, str):
        return number_at(outcome.numbers, wanted)
    return wanted.is_reached(outcome.settings, outcome.result)
