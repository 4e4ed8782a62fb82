"""One server for all the test processes, so that each view is computed only once."""

import os
from contextlib import ExitStack, contextmanager
from fcntl import LOCK_EX, LOCK_SH, flock

import psutil

from benchmarks.harness import Server, serving

# Writing no bytecode, it has no cause to write to the disk at all, which a test checks.
VARIABLES = {"MLVIZ_AHEAD": "1", "PYTHONDONTWRITEBYTECODE": "1"}


@contextmanager
def shared_server(folder):
    """The first to come starts it, and stops it when the last has gone."""
    address = folder / "server-address"
    with (folder / "server-users").open("w") as users, ExitStack() as leaving:
        flock(users, LOCK_SH)
        with (folder / "server-starter").open("w") as starter:
            flock(starter, LOCK_EX)
            if not address.exists():
                started = leaving.enter_context(serving(env=os.environ | VARIABLES))
                address.write_text(f"{started.port} {started.process.pid}")
                leaving.callback(address.unlink)
                leaving.callback(flock, users, LOCK_EX)
        port, pid = map(int, address.read_text().split())
        yield Server(port, psutil.Process(pid))
