"""The memory of the server and its workers over 5,000 edits."""

import asyncio
import json

from benchmarks.harness import Server, serving
from benchmarks.session import Session

EDITS, SESSIONS = 5000, 5


async def endure(server: Server) -> dict[int, float]:
    sessions = [await Session(server.url, seed).open() for seed in range(SESSIONS)]
    megabytes = {}
    for edit in range(1, EDITS + 1):
        await sessions[edit % SESSIONS].edit(keep=20)
        if edit % 500 == 0:
            megabytes[edit] = round(server.family_megabytes(), 1)
    return megabytes


if __name__ == "__main__":
    with serving() as running:
        print(json.dumps({"megabytes_after_edits": asyncio.run(endure(running))}))
