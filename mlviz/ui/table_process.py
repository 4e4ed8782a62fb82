"""Reads tables in workers.

So a large table stalls nobody, and a file that exhausts its reader harms no other work.
"""

import re
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from mlviz.data.draft import Draft, read
from mlviz.workers import child
from mlviz.workers.schedule import Exhausted, Job

READERS = 2
SLIGHT_BYTES, SLIGHT_LINE = 200_000, 1000
EXHAUSTED = "Reading this file takes more than the server allows. Save it as CSV, or cut it."

_readers = threading.Semaphore(READERS)


def _is_slight(data: bytes) -> bool:
    """Whether it is surely read at once: small, and not packed, sparse or wide."""
    if len(data) > SLIGHT_BYTES or re.search(rb"[\x00-\x08{]|\d:", data):
        return False
    return max(map(len, data.splitlines()), default=0) < SLIGHT_LINE


def read_apart(draft: Draft, files: Mapping[str, bytes]) -> Draft:
    if all(map(_is_slight, files.values())):
        return replace(read(draft, files), files=files)
    with _readers, suppress(Exhausted, MemoryError):
        return replace(child.unpack(Job(child.pack(read, draft.bare, files)).help()), files=files)
    return replace(draft.bare, files=files, fault=EXHAUSTED)
