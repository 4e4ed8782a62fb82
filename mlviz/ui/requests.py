"""What a browser may ask of a visit. It only ever sets settings, checked just as a link's are."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from mlviz.catalog import SLUGS, find
from mlviz.errors import InputError
from mlviz.ui.visit import Visit
from mlviz.workers.schedule import Rank

# The largest drawing takes about a quarter of this.
MAX_CHARACTERS = 100_000
DAMAGED = "That edit arrived damaged, and was left out. Try it again."
TOO_LARGE = f"That edit was left out: it has over {MAX_CHARACTERS:,} characters."


def take(visit: Visit, message: Any) -> Rank:
    """Does what the message asks, or complains. Returns how urgent the new picture is."""
    if isinstance(message, str) and len(message) > MAX_CHARACTERS:
        visit.complain(TOO_LARGE)
    elif (request := _read(message)) is None:
        visit.complain(DAMAGED)
    else:
        with visit.own.lock:
            return _apply(visit, request)
    return Rank.OPENING


def _read(message: Any) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        request: Any = json.loads(message) if isinstance(message, str) else None
        match request:
            case {"id": str(), "set": dict(values), "glimpse": dict(glimpse), "moving": bool()}:
                # JSON can spell half a character, which no page or link can hold.
                json.dumps(request, ensure_ascii=False).encode()
                if all(map(is_flat, [values, glimpse, request.get("link", {})])):
                    return request
    return None


def is_flat(values: Any) -> bool:
    if not isinstance(values, dict):
        return False
    lists = (value if isinstance(value, list) else [value] for value in values.values())
    return all(isinstance(item, str | int | float) for items in lists for item in items)


def _turn(visit: Visit, request: Any) -> bool:
    match request:
        case {"lesson": str(slug)} if visit.offer_in and slug in SLUGS:
            question, cue = (str(request.get(name) or "")[:60] for name in ("question", "cue"))
            visit.turn_to(find(slug), question, cue)
            return True
    return False


def _open(visit: Visit, request: dict[str, Any]) -> bool:
    """Whether the request starts from another view."""
    match request:
        case {"stop": int(stop)} if 0 <= stop < len(visit.offer.stops):
            visit.try_preset(visit.offer.stops[stop])
        case {"link": link} if is_flat(link):
            visit.follow(link)
        case {"leave": True}:
            visit.leave_step()
        case {"over": True}:
            visit.start_over()
        case _:
            return False
    return True


def _change(visit: Visit, request: dict[str, Any]) -> tuple[dict[str, Any], bool]:
    """Its values and whether the hand goes on, unless it was made on a view that has gone."""
    match request:
        case {"seen": int(version)} if version < visit.jumped_to:
            return {}, False
    return request["set"], request["moving"]


def _apply(visit: Visit, request: dict[str, Any]) -> Rank:
    values, moving = _change(visit, request)
    _turn(visit, request)
    rank = Rank.CLICK if values and not moving else Rank.DRAG
    if _open(visit, request):
        rank, ahead = Rank.OPENING, request.get("ahead", {})
        later = replace(visit, ahead=None)
        visit.ahead = later if _turn(later, ahead) and _open(later, ahead) else None
    earlier = visit.complaints
    visit.change(values)
    if visit.parked is None:
        visit.complaints = visit.complaints if values else earlier
        try:
            visit.glimpsed, visit.moving = visit.settings.having(request["glimpse"]), moving
        except InputError as error:
            visit.complain(str(error))
        visit.request = request["id"][:40]
    return rank
