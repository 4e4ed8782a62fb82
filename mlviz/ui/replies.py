"""What the stage in the browser is told: the visit's state, and its picture or the progress."""

import json
from dataclasses import dataclass, replace
from typing import Any, Self

from mlviz.frame.markup import complaints_html
from mlviz.frame.places import PARAMETERS
from mlviz.ui.controls import Offer
from mlviz.ui.orders import Picture
from mlviz.ui.results import Task
from mlviz.ui.visit import Visit
from mlviz.workers.schedule import Rank

# How long an answer waits for its picture before it goes without.
PATIENCE_SECONDS = 0.25
# Nobody else is served while a message is compressed. So many characters take about 4 ms.
PIECE = 50_000


@dataclass(frozen=True)
class Reply:
    """The state is read as the task is set, so it never claims to be newer than its picture."""

    state: dict[str, Any]
    controls: dict[str, Any]
    task: Task
    # Whether the page around the stage no longer matches.
    outdated: bool
    with_charts: bool

    @classmethod
    def to(cls, visit: Visit, rank: Rank) -> Self | None:
        """None while the visit waits for its table."""
        with visit.own.lock:
            if visit.parked is not None:
                return None
            settings, link, offer, place = visit.settings, visit.link, visit.offer, visit.place
            shown = visit.glimpsed or settings
            task = visit.results.ask(visit.lesson, shown, visit.moving, rank, visit.step)
            if (ahead := visit.ahead) and ahead.parked is None:
                visit.results.prepare(ahead.lesson, ahead.settings, ahead.step)
            visit.ahead = None
            if place:
                offer = replace(Offer.at(place, visit.lesson), in_a_row=offer.in_a_row)
            state = {
                "token": visit.token,
                "version": visit.version,
                "answers": visit.request,
                "moving": visit.moving,
                "link": dict.fromkeys([*PARAMETERS, *settings.declared()]) | visit.address,
                "unlinked": {n: value for n, value in settings.link().items() if n not in link},
                "complaints": complaints_html(visit.complaints),
                "turn": visit.turn,
                "card": place and place.card,
            }
            controls = offer.json(settings, visit.own.is_offered and not place)
            return cls(state, controls, task, visit.page_outdated(), visit.draws_charts)

    def message(self, picture: Picture | None, waits: bool, **more: Any) -> str:
        """The picture is JSON already, and is not read again on its way through."""
        state = self.state | {"progress": self.task.progress if waits else None} | more
        opening = json.dumps(state, separators=(",", ":"))[:-1]
        staged = picture and (picture.with_charts if self.with_charts else picture.staged)
        return f'{opening},"picture":{staged or "null"}}}'
