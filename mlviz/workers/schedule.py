"""Who computes when. No job says what it will cost: the schedule finds out.

A job starts on a prompt worker. If it outlasts a short trial, that worker drops to the lowest
priority and another takes its place. Only a few long jobs run at once; the rest stand in line.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from enum import IntEnum
from functools import partial
from typing import Any

from joblib import cpu_count

from mlviz.data import class_sets
from mlviz.errors import InputError
from mlviz.learners.own.patience import CPU_SECONDS
from mlviz.workers import child
from mlviz.workers.crew import Crew
from mlviz.workers.gate import TICK_SECONDS, Gate
from mlviz.workers.process import Nursery, Worker, WorkerDied

WORKERS = min(cpu_count(), 4)
TRIAL_SECONDS = 0.1
# Drags and openings together leave one core to the clicks.
PROMPT_JOBS, FOR_CLICKS = max(2, WORKERS) + 1, 2
LONGEST_PROMPT_LINE = 200
LONG_JOBS, LONGEST_LINE = 8, 40
# An experiment is young until its jobs have taken this much CPU.
YOUNG_SECONDS = 1.5
ATTEMPTS = 3
MAX_BYTES, MAX_SECONDS = 9 * 10**8, 120
# For a job that may hold a large table.
MAX_TABLE_BYTES = 2 * 10**9
HEARTBEAT_SECONDS = 0.2
EXHAUSTED = "This takes more time or memory than there is for it. Try smaller settings."


class Rank(IntEnum):
    CLICK = 0
    # A page's first view, or one whose cost is unknown for another reason.
    OPENING = 1
    DRAG = 2


class Abandoned(Exception):
    pass


class Exhausted(InputError):
    pass


class Schedule:
    def __init__(self, crew: Crew, helpers: int = WORKERS, limited: bool = False) -> None:
        """If `limited`, a job that takes too much time or memory is ended."""
        self.crew, self.limited = crew, limited
        self.prompt = Gate(PROMPT_JOBS, LONGEST_PROMPT_LINE, reserved=FOR_CLICKS)
        self.long = Gate(LONG_JOBS, LONGEST_LINE)
        # A young experiment starts at once, and old ones start no further jobs until it is done.
        self.helpers = Gate(2 * helpers, sys.maxsize, reserved=helpers)
        self.no_drag_before = 0.0


_lock = threading.Lock()
_schedule: Schedule | None = None
# More than can wait at the gates, which are what limits the work.
threads = ThreadPoolExecutor(1000)


def schedule() -> Schedule:
    global _schedule
    with _lock:
        _schedule = _schedule or Schedule(Crew(Nursery()))
        return _schedule


def start(load: Callable[[], None], rehearse: Callable[[], None], alone: bool = False) -> None:
    """The workers `load` their code now, so that no visitor waits for that.

    Someone who is `alone` on their own machine needs fewer of them, and no limits.
    """
    global _schedule
    if _schedule:
        shut_down()
    crew = Crew(Nursery(load), 2 if alone else PROMPT_JOBS + 1, child.pack(rehearse))
    _schedule = Schedule(crew, limited=not alone)


@contextmanager
def apart(load: Callable[[], None]) -> Iterator[None]:
    """Workers with limits, for one command. Whatever there was before is back afterwards."""
    global _schedule
    earlier, _schedule = _schedule, Schedule(Crew(Nursery(load)), limited=True)
    try:
        yield
    finally:
        shut_down()
        _schedule = earlier


def shut_down() -> None:
    schedule().crew.close()


class Job:
    """A function for a worker to call. Meanwhile the worker may ask for any method of this."""

    def __init__(self, packed: bytes, wanted: Callable[[], bool] = lambda: True) -> None:
        self.packed, self.wanted = packed, wanted
        self.schedule = schedule()
        # The last one to work on it.
        self.worker: Worker | None = None
        self.is_long, self.cpu_seconds = False, 0.0
        # How many are ahead of it, while it stands in the line for long jobs.
        self.ahead: int | None = None
        self._is_retry = False
        self._max_bytes = MAX_TABLE_BYTES
        self._gate: Gate | None = None
        self._batch = Batch()

    def help(self) -> bytes:
        """Its outcome, from a lowered worker. The caller sees to it that few run at once."""
        return self._again_if_killed(partial(self._attempt, lowered=True))

    def run(self, rank: Rank, likely_long: bool = False, large_table: bool = False) -> bytes:
        """Its outcome, in its turn."""
        self._max_bytes = MAX_TABLE_BYTES if large_table else MAX_BYTES
        try:
            if large_table:
                self._stand_in_line()
            elif likely_long and self.schedule.long.enter_at_once():
                self._gate = self.schedule.long
            else:
                self.schedule.prompt.enter(rank, lambda ahead: self.check())
                self._gate = self.schedule.prompt
                if rank is Rank.DRAG and self.schedule.long.free < LONG_JOBS:
                    return self._at_half_pace()
            return self._again_if_killed(self._in_turn)
        finally:
            self._leave()

    def _at_half_pace(self) -> bytes:
        """Drags never stop, and would leave nothing for those who wait for a long job."""
        time.sleep(max(0, self.schedule.no_drag_before - time.monotonic()))
        outcome = self._again_if_killed(self._in_turn)
        self.schedule.no_drag_before = time.monotonic() + min(self.cpu_seconds, TRIAL_SECONDS)
        return outcome

    def _in_turn(self) -> bytes:
        with suppress(_NoRoom):
            return self._attempt(lowered=self._gate is self.schedule.long)
        self._stand_in_line()
        return self._attempt(lowered=True)

    def _again_if_killed(self, attempt: Callable[[], bytes]) -> bytes:
        for _ in range(ATTEMPTS):
            with suppress(WorkerDied):
                return attempt()
            self.schedule.crew.end_dead()
            self._is_retry = True
            # By then, a user's endless loop is the likely cause.
            if self.cpu_seconds > CPU_SECONDS:
                break
        raise Exhausted(EXHAUSTED)

    def _stand_in_line(self) -> None:
        def waiting(ahead: int) -> None:
            self.ahead = ahead
            self.check()

        self._leave()
        self.schedule.long.enter(0, waiting)
        self._gate, self.ahead = self.schedule.long, None

    def _leave(self) -> None:
        if self._gate:
            self._gate.leave()
        self._gate = None

    def check(self) -> None:
        if not self.wanted():
            raise Abandoned

    def _attempt(self, lowered: bool) -> bytes:
        self.check()
        crew = self.schedule.crew
        # On a busy machine, an idle worker that was killed as well may not show it yet.
        worker = crew.take_new(lowered) if self._is_retry else crew.take(lowered, self.worker)
        self.worker = worker
        try:
            outcome = self._attend(worker)
        except BaseException:
            crew.end(worker)
            raise
        finally:
            self.cancel()
        crew.give_back(worker)
        return outcome

    def _attend(self, worker: Worker) -> bytes:
        worker.start(self.packed)
        looked, first_cpu = time.monotonic(), None
        while True:
            if message := worker.message(TICK_SECONDS / 2):
                name, arguments = message
                if name is None:
                    self.cpu_seconds, outcome = arguments
                    self.is_long |= self.cpu_seconds > TRIAL_SECONDS
                    return bytes(outcome)
                worker.reply(getattr(self, name)(*arguments))
            # Most clicks are over before the first look.
            if time.monotonic() - looked >= TICK_SECONDS / 2:
                looked, cpu = time.monotonic(), worker.cpu_seconds
                first_cpu = cpu - TICK_SECONDS / 2 if first_cpu is None else first_cpu
                self.cpu_seconds = cpu - first_cpu
                self._watch(worker, self.cpu_seconds)

    def _watch(self, worker: Worker, cpu_seconds: float) -> None:
        # Even if nobody wants it, a short job is cheaper to finish than its worker is to replace.
        if cpu_seconds > TRIAL_SECONDS:
            self._turn_long()
        if self.schedule.limited and (cpu_seconds > MAX_SECONDS or worker.memory > self._max_bytes):
            raise Exhausted(EXHAUSTED)

    def _turn_long(self) -> None:
        self.is_long = True
        self.check()
        if self.worker and not self.worker.lowered:
            if not self.schedule.long.enter_at_once():
                raise _NoRoom
            self._leave()
            self._gate = self.schedule.long
            self.schedule.crew.lower(self.worker)

    def class_set(self, id: str) -> class_sets.ClassSet:
        return class_sets.current()[id]

    # What `Batch` does, for a job that has jobs of its own.

    def submit(self, place: int, packed: bytes) -> None:
        self._turn_long()
        self._batch.submit(place, packed)

    def finished(self) -> dict[int, bytes]:
        self.check()
        return self._batch.finished()

    def cancel(self) -> None:
        self._batch.cancel()


class _NoRoom(Exception):
    """It turned out long while all the places for such were taken."""


class Batch:
    """The jobs of one experiment. They take turns with other experiments' on a few helpers."""

    def __init__(self) -> None:
        self._running: dict[int, Future[bytes]] = {}
        self._cpu_seconds = 0.0

    def submit(self, place: int, packed: bytes) -> None:
        running = self._running
        job = Job(packed, wanted=lambda: running is self._running)
        running[place] = threads.submit(self._in_turn, job)

    def _in_turn(self, job: Job) -> bytes:
        job.schedule.helpers.enter(self._cpu_seconds > YOUNG_SECONDS, lambda ahead: job.check())
        try:
            return job.help()
        except Exhausted as error:
            return child.failure(error)
        finally:
            job.schedule.helpers.leave()
            self._cpu_seconds += job.cpu_seconds

    def finished(self) -> dict[int, bytes]:
        """The outcomes that are new, by place. There are none if a heartbeat passes first."""
        done = wait(self._running.values(), HEARTBEAT_SECONDS, FIRST_COMPLETED).done
        places = [place for place, future in self._running.items() if future in done]
        return {place: self._running.pop(place).result() for place in places}

    def cancel(self) -> None:
        self._running = {}


class HostsBatch:
    """A `Batch` for use inside a worker."""

    def __getattr__(self, name: str) -> Any:
        return partial(child.ask, name)
