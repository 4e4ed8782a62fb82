"""A number of places, and the line for them."""

import threading
from bisect import insort
from collections.abc import Callable
from itertools import count

from mlviz.errors import InputError

TICK_SECONDS = 0.05


class Busy(InputError):
    """The same request may well succeed a little later."""


class Gate:
    """Lower ranks go first, and the last `reserved` places are for rank 0 alone."""

    def __init__(self, places: int, longest_line: int, reserved: int = 0) -> None:
        self.free, self.longest_line, self.reserved = places, longest_line, reserved
        self._line: list[tuple[int, int, threading.Event]] = []
        self._arrivals = count()
        self._lock = threading.Lock()

    def _has_room_for(self, rank: int) -> bool:
        return self.free > (self.reserved if rank else 0)

    def enter_at_once(self) -> bool:
        with self._lock:
            entered = self.free > 0 and not self._line
            self.free -= entered
            return entered

    def enter(self, rank: int, waiting: Callable[[int], None]) -> None:
        """Now and then `waiting` hears how many are ahead. If it raises, the place is given up."""
        admitted = threading.Event()
        with self._lock:
            ticket = rank, next(self._arrivals), admitted
            if sum(other <= rank for other, _, _ in self._line) >= self.longest_line:
                raise Busy(
                    f"The server is busy: {self.longest_line} others are already waiting for it."
                )
            insort(self._line, ticket)
            self._admit()
        try:
            while not admitted.wait(TICK_SECONDS):
                with self._lock:
                    ahead = sum(other < ticket for other in self._line)
                waiting(ahead)
        except BaseException:
            with self._lock:
                if admitted.is_set():
                    self.free += 1
                else:
                    self._line.remove(ticket)
                self._admit()
            raise

    def leave(self) -> None:
        with self._lock:
            self.free += 1
            self._admit()

    def _admit(self) -> None:
        while self._line and self._has_room_for(self._line[0][0]):
            self.free -= 1
            self._line.pop(0)[2].set()
