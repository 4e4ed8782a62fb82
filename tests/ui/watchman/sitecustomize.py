"""Python runs this first in a watched server and its workers, having found it on PYTHONPATH.

It logs and refuses every attempt to connect or to look up a name, logs the files opened for
writing, and on SIGUSR1 logs each TCP connection's options. It knows nothing of Streamlit.
"""

import json
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

LOG = os.open(os.environ["WATCH_LOG"], os.O_WRONLY | os.O_APPEND)
# The server needs no connection of its own, and even one to loopback could be to a proxy.
SENDING = {"socket.connect", "socket.sendto", "socket.sendmsg"}
LOOKING_UP = {
    f"socket.{name}" for name in ("getaddrinfo", "gethostbyname", "gethostbyaddr", "getnameinfo")
}


def log(kind, detail):
    os.write(LOG, f"{json.dumps([kind, detail])}\n".encode())


def watch(event, args):
    if (event in SENDING and args[1]) or (event in LOOKING_UP and args[0] != "127.0.0.1"):
        log("refused", f"{event} {args[1] if event in SENDING else args[0]}")
        raise PermissionError(f"The tests refuse {event}.")
    # A number is a file already open, such as a worker's pipe.
    if event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR) and not isinstance(args[0], int):
        log("written", str(args[0]))


def log_connections(*signal_and_frame):
    no_delay = {}
    for descriptor in Path("/dev/fd").iterdir():
        with (
            suppress(OSError, IndexError),
            socket.fromfd(int(descriptor.name), socket.AF_INET, socket.SOCK_STREAM) as connection,
        ):
            option = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
            no_delay[connection.getpeername()[1]] = bool(option)
    log("no delay", no_delay)


sys.addaudithook(watch)
signal.signal(signal.SIGUSR1, log_connections)
