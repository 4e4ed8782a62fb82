"""Where an event loop's slow calls are made."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

# A socket uses one at a time, and may hold it for as long as a table takes to read or rank.
_threads = ThreadPoolExecutor(200)


async def in_thread(function: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, function, *arguments)
