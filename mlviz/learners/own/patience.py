"""How long a lesson waits for one call of a user's code. Outside a lesson there is no limit."""

import math
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from mlviz.context import set_to

# A worker of low priority may wait long for its turn, so the clock on the wall gets more.
CPU_SECONDS, WALL_SECONDS = 10, 30
# For code that no exception can reach, or that swallows them all.
FATAL_CPU_SECONDS = 12
TICK_SECONDS = 0.1


class Overdue(BaseException):
    """No `except Exception` in the user's code catches it."""


@dataclass(frozen=True)
class _Watch:
    # Whether this process may be ended.
    expendable: bool
    deadline: float = math.inf


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


def watching(expendable: bool = False) -> AbstractContextManager[None]:
    return set_to(_watch, _watch.get() or _Watch(expendable))


def hurried(seconds: float) -> AbstractContextManager[None]:
    """All the calls inside get this long together."""
    watch = _watch.get() or _Watch(False)
    return set_to(_watch, replace(watch, deadline=time.monotonic() + seconds))


@contextmanager
def one_call() -> Iterator[None]:
    """Raises Overdue in the code that takes too long. Only a main thread can be interrupted."""
    watch = _watch.get()
    with ExitStack() as undo:
        if watch and threading.current_thread() is threading.main_thread():
            # A command's output is JSON, which a stray print would spoil.
            undo.enter_context(redirect_stdout(sys.stderr))
            if hasattr(signal, "setitimer"):
                _set_alarms(watch, undo)
        yield


def _set_alarms(watch: _Watch, undo: ExitStack) -> None:
    cpu, wall = time.process_time(), time.monotonic()

    def look(*signal_and_frame: Any) -> None:
        if time.process_time() - cpu > CPU_SECONDS:
            raise Overdue(f"had not returned after {CPU_SECONDS} seconds")
        if time.monotonic() > min(wall + WALL_SECONDS, watch.deadline):
            raise Overdue(f"had not returned after {time.monotonic() - wall:.0f} seconds")

    look()
    undo.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, look))
    if watch.expendable:
        # Nothing handles this timer's signal, so it ends the process.
        signal.setitimer(signal.ITIMER_PROF, FATAL_CPU_SECONDS)
        undo.callback(signal.setitimer, signal.ITIMER_PROF, 0)
    earlier = signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)
    undo.callback(signal.setitimer, signal.ITIMER_REAL, *earlier)
