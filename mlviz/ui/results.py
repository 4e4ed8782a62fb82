"""Has each view computed once, however many ask for it, and for only as long as someone does."""

import asyncio
import logging
import math
import secrets
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any
from weakref import ref

from cachetools import Cache, LRUCache, TTLCache

from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson
from mlviz.frame.step import Step
from mlviz.settings import BaseSettings
from mlviz.ui import orders
from mlviz.ui.orders import Finish, Order, Picture
from mlviz.workers import child
from mlviz.workers.gate import TICK_SECONDS, Busy
from mlviz.workers.process import Worker
from mlviz.workers.schedule import HEARTBEAT_SECONDS, MAX_SECONDS, Abandoned, Job, Rank, threads

APOLOGY = "Something went wrong on our side. Change a setting, or reload the page."
# Work goes on this long after a visitor last asked about it. A slow phone needs the time.
LEASE_SECONDS = 10.0
# A table with more cells is too large for the prompt workers to hold copies of.
LARGE_TABLE = 500_000

_lock = threading.RLock()
_pictures: LRUCache[Order, tuple[Picture, int]] = LRUCache(16 * 10**6, lambda kept: kept[1])
_shared: LRUCache[Hashable, bytes] = LRUCache(64 * 10**6, len)
# By owner and key. A visitor's own would crowd out the class's views.
_private: TTLCache[tuple[str, Hashable], bytes] = TTLCache(48 * 10**6, 600, getsizeof=len)
_under_way: dict[tuple[Order, Finish], "Task"] = {}


class Task(Job):
    """An order on its way. `done` gets what was ordered, an exception, or None if abandoned."""

    def __init__(self, order: Order, finish: Finish, table: Dataset | None) -> None:
        super().__init__(b"", self._is_wanted)
        self.order, self.finish, self._table = order, finish, table
        self.done: Future[Any] = Future()
        self.share: float | None = None
        self.so_far: Picture | None = None
        # Until when each visitor wants it.
        self.leases: dict[Hashable, float] = {}
        # It waits for another view of the same result.
        self.leader: Task | None = None
        self.followers: list[Task] = []

    def _is_wanted(self) -> bool:
        leased = max(list(self.leases.values()), default=0) > time.monotonic()
        return leased or any(follower.wanted() for follower in self.followers)

    @property
    def picture(self) -> Picture | None:
        """The finished one, or what there is so far."""
        if not self.done.done():
            return (self.leader or self).so_far
        found = self.done.result()
        if isinstance(found, Exception):
            return Picture.of_fault(str(found), passing=isinstance(found, Busy))
        return found

    @property
    def progress(self) -> dict[str, Any]:
        working = self.leader or self
        return {"share": working.share, "ahead": working.ahead}

    def carry_out(self, rank: Rank, likely_long: bool, hold: AbstractContextManager[None]) -> None:
        found: Any = None
        try:
            with hold:
                found = self._value(rank, likely_long)
        except Abandoned:
            pass
        except InputError as error:
            # Its traceback would hold on to the visitor's table.
            found = type(error)(str(error))
        except Exception:
            logging.getLogger(__name__).exception("A view of %s failed.", self.order.slug)
            found = InputError(APOLOGY)
        with _lock:
            del _under_way[self.order, self.finish]
        self._table, self.so_far, self.leader = None, None, None
        self.done.set_result(found)

    def _value(self, rank: Rank, likely_long: bool) -> Any:
        while self.leader and not wait([self.leader.done], TICK_SECONDS).done:
            self.check()
        if self.leader:
            self.worker, likely_long, self.leader = self.leader.worker, False, None
        is_stored = self.fetch(self.order.for_run) is not None
        self.packed = child.pack(orders.fill, self.order, self.finish, is_stored)
        is_large = self._table is not None and self._table.X.size > LARGE_TABLE
        outcome = self.run(rank, likely_long, large_table=is_large)
        value = child.unpack(outcome)
        if isinstance(value, Picture) and not self.order.owner:
            _put(_pictures, self.order, (value, len(outcome)))
        return value

    # What the worker may ask.

    def table(self) -> Dataset | None:
        if self.worker and self._table:
            self.worker.tables.add(ref(self._table))
        return self._table

    def fetch(self, key: Hashable) -> bytes | None:
        with _lock:
            return _private.get((self.order.owner or "", key)) or _shared.get(key)

    def keep(self, key: Hashable, value: bytes) -> None:
        if not self.order.owner:
            _put(_shared, key, value)
        elif self.wanted():
            _put(_private, (self.order.owner, key), value)

    def report(self, share: float, so_far: Picture | None) -> None:
        self.share, self.so_far = share, so_far or self.so_far


def _put(cache: Cache[Any, Any], key: Hashable, value: Any) -> None:
    # A cache refuses what is larger than all of it.
    with _lock, suppress(ValueError):
        cache[key] = value


class Results:
    """One visitor's way to views. They wait for one picture at a time."""

    def __init__(
        self, hold: Callable[[], AbstractContextManager[None]] = nullcontext, was_long: bool = False
    ) -> None:
        """Their table stays on the server during `hold`."""
        self._hold = hold
        self._name = secrets.token_hex(16)
        self._last: Task | None = None
        self._next: Task | None = None
        self._worker: Worker | None = None
        self._was_long = was_long

    def clear(self) -> None:
        """Of all that was made from the visitor's table."""
        with _lock:
            for key in [key for key in _private if key[0] == self._name]:
                _private.pop(key, None)
            for task in _under_way.values():
                if task.order.owner == self._name:
                    task.leases.clear()
            self._name, self._last, self._next = secrets.token_hex(16), None, None

    def ask(
        self,
        lesson: Lesson,
        settings: BaseSettings,
        moving: bool,
        rank: Rank,
        step: Step | None = None,
    ) -> Task:
        """For this picture, in place of the last."""
        order, last = Order.of(lesson, settings, moving, self._name, step), self._last
        with _lock:
            if last and last.order == order and _is_settled(last):
                return last
            if last and last.worker:
                self._worker, self._was_long = last.worker, last.is_long
            task = self._next
            if not (task and task.order == order and _is_settled(task)):
                task = self._task(order, orders.picture, settings, rank, self)
            self._last = task
            if last and last is not task:
                last.leases.pop(self, None)
        return task

    def prepare(self, lesson: Lesson, settings: BaseSettings, step: Step | None) -> None:
        """For the picture that is likely to be asked for next, in place of the last such."""
        order, holder = Order.of(lesson, settings, False, self._name, step), (self, "next")
        with _lock:
            if self._next:
                self._next.leases.pop(holder, None)
            self._next = self._task(order, orders.picture, settings, Rank.DRAG, holder)
            self._next.leases[holder] = time.monotonic() + MAX_SECONDS

    def have(self, lesson: Lesson, settings: BaseSettings, picture: Picture) -> None:
        """Takes a picture that the caller has made for the last one asked for."""
        self._last = Task(Order.of(lesson, settings, False, self._name), orders.picture, None)
        self._last.done.set_result(picture)

    def still_wants(self, task: Task, seconds: float = LEASE_SECONDS) -> None:
        if task is self._last:
            task.leases[self] = time.monotonic() + seconds

    def compute(
        self,
        lesson: Lesson,
        settings: BaseSettings,
        finish: Finish,
        waiting: Callable[[], Any] = int,
    ) -> Any:
        """What `finish` makes of the result. If `waiting` raises, the work is abandoned."""
        found, caller = None, object()
        while found is None:
            order = Order.of(lesson, settings, False, self._name)
            with _lock:
                task = self._task(order, finish, settings, Rank.OPENING, caller)
            task.leases[caller] = math.inf
            try:
                while not wait([task.done], HEARTBEAT_SECONDS).done:
                    waiting()
            finally:
                task.leases.pop(caller, None)
            found = task.done.result()
        if isinstance(found, Exception):
            raise type(found)(str(found))
        return found

    def _task(
        self, order: Order, finish: Finish, settings: BaseSettings, rank: Rank, holder: Hashable
    ) -> Task:
        if not (task := _under_way.get((order, finish))):
            task = Task(order, finish, settings.table if order.needs_table else None)
            if finish is orders.picture and order in _pictures:
                task.done.set_result(_pictures[order][0])
                return task
            task.leases[holder] = time.monotonic() + LEASE_SECONDS
            self._begin(task, rank)
        task.leases[holder] = time.monotonic() + LEASE_SECONDS
        return task

    def _begin(self, task: Task, rank: Rank) -> None:
        result = task.order.for_run
        for other in _under_way.values():
            if not other.leader and other.order.for_run == result:
                task.leader = other
                other.followers.append(task)
                break
        task.worker, _under_way[task.order, task.finish] = self._worker, task
        rank = max(rank, Rank.OPENING) if self._was_long else rank
        threads.submit(task.carry_out, rank, self._was_long, self._hold())


async def finished_picture(
    lesson: Lesson, settings: BaseSettings, step: Step | None = None
) -> Picture:
    """For someone who wants no progress. It gives way to every click."""
    results, picture = Results(), None
    while picture is None:
        task = results.ask(lesson, settings, False, Rank.DRAG, step)
        done = asyncio.wrap_future(task.done)
        while not (await asyncio.wait([done], timeout=1))[0]:
            results.still_wants(task)
        picture = task.picture
    return picture


async def compute_ahead(lessons: Iterable[Lesson]) -> None:
    """Their opening views, one by one, so that turning to a lesson waits for no experiment."""
    for lesson in lessons:
        task = Results(was_long=True).ask(lesson, lesson.settings(), False, Rank.DRAG)
        await asyncio.wait([asyncio.wrap_future(task.done)])


def _is_settled(task: Task) -> bool:
    """Whether asking again would give the same."""
    return task.done.done() and not isinstance(task.done.result(), Busy | None)
