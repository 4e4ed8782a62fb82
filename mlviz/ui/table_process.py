"""Reads tables in processes of their own, which end when idle and take their memory with them.

So a large table stalls nobody, and a file that exhausts its reader harms no other work.
"""

import faulthandler
import os
import re
import sys
import threading
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

from mlviz.data.draft import Draft, read

READERS, IDLE_SECONDS = 2, 15
MAX_READER_BYTES, MAX_READER_SECONDS = 2 * 10**9, 120
SLIGHT_BYTES, SLIGHT_LINE = 200_000, 1000
EXHAUSTED = "Reading this file takes more than the server allows. Save it as CSV, or cut it."

_lock = threading.Lock()
_readers: ProcessPoolExecutor | None = None


def _start_reader() -> None:
    if sys.platform == "linux":
        os.nice(10)
        threading.Thread(target=_end_when_too_large, daemon=True).start()


def _end_when_too_large() -> None:
    """An rlimit would count what Arrow reserves and never touches, which can be gigabytes."""
    pages = Path("/proc/self/statm")
    while int(pages.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") < MAX_READER_BYTES:
        time.sleep(0.05)
    os._exit(1)


def _read_in_time(draft: Draft, files: Mapping[str, bytes]) -> Draft:
    faulthandler.dump_traceback_later(MAX_READER_SECONDS, exit=True)
    try:
        return read(draft, files)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _is_slight(data: bytes) -> bool:
    """Whether it is read sooner than a process starts: small, and not packed, sparse or wide."""
    if len(data) > SLIGHT_BYTES or re.search(rb"[\x00-\x08{]|\d:", data):
        return False
    return max(map(len, data.splitlines()), default=0) < SLIGHT_LINE


def _read_apart(draft: Draft, files: Mapping[str, bytes]) -> Draft:
    global _readers
    with _lock:
        readers = _readers = _readers or ProcessPoolExecutor(
            READERS, timeout=IDLE_SECONDS, initializer=_start_reader, env={"OMP_NUM_THREADS": "1"}
        )
    try:
        return readers.submit(_read_in_time, draft, files).result()
    except BrokenProcessPool:
        with _lock:
            _readers = None if _readers is readers else _readers
        raise


def read_apart(draft: Draft, files: Mapping[str, bytes]) -> Draft:
    if all(map(_is_slight, files.values())):
        return replace(read(draft, files), files=files)
    # Another visitor's file may be what broke the readers.
    for _ in range(2):
        try:
            return replace(_read_apart(draft.bare, files), files=files)
        except BrokenProcessPool:
            continue
        except MemoryError:
            break
    return replace(draft.bare, files=files, fault=EXHAUSTED)


def shut_down() -> None:
    if _readers:
        _readers.shutdown(wait=True, kill_workers=True)
