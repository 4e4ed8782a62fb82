"""Follows the file that registers a user's learners. A worker runs it, so it cannot stall pages."""

import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mlviz.errors import InputError
from mlviz.learners.own import roster
from mlviz.learners.own.registering import read_learners
from mlviz.learners.own.roster import Roster
from mlviz.ui.threads import in_thread
from mlviz.ui.watching import Stamps, saves, stamps_of
from mlviz.workers import child
from mlviz.workers.schedule import Abandoned, Exhausted, Job


def _files() -> tuple[str, ...]:
    return roster.current().files


def _reread(stamps: Stamps) -> Roster:
    """Open pages may name any learner that there has been, so each stays, if only to say why."""
    before = roster.current()
    path = Path(before.files[0])
    job = Job(child.pack(read_learners, str(path)), wanted=lambda: stamps_of(_files()) == stamps)
    try:
        read: Roster = child.unpack(job.help())
    except InputError as error:
        fault = (
            f"{path.name} crashed, or never ended." if isinstance(error, Exhausted) else str(error)
        )
        print(f"mlviz: {fault}", file=sys.stderr)
        return Roster(
            {id: replace(e, fault=fault) for id, e in before.entries.items()}, before.files
        )
    gone = {
        id: replace(entry, fault=f"{path.name} no longer registers {id}.", gone=True)
        for id, entry in before.entries.items()
    }
    return Roster(gone | dict(read.entries), read.files)


async def follow_learners() -> None:
    async for stamps in saves(_files):
        with suppress(Abandoned):
            roster.adopt(await in_thread(_reread, stamps))
