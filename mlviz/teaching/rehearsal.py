"""Runs a homework's and a lecture's views before the class does."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mlviz.catalog import find
from mlviz.errors import InputError
from mlviz.figures.scene import Scene
from mlviz.frame.places import PARAMETERS
from mlviz.outcome import Outcome, run_lesson
from mlviz.settings import Choice, Flag, Kind, Number
from mlviz.teaching.homework import Task, number_at
from mlviz.teaching.lecture import Cue

SEEDS = range(3)
FORMULA = re.compile(r"\$[^$\s]([^$]*[^$\s])?\$(?!\d)")
SHARE = re.compile("accuracy|agreement|share|fraction")


def rehearse(task: Task) -> Iterator[str]:
    """Yields warnings, and raises InputError at a fault."""
    if not task.lesson:
        return
    starts = [run_lesson(task.lesson, task.values(seed)) for seed in SEEDS]
    for bound in task.bounds:
        value = _find(bound.number, task, starts[0])
        if bound.at_least > 1 >= value and SHARE.search(bound.number):
            raise InputError(f"{bound.number} is a fraction: for 80%, write 0.8.")
    if task.number:
        yield from _of_number(task, [number_at(start.numbers, task.number) for start in starts])
    if any(task.step.is_reached(start.settings, start.result) for start in starts):
        yield "Its goal can be met before the student does anything."


def rehearse_cue(cue: Cue) -> Iterator[str]:
    """Yields warnings. A tour's steps and a lesson's questions have their own tests."""
    if any(
        map(FORMULA.search, [cue.title, *([cue.ask.prompt, *cue.ask.options] if cue.ask else ())])
    ):
        yield "A title, a question and its options are plain text. Put the formula in its text."
    if cue.view and not cue.view.link.keys() & set(PARAMETERS):
        picture = run_lesson(find(cue.view.lesson), cue.view.link).view.picture
        if cue.room == "draw" and not (isinstance(picture, Scene) and picture.editor):
            raise InputError("The room cannot draw on this view, which has no examples to edit.")


def _of_number(task: Task, values: list[float]) -> Iterator[str]:
    if len(set(values)) == 1:
        yield f"Its number is the same on {len(SEEDS)} seeds, so it could be copied."
    if task.tolerance == 0 and any(value != round(value, 2) for value in values):
        yield "The page rounds its number, which a tolerance of 0 does not allow for."
    if task.step.free:
        yield "Its number is marked on the view as it opens, whatever is done with what is free."


def _find(path: str, task: Task, start: Outcome) -> float:
    """A number may appear only once a free setting has changed, as a sealed set's score does."""
    try:
        return number_at(start.numbers, path)
    except InputError:
        for outcome in _changed(task, start):
            with suppress(InputError):
                return number_at(outcome.numbers, path)
        raise


def _changed(task: Task, start: Outcome) -> Iterator[Outcome]:
    declared = start.settings.declared()
    for name in task.step.free:
        for value in _some_values(declared[name].kind):
            with suppress(InputError):
                yield run_lesson(start.lesson, task.values(SEEDS[0], {name: value}))


def _some_values(kind: Kind) -> list[Any]:
    if isinstance(kind, Number):
        return kind.positions()[:2]
    if isinstance(kind, Choice):
        return list(kind.options)
    # Two examples of each of two classes, for a drawing.
    return [False, True] if isinstance(kind, Flag) else ["YzWZgYzHMwzMoAB6ZQzB"]
