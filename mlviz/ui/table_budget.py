"""The memory that all visitors' tables may take together, and who gives way when it is used up."""

import ctypes
import gc
import os
import sys
import threading
from contextlib import suppress
from functools import cache
from typing import Protocol

import pyarrow as pa

from mlviz.errors import InputError

DEFAULT_MEGABYTES = 700
# The rest is for what allocators keep back, and for the lessons' work on the tables.
COUNTED_SHARE = 0.86
# A table gives way once it has gone unused this long, and is let go this long after its browser.
IDLE_SECONDS = ABSENT_SECONDS = 10
# Less than this is not worth a collection, which holds everyone up.
WORTH_COLLECTING = 20 * 10**6


class Holder(Protocol):
    @property
    def size(self) -> int: ...
    @property
    def idle_seconds(self) -> float: ...
    @property
    def absent_seconds(self) -> float: ...
    def set_aside(self) -> None: ...


class Budget:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._holders: set[Holder] = set()
        self._reserved = self._most = 0
        self._lock = threading.RLock()

    @property
    def used(self) -> int:
        with self._lock:
            return self._reserved + sum(holder.size for holder in self._holders)

    def reserve(self, holder: Holder, size: int) -> bool:
        """Sets others' idle tables aside to make room, if that is enough. `release` must follow."""
        with self._lock:
            if holder.size + size > self.limit:
                first = " Forget the table that you have first, or use" if holder.size else " Use"
                raise InputError(
                    f"This server has {self.limit / COUNTED_SHARE / 10**6:,.0f} MB for all tables, "
                    f"and this one would not fit.{first} a smaller one."
                )
            idle = [h for h in self._holders - {holder} if h.idle_seconds >= IDLE_SECONDS]
            if self.used + size - sum(h.size for h in idle) > self.limit:
                return False
            before = self.used
            # A small table frees little, and its owner is just as put out.
            for other in sorted(idle, key=lambda h: -h.size * h.idle_seconds):
                if self.used + size <= self.limit:
                    break
                other.set_aside()
            _give_back(before - self.used)
            if self.used + size > self.limit:
                return False
            self._holders.add(holder)
            self._reserved += size
            self._most = max(self._most, self.used)
            return True

    def release(self, holder: Holder, size: int) -> None:
        with self._lock:
            self._holders.add(holder)
            self._reserved -= size

    def tidy(self) -> None:
        """Lets go of abandoned tables, and gives what was freed back to the system."""
        with self._lock:
            for holder in self._holders:
                if holder.absent_seconds >= ABSENT_SECONDS:
                    holder.set_aside()
            self._holders = {holder for holder in self._holders if holder.size}
            freed = self._most - self.used
            if freed >= WORTH_COLLECTING:
                self._most = self.used
        _give_back(freed)


def _give_back(freed: int) -> None:
    if freed < WORTH_COLLECTING:
        return
    gc.collect()
    pa.default_memory_pool().release_unused()
    # glibc keeps freed memory for itself until it is asked.
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


@cache
def budget() -> Budget:
    megabytes = os.environ.get("MLVIZ_TABLE_MB", str(DEFAULT_MEGABYTES))
    if not megabytes.isdecimal() or not int(megabytes):
        raise InputError(f"MLVIZ_TABLE_MB must be a whole number above 0, not {megabytes!r}.")
    return Budget(round(int(megabytes) * 10**6 * COUNTED_SHARE))
