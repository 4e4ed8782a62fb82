"""Notices that files have been saved."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from pathlib import Path

LOOK_SECONDS = 0.15

Stamps = dict[str, tuple[int, int] | None]


def stamps_of(files: Iterable[str | Path]) -> Stamps:
    stamps: Stamps = dict.fromkeys(map(str, files))
    for file in stamps:
        with suppress(OSError):
            status = Path(file).stat()
            stamps[file] = status.st_mtime_ns, status.st_size
    return stamps


async def saves(files: Callable[[], Iterable[str | Path]]) -> AsyncIterator[Stamps]:
    """Which files to watch may change with what the caller makes of a save."""
    read = last = stamps_of(files())
    while read:
        await asyncio.sleep(LOOK_SECONDS)
        earlier, last = last, stamps_of(files())
        # An editor may take several steps to save.
        if last == earlier != read:
            yield last
            read = {file: last.get(file, stamp) for file, stamp in stamps_of(files()).items()}
