"""What runs inside a worker, and inside the nursery that workers are forked from."""

import gc
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from typing import Any

import cloudpickle

from mlviz.data import class_sets
from mlviz.learners.own import roster
from mlviz.learners.own.patience import watching
from mlviz.learners.registry import silence_budget_warnings

# Set in a worker only: the pipe to the process that sent the job.
host: Connection | None = None


def pack(function: Callable[..., Any], *arguments: Any) -> bytes:
    return cloudpickle.dumps((function, arguments, roster.current(), class_sets.edition))


def failure(error: Exception) -> bytes:
    return cloudpickle.dumps((None, error))


def unpack(outcome: bytes) -> Any:
    """A job's value. Raises what the job raised."""
    value, error = pickle.loads(outcome)
    if error is not None:
        raise error
    return value


def _say(name: str | None, *arguments: Any, bulk: bytes = b"") -> None:
    """`bulk` goes by itself. Taking it out of a pickle would hold up the host, and double it."""
    assert host
    host.send((name, arguments, bool(bulk)))
    if bulk:
        host.send_bytes(bulk)


def ask(name: str, *arguments: Any, bulk: bytes = b"") -> Any:
    """Has the job's sender answer, by its method of this name. `bulk` is one last argument."""
    assert host
    _say(name, *arguments, bulk=bulk)
    return host.recv()


def fetch_class_set(id: str | None) -> None:
    """A worker asks for each once, and never reads the course's files."""
    if id and id not in class_sets.current():
        class_sets.adopt({**class_sets.current(), id: ask("class_set", id)}, class_sets.edition)


def _outcome(job: bytes) -> bytes:
    try:
        function, arguments, learners, data_edition = pickle.loads(job)
        roster.adopt(learners)
        if data_edition != class_sets.edition:
            class_sets.adopt({}, data_edition)
        with watching(expendable=True):
            return cloudpickle.dumps((function(*arguments), None))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return failure(error)


def _end_with(lifeline: Connection) -> None:
    """Nothing is ever sent on it: it closes when the host ends, however that happens."""
    try:
        lifeline.poll(None)
    finally:
        os._exit(0)


def prepare(load: bytes) -> None:
    # Ctrl+C reaches the whole family, and the host is the one to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    silence_budget_warnings()
    unpack(_outcome(load))
    # The collector would write to every object, and so copy the memory that forks share.
    gc.collect()
    gc.freeze()


def work(pipe: Connection, lifeline: Connection, load: bytes | None = None) -> None:
    global host
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    if load:
        prepare(load)
    host = pipe
    with suppress(EOFError, OSError):
        pipe.send(os.getpid())
        while True:
            job, started = pipe.recv_bytes(), time.process_time()
            outcome = _outcome(job)
            _say(None, time.process_time() - started, bulk=outcome)


def _reap(*signal_and_frame: Any) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def nurse(orders: Connection, lifeline: Connection, load: bytes) -> None:
    """Forks a worker for each pipe that it is sent. It starts no thread, which makes that safe."""
    prepare(load)
    signal.signal(signal.SIGCHLD, _reap)
    with suppress(EOFError, OSError):
        while True:
            with Connection(recv_handle(orders)) as pipe:
                if os.fork() == 0:
                    try:
                        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                        orders.close()
                        work(pipe, lifeline)
                    finally:
                        os._exit(0)
