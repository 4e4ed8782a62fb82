"""Reads a course file's [[homework]] tables."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from mlviz.catalog import LESSONS, find
from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson
from mlviz.frame.sources import OWN
from mlviz.frame.step import Step
from mlviz.frame.view import Numbers
from mlviz.settings import quoted
from mlviz.teaching.fields import (
    Faults,
    check_fields,
    check_id,
    check_together,
    lesson_of,
    named,
    view_settings,
)
from mlviz.teaching.homework import Bound, Homework, Task

MOST_TASKS = 50
# The key and the marks have a column for each task, beside these.
COLUMNS = ("student", "seed", "total", "note")
TASK_KEYS: dict[str, type] = {
    **{"prompt": str, "points": float, "hint": str, "lesson": str, "link": str, "settings": dict},
    **{"number": str, "tolerance": float, "free": tuple, "goal": list, "challenge": str},
}
NEEDS = {"tolerance": "number", "goal": "free"}
CLASHES = {
    "challenge": ("number", "goal", "free", "settings", "link"),
    "number": ("goal",),
}


def read_homework(entry: Any, where: str, taken: Sequence[str], faults: Faults) -> Homework:
    check_fields(entry, where, {"id": str, "title": str, "task": list}, text=str)
    with faults.noting(where):
        check_id(entry["id"], taken)
    if len(entry["task"]) > MOST_TASKS:
        raise InputError(f"{where} has over {MOST_TASKS} tasks. Split it in two.")
    tasks: list[Task] = []
    for number, task in enumerate(entry["task"], 1):
        here = f"{where}, task {named(task, number)}"
        with faults.noting():
            check_fields(task, here, {"id": str}, **TASK_KEYS)
            with faults.noting(here):
                check_id(task["id"], [*COLUMNS, *(each.id for each in tasks)])
                tasks.append(_task(task))
    return Homework(entry["id"], entry["title"], tasks, entry.get("text", "").strip())


def _task(entry: Mapping[str, Any]) -> Task:
    _check_keys(entry)
    id, prompt, hint = entry["id"], entry.get("prompt", "").strip(), entry.get("hint", "")
    points = entry.get("points", int(any(key in entry for key in ("number", "goal", "challenge"))))
    if "challenge" in entry:
        lessons = [find(entry["lesson"])] if "lesson" in entry else list(LESSONS.values())
        found = {c.id: (lesson, c) for lesson in lessons for c in lesson.challenges}
        if entry["challenge"] not in found:
            ids = ", ".join(found)
            raise InputError(f"There is no challenge {quoted(entry['challenge'])}. Use: {ids}.")
        lesson, own = found[entry["challenge"]]
        return Task(id, prompt or own.prompt, points, lesson, own.step, hint=hint or own.hint)
    if not prompt:
        raise InputError("It needs a prompt, or a challenge.")
    if not entry.keys() & {"lesson", "link", "settings", "number", "goal", "free"}:
        return Task(id, prompt, points, hint=hint)
    lesson, bounds = lesson_of(entry), [_bound(bound) for bound in entry.get("goal", [])]
    step = Step(
        "",
        _start(lesson, entry),
        free=entry.get("free", []),
        goal=partial(_within, bounds) if bounds else None,
        with_finding=True,
    )
    number, tolerance = entry.get("number", ""), entry.get("tolerance")
    return Task(id, prompt, points, lesson, step, number, tolerance, bounds, hint)


def _check_keys(entry: Mapping[str, Any]) -> None:
    for key in entry:
        if key in ("number", "goal", "challenge") and not entry[key]:
            raise InputError(f"Its {key} is empty.")
        if key in ("points", "tolerance") and entry[key] < 0:
            raise InputError(f"{key} must be 0 or more.")
    check_together(entry, NEEDS, CLASHES)


def _start(lesson: Lesson, entry: Mapping[str, Any]) -> dict[str, str]:
    free, declared = entry.get("free", []), lesson.settings.declared()
    if "seed" in [*free, *entry.get("settings", {})]:
        raise InputError("Each student has their own seed, so leave seed out.")
    for name in free:
        if name not in declared:
            raise InputError(f"free has no setting {quoted(name)}. Use: {', '.join(declared)}.")
    link = view_settings(lesson, entry).link()
    if link.get("data") == OWN:
        raise InputError("A student's table is not handed in. Give the course a [data] table.")
    # A copied link may well hold a seed.
    return {name: value for name, value in link.items() if name != "seed"}


def _bound(entry: Any) -> Bound:
    check_fields(entry, "Its goal", {"number": str}, at_least=float, at_most=float)
    bound = Bound(**entry)
    if len(entry) == 1 or bound.at_least > bound.at_most:
        raise InputError("Its goal needs at_least, at_most or both, the smaller first.")
    return bound


def _within(bounds: Sequence[Bound], numbers: Numbers) -> bool:
    return all(bound.holds(numbers) for bound in bounds)
