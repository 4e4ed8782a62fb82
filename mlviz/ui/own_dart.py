"""One phone's own examples and fit, when a room throws darts."""

import asyncio
import json
from collections.abc import Mapping
from typing import Any

from mlviz.catalog import LESSONS
from mlviz.lessons.darts.room import OWN_FIT
from mlviz.teaching.room import DARTS
from mlviz.ui.results import finished_picture

# A whole hall throws at once, and the projector must not wait for it.
_one_at_a_time = asyncio.Lock()


async def own_dart(link: Mapping[str, str], dart: int) -> Any:
    lesson, values = LESSONS[DARTS[0]], {"part": DARTS[1], "darts": dart, "dart": dart}
    async with _one_at_a_time:
        settings = lesson.settings().salvage({**link, **values})[0]
        return json.loads((await finished_picture(lesson, settings, OWN_FIT)).staged)
