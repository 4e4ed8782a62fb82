"""One worker process, as its host sees it: started, lowered, watched and killed."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.reduction import send_handle
from typing import Any
from weakref import ref

import psutil
from joblib.externals.loky.backend import get_context

from mlviz.workers import child

# A fork takes milliseconds and shares its memory. Elsewhere it is unsafe or missing, and a worker
# takes seconds to load the libraries for itself.
FORKS = sys.platform == "linux"
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class WorkerDied(Exception):
    pass


class Worker:
    def __init__(self, pipe: Any) -> None:
        self.pipe = pipe
        self.process = self._guarded(psutil.Process, self._guarded(pipe.recv))
        self.lowered = False
        # The visitors' tables that it has had a copy of.
        self.tables: set[ref[Any]] = set()
        self.idle_since = 0.0

    @staticmethod
    def _guarded(call: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return call(*arguments)
        except (EOFError, OSError, psutil.Error):
            raise WorkerDied from None

    def start(self, job: bytes) -> None:
        self._guarded(self.pipe.send_bytes, job)

    def reply(self, answer: Any) -> None:
        self._guarded(self.pipe.send, answer)

    def message(self, seconds: float) -> tuple[str | None, tuple[Any, ...]] | None:
        """A name and its arguments, or None if it says nothing for so long."""
        if not self._guarded(self.pipe.poll, seconds):
            return None
        name, arguments, has_bulk = self._guarded(self.pipe.recv)
        return name, (*arguments, self._guarded(self.pipe.recv_bytes)) if has_bulk else arguments

    @property
    def cpu_seconds(self) -> float:
        return float(sum(self._guarded(self.process.cpu_times)[:2]))

    @property
    def memory(self) -> int:
        return int(self._guarded(self.process.memory_info).rss)

    def lower(self) -> None:
        """From now on it gets only what others leave. Only root could undo that."""
        self.lowered = True
        with suppress(OSError, psutil.Error):
            self.process.nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
            if sys.platform == "linux":
                # At the lowest ordinary priority, it would still finish its time slice first.
                os.sched_setscheduler(self.process.pid, os.SCHED_IDLE, os.sched_param(0))

    def kill(self) -> None:
        with suppress(psutil.Error):
            self.process.kill()
        self.pipe.close()


class Nursery:
    """Starts workers. Everything reaches them through pipes, so no table touches the disk."""

    def __init__(self, load: Callable[[], object] = int, forks: bool = FORKS) -> None:
        self._load, self.forks = child.pack(load), forks
        self._lifeline, self._alive = Pipe(duplex=False)
        self._orders: Any = None
        self._lock = threading.Lock()

    def _spawn(self, target: Callable[..., None]) -> Any:
        ours, theirs = Pipe()
        with theirs:
            # Unlike the standard library's processes, these do not run the user's script again.
            arguments = theirs, self._lifeline, self._load
            context = get_context("loky")
            context.Process(target=target, args=arguments, daemon=True, env=ONE_THREAD).start()
        return ours

    def worker(self) -> Worker:
        if self._alive.closed:
            raise WorkerDied
        if not self.forks:
            return Worker(self._spawn(child.work))
        ours, theirs = Pipe()
        with theirs, self._lock:
            self._orders = self._orders or self._spawn(child.nurse)
            try:
                send_handle(self._orders, theirs.fileno(), None)
            except OSError:
                self._orders = self._spawn(child.nurse)
                send_handle(self._orders, theirs.fileno(), None)
        return Worker(ours)

    def close(self) -> None:
        """Ends every worker."""
        self._alive.close()
        if self._orders:
            self._orders.close()
