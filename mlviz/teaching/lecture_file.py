"""Reads a course file's [[lecture]] tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from mlviz.catalog import find
from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson
from mlviz.frame.places import place_in
from mlviz.frame.plane_settings import PlaneSettings
from mlviz.frame.sources import OWN
from mlviz.links import split_link
from mlviz.settings import BaseSettings, quoted
from mlviz.teaching.fields import (
    Faults,
    check_fields,
    check_id,
    check_together,
    lesson_of,
    view_settings,
    with_id,
)
from mlviz.teaching.lecture import Ask, Cue, Lecture, Shot, question_cue, tour_cue
from mlviz.teaching.room import DARTS, LONGEST_WORDS, MOST_OPTIONS
from mlviz.teaching.slides import Locate, first_words, slide_html

MOST_STEPS = 300
LONGEST_TITLE = 120
VIEW = ("lesson", "link", "settings")
STEP_KEYS: dict[str, type] = {
    **{"title": str, "text": str, "lesson": str, "link": str, "settings": dict, "room": str},
    **{"ask": str, "options": tuple, "answer": str, "because": str, "question": str, "tour": str},
}
NEEDS = {"ask": "options", "options": "ask", "answer": "ask", "because": "ask"}
NEEDS |= {"question": "lesson"}
CLASHES = {
    "tour": (*VIEW, "text", "ask", "question", "room"),
    "question": ("link", "settings", "ask", "room"),
    "ask": ("room",),
}


def read_lecture(
    entry: Any, where: str, taken: Sequence[str], faults: Faults, locate: Locate
) -> Lecture:
    check_fields(entry, where, {"id": str, "title": str, "step": list})
    with faults.noting(where):
        check_id(entry["id"], taken)
    steps, by_number = read_steps(entry["step"], where, locate)
    faults += by_number.values()
    return Lecture(entry["id"], entry["title"], steps)


def read_steps(
    entries: Sequence[Any], where: str, locate: Locate
) -> tuple[list[Cue], dict[int, str]]:
    """The steps of the sound tables, and the fault of each other one, by its number."""
    steps: list[Cue] = []
    found: dict[int, str] = {}
    for number, entry in enumerate(entries, 1):
        here, faults = f"{where}, step {number}" if where else f"Step {number}", Faults()
        with faults.noting():
            check_fields(entry, here, {}, **STEP_KEYS)
            with faults.noting(here):
                steps += (replace(cue, entry=number) for cue in _cues(entry, locate))
        if faults:
            found[number] = faults[0]
        if len(steps) + len(found) > MOST_STEPS:
            raise InputError(f"{where or 'It'} has over {MOST_STEPS} steps. Split it in two.")
    return steps, found


def _cues(entry: Mapping[str, Any], locate: Locate) -> list[Cue]:
    check_together(entry, NEEDS, CLASHES)
    title, text = entry.get("title", "").strip(), entry.get("text", "").strip()
    if len(title) > LONGEST_TITLE:
        raise InputError(f"Its title has over {LONGEST_TITLE} characters. Move some to its text.")
    if "tour" in entry:
        lesson = find(entry["tour"])
        cues = [tour_cue(lesson, {"tour": str(n + 1)}) for n in range(len(lesson.tour))]
        return [replace(cue, title=title or cue.title) for cue in cues]
    cue = _bare(entry)
    if "ask" in entry:
        cue = replace(cue, ask=_ask(entry, locate), label=entry["ask"].strip())
    if not (text or title or cue.view or cue.ask):
        raise InputError("It is empty. Give it a text, a lesson, a link, an ask or a tour.")
    label = title or cue.label or first_words(text)
    return [replace(cue, title=title or cue.title, label=label, text=slide_html(text, locate))]


def _bare(entry: Mapping[str, Any]) -> Cue:
    """Without the lecturer's words."""
    if not entry.keys() & {*VIEW, "room"}:
        return Cue("", "")
    lesson = lesson_of(entry)
    if "question" in entry:
        return question_cue(lesson, with_id(lesson.questions, entry["question"], "question"))
    settings = view_settings(lesson, entry)
    if settings.link().get("data") == OWN:
        raise InputError(
            "Your table does not travel with a lecture. Give the course a [data] table."
        )
    room = _room(entry["room"], lesson, settings) if "room" in entry else ""
    place = place_in(lesson, split_link(entry.get("link", ""))[1])
    if place and not room:
        return tour_cue(lesson, place.link_to(settings))
    return Cue(lesson.title, lesson.name, view=Shot(lesson.slug, settings.link()), room=room)


def _room(activity: str, lesson: Lesson, settings: BaseSettings) -> str:
    activity = activity.strip().lower()
    if activity not in ("draw", "darts"):
        raise InputError(f'room must be "draw" or "darts", not {quoted(activity)}.')
    if activity == "draw" and not (isinstance(settings, PlaneSettings) and settings.on_plane):
        raise InputError("The room can draw only on a view of the plane, such as frontiers.")
    if activity == "darts" and (lesson.slug, settings.link().get("part")) != DARTS:
        raise InputError(
            'The room throws darts in the lesson "{}", with part = "{}".'.format(*DARTS)
        )
    return activity


def _ask(entry: Mapping[str, Any], locate: Locate) -> Ask:
    prompt, options = entry["ask"].strip(), [option.strip() for option in entry["options"]]
    by_spelling = {option.casefold(): option for option in options}
    if not (prompt and all(options) and 2 <= len(set(options)) == len(options) <= MOST_OPTIONS):
        raise InputError(f"A question needs its words, and 2 to {MOST_OPTIONS} different options.")
    if sum(map(len, [prompt, *options])) > LONGEST_WORDS:
        raise InputError(f"With its options, the question has over {LONGEST_WORDS} characters.")
    given = entry.get("answer", "").strip()
    answer = given if given in options else by_spelling.get(given.casefold())
    if given and not answer:
        raise InputError(f"Its answer {quoted(given)} is none of: {', '.join(options)}.")
    return Ask(prompt, options, answer, slide_html(entry.get("because", "").strip(), locate))
