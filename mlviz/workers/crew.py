"""The workers that have nothing to do: who is kept ready, who is taken next, and who is ended."""

import threading
import time
from contextlib import suppress

from mlviz.workers.process import Nursery, Worker, WorkerDied

# Where they cannot be forked, they are too costly to start again so soon.
IDLE_SECONDS, UNFORKED_IDLE_SECONDS = 20, 600
# An idle worker that has grown past this is ended, which is how memory gets back to the system.
LARGEST_IDLE_BYTES = 350 * 10**6
TIDY_SECONDS = 1


class Crew:
    def __init__(self, nursery: Nursery, ready: int = 0, rehearsal: bytes = b"") -> None:
        """Keeps so many prompt workers `ready`. Each has run `rehearsal`, so it starts warm."""
        self.nursery, self.ready, self.rehearsal = nursery, ready, rehearsal
        self._idle: list[Worker] = []
        self._prompt: set[Worker] = set()
        self._lock = threading.Lock()
        self._changed = threading.Event()
        self._closed = False
        threading.Thread(target=self._keep_tidy, daemon=True).start()

    def take(self, lowered: bool, preferred: Worker | None = None) -> Worker:
        """The preferred one has a visitor's last result. Of the others, the latest is warmest."""
        with self._lock:
            fitting = [worker for worker in self._idle if worker.lowered == lowered]
            if fitting:
                chosen = preferred if preferred and preferred in fitting else fitting[-1]
                self._idle.remove(chosen)
                return chosen
        return self.take_new(lowered)

    def take_new(self, lowered: bool) -> Worker:
        worker = self.nursery.worker()
        if lowered:
            worker.lower()
        else:
            self._prompt.add(worker)
        return worker

    def give_back(self, worker: Worker) -> None:
        if _has_seen_lost_table(worker):
            return self.end(worker)
        worker.idle_since = time.monotonic()
        with self._lock:
            self._idle.append(worker)

    def lower(self, worker: Worker) -> None:
        worker.lower()
        self._replace(worker)

    def end(self, worker: Worker) -> None:
        worker.kill()
        self._replace(worker)

    def _replace(self, worker: Worker) -> None:
        self._prompt.discard(worker)
        self._changed.set()

    def end_dead(self) -> None:
        """Whatever killed one worker may have killed these too."""
        with self._lock:
            dead = [worker for worker in self._idle if _is_dead(worker)]
            self._idle = [worker for worker in self._idle if worker not in dead]
        for worker in dead:
            self.end(worker)

    def _is_spent(self, worker: Worker) -> bool:
        patience = IDLE_SECONDS if self.nursery.forks else UNFORKED_IDLE_SECONDS
        spare = worker.lowered or len(self._prompt) > self.ready
        if spare and time.monotonic() - worker.idle_since > patience:
            return True
        is_lately_used = time.monotonic() - worker.idle_since < 3 * TIDY_SECONDS
        with suppress(WorkerDied):
            is_large = is_lately_used and worker.memory > LARGEST_IDLE_BYTES
            return is_large or _has_seen_lost_table(worker)
        return True

    def _keep_tidy(self) -> None:
        while not self._closed:
            for worker in filter(self._is_spent, list(self._idle)):
                with self._lock:
                    if worker not in self._idle:
                        continue
                    self._idle.remove(worker)
                self.end(worker)
            with suppress(WorkerDied):
                while len(self._prompt) < self.ready:
                    self._hire()
            self._changed.wait(TIDY_SECONDS)
            self._changed.clear()

    def _hire(self) -> None:
        worker = self.nursery.worker()
        worker.start(self.rehearsal)
        while not worker.message(TIDY_SECONDS):
            pass
        worker.idle_since = time.monotonic()
        self._prompt.add(worker)
        with self._lock:
            self._idle.insert(0, worker)

    def close(self) -> None:
        self._closed = True
        self.nursery.close()


def _has_seen_lost_table(worker: Worker) -> bool:
    """What the server has let go of must not live on in a worker."""
    return any(table() is None for table in worker.tables)


def _is_dead(worker: Worker) -> bool:
    """An idle worker says nothing, so all there can be to read is the end of its pipe."""
    with suppress(WorkerDied):
        return worker.message(0) is not None
    return True
