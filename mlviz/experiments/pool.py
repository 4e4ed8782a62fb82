"""Spreads an experiment's jobs over a few low-priority processes."""

import math
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import AbstractContextManager, closing
from contextvars import ContextVar
from itertools import chain, starmap
from typing import Any, TypeVar

from mlviz.context import set_to
from mlviz.errors import InputError
from mlviz.workers import child
from mlviz.workers.schedule import WORKERS, Batch, HostsBatch

T = TypeVar("T")
REPORTS = 20
Jobs = Sequence[tuple[Any, ...]]
# Hears the share that is done, and a way to get the result so far if there is one.
Listener = Callable[[float, Callable[[], Any] | None], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def listening(listener: Listener) -> AbstractContextManager[None]:
    """Reports on the work gathered inside. If the listener raises, that work is abandoned."""
    return set_to(_listener, listener)


def gather(
    function: Callable[..., T], jobs: Jobs, partial: Callable[[list[T]], Any] | None = None
) -> list[T]:
    """`function(*job)` for each job, in order. Keep a job to about a second: others wait for it.

    `partial` makes a lesson's result from the first few values, for the page to show meanwhile.
    """
    listener, early = _listener.get(), dict[int, bytes]()
    values: list[T] = []
    with closing(_outcomes(function, jobs)) as outcomes:
        for finished in outcomes:
            early |= finished
            while len(values) in early:
                values.append(child.unpack(early.pop(len(values))))
            if listener and len(values) < len(jobs):
                so_far = (lambda: partial(values)) if partial and values else None
                listener(len(values) / len(jobs), so_far)
    return values


def gather_each(
    function: Callable[..., T], jobs: Jobs, partial: Callable[[dict[int, T | InputError]], Any]
) -> dict[int, T | InputError]:
    """`gather` for jobs that stand alone: by place, each one's value or why it has none.

    None waits for another, and `partial` is first asked before any is done.
    """
    listener, values = _listener.get(), dict[int, T | InputError]()
    with closing(_outcomes(function, jobs)) as outcomes:
        for finished in chain([{}], outcomes):
            for place, outcome in finished.items():
                try:
                    values[place] = child.unpack(outcome)
                except InputError as error:
                    values[place] = error.with_traceback(None)
            if listener and len(values) < len(jobs):
                listener(len(values) / len(jobs), lambda: partial(values))
    return values


def stepwise(steps: Iterable[T], count: int) -> list[T]:
    """Shows progress for about `count` steps that each need the last, and so cannot be spread."""
    values = list[T]()
    for value in steps:
        values.append(value)
        if len(values) % math.ceil(count / REPORTS) == 0:
            report(len(values) / count)
    return values


def report(done: float) -> None:
    """Shows that this share of the work is done."""
    if (listener := _listener.get()) and done < 1:
        listener(done, None)


def _outcomes(function: Callable[..., Any], jobs: Jobs) -> Generator[dict[int, bytes], None, None]:
    """Those that are new, by place, at every heartbeat or sooner."""
    batch, sent, done = HostsBatch() if child.host else Batch(), 0, 0
    try:
        while done < len(jobs):
            # Queuing only a few jobs at a time lets visitors take turns.
            while sent < min(len(jobs), done + WORKERS):
                batch.submit(sent, child.pack(function, *jobs[sent]))
                sent += 1
            finished = batch.finished()
            done += len(finished)
            yield finished
    finally:
        batch.cancel()


def at_once(function: Callable[..., T], jobs: Jobs) -> list[T]:
    """`gather` without the pool, for work too small to be worth sending there."""
    return list(starmap(function, jobs))


def in_batches(function: Callable[..., T], jobs: Jobs, size: int) -> list[T]:
    """`gather` for many tiny jobs, which travel to the pool `size` at a time."""
    batches = [(function, jobs[i : i + size]) for i in range(0, len(jobs), size)]
    return [value for batch in gather(at_once, batches) for value in batch]
