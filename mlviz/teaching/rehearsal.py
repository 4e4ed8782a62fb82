"""Runs a homework's views before the class does."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mlviz.errors import InputError
from mlviz.outcome import Outcome, run_settings
from mlviz.settings import Choice, Flag, Kind, Number
from mlviz.teaching.homework import Task, number_at

SEEDS = range(3)


def rehearse(task: Task) -> str:
    """Raises InputError at a fault, and returns any warning."""
    if not task.lesson:
        return ""
    starts = [run_settings(task.lesson, task.settings(seed)) for seed in SEEDS]
    for bound in task.bounds:
        _find(bound.number, task, starts[0])
    if task.number and len({number_at(start.numbers, task.number) for start in starts}) == 1:
        return f"Its number is the same on {len(SEEDS)} seeds, so it could be copied."
    if any(task.step.is_reached(start.settings, start.result) for start in starts):
        return "Its goal can be met before the student does anything."
    return ""


def _find(path: str, task: Task, start: Outcome) -> None:
    """A number may appear only once a free setting has changed, as a sealed set's score does."""
    try:
        number_at(start.numbers, path)
    except InputError:
        for outcome in _changed(task, start):
            with suppress(InputError):
                number_at(outcome.numbers, path)
                return
        raise


def _changed(task: Task, start: Outcome) -> Iterator[Outcome]:
    declared = start.settings.declared()
    for name in task.step.free:
        for value in _some_values(declared[name].kind):
            with suppress(InputError):
                yield run_settings(start.lesson, task.settings(SEEDS[0], {name: value}))


def _some_values(kind: Kind) -> list[Any]:
    if isinstance(kind, Number):
        return kind.positions()[:2]
    if isinstance(kind, Choice):
        return list(kind.options)
    # Two examples of each of two classes, for a drawing.
    return [False, True] if isinstance(kind, Flag) else ["YzWZgYzHMwzMoAB6ZQzB"]
