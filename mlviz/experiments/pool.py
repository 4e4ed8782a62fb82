"""Heavy work runs in a few low-priority processes, so that it never stalls another visitor."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import starmap
from typing import Any, TypeVar

from joblib import cpu_count
from joblib.externals.loky import get_reusable_executor

from mlviz.learners.registry import silence_budget_warnings

T = TypeVar("T")
Jobs = Sequence[tuple[Any, ...]]
# Hears the share that is done, and a way to get the result so far if there is one.
Listener = Callable[[float, Callable[[], Any] | None], None]

WORKERS = min(cpu_count(), 4)
HEARTBEAT_SECONDS = 0.2
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def _start_worker() -> None:
    silence_budget_warnings()
    if hasattr(os, "nice"):
        os.nice(19)


def executor() -> Executor:
    # Arguments travel through pipes, never through files, so a visitor's table stays off the disk.
    return get_reusable_executor(WORKERS, timeout=None, initializer=_start_worker, env=ONE_THREAD)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Reports on the work gathered inside. If the listener raises, that work is abandoned."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def gather(
    function: Callable[..., T], jobs: Jobs, partial: Callable[[list[T]], Any] | None = None
) -> list[T]:
    """`function(*job)` for each job, in order. Keep a job to about a second: it cannot be stopped.

    `partial` makes a lesson's result from the first few values, for the page to show meanwhile.
    """
    pool, listener = executor(), _listener.get()
    futures: list[Future[T]] = []
    running: set[Future[T]] = set()
    values: list[T] = []
    try:
        while len(values) < len(jobs):
            # Queuing only a few jobs at a time lets visitors take turns.
            for job in jobs[len(futures) : len(futures) + WORKERS - len(running)]:
                futures.append(pool.submit(function, *job))
                running.add(futures[-1])
            running = wait(running, HEARTBEAT_SECONDS, FIRST_COMPLETED).not_done
            while len(values) < len(futures) and futures[len(values)].done():
                values.append(futures[len(values)].result())
            if listener and len(values) < len(jobs):
                so_far = (lambda: partial(values)) if partial and values else None
                listener(len(values) / len(jobs), so_far)
    finally:
        for future in running:
            future.cancel()
    return values


def at_once(function: Callable[..., T], jobs: Jobs) -> list[T]:
    """`gather` without the pool, for work too small to be worth sending there."""
    return list(starmap(function, jobs))


def in_batches(function: Callable[..., T], jobs: Jobs, size: int) -> list[T]:
    """`gather` for many tiny jobs, which travel to the pool `size` at a time."""
    batches = [(function, jobs[i : i + size]) for i in range(0, len(jobs), size)]
    return [value for batch in gather(at_once, batches) for value in batch]


def warm_up(load: Callable[[], None]) -> None:
    """Starts the workers now and has them `load` their code, so that no visitor waits for it."""
    for _ in range(WORKERS):
        executor().submit(load)


def shut_down() -> None:
    executor().shutdown(wait=True, kill_workers=True)  # type: ignore[call-arg]
