"""A homework's tasks, each student's seed, and what makes an answer right."""

import hashlib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from mlviz.errors import InputError
from mlviz.frame.facts import at_path
from mlviz.frame.lesson import Lesson
from mlviz.frame.step import Step
from mlviz.frame.view import Numbers
from mlviz.settings import SEEDS, quoted

LONGEST_ID = 100
# What differs by less was only rounded differently.
ROUNDING = 1e-9


def same_student(id: str) -> str:
    """What all the spellings of one id have in common."""
    # Pasted text may hold marks that nobody can see.
    seen = "".join(c for c in unicodedata.normalize("NFC", id) if unicodedata.category(c) != "Cf")
    return seen.strip().casefold()


@dataclass(frozen=True)
class Bound:
    number: str
    at_least: float = float("-inf")
    at_most: float = float("inf")

    def holds(self, numbers: Numbers) -> bool:
        try:
            value = number_at(numbers, self.number)
        except InputError:
            # Such as a test accuracy, once the test examples are erased.
            return False
        return self.at_least - ROUNDING <= value <= self.at_most + ROUNDING


def number_at(numbers: Numbers, path: str) -> float:
    try:
        value = at_path(numbers, path)
    except LookupError:
        value = None
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    near = [p for p in _paths(numbers) if p.split(".")[0] == path.split(".")[0]] or _paths(numbers)
    raise InputError(f"This view has no number {quoted(path)}. Use: {', '.join(near[:30])}.")


def _paths(value: Any, path: str = "") -> list[str]:
    if isinstance(value, dict | list | tuple):
        inside = value.items() if isinstance(value, dict) else list(enumerate(value))[:1]
        return [found for key, each in inside for found in _paths(each, f"{path}.{key}")]
    return [path[1:]] if isinstance(value, int | float) and not isinstance(value, bool) else []


@dataclass(frozen=True)
class Task:
    id: str
    prompt: str
    points: float
    # A written answer may have no view to go with it.
    lesson: Lesson | None = None
    step: Step = Step("")
    number: str = ""
    tolerance: float | None = None
    bounds: Sequence[Bound] = ()
    hint: str = ""

    @property
    def kind(self) -> Literal["number", "goal", "written"]:
        return "number" if self.number else "goal" if self.step.goal else "written"

    def values(self, seed: int, answer: Mapping[str, Any] = {}) -> dict[str, Any]:
        """The student's view, unchecked. Of their answer, only the free settings count."""
        free = {name: value for name, value in answer.items() if name in self.step.free}
        return {**self.step.settings, **free, "seed": seed}

    def step_for(self, seed: int) -> Step:
        """On the page a student may also step, hover and turn, which changes no number."""
        assert self.lesson
        looks = [name for name, s in self.lesson.settings.declared().items() if s.view_only]
        free = list(dict.fromkeys([*self.step.free, *looks]))
        return replace(self.step, settings={**self.step.settings, "seed": seed}, free=free)


@dataclass(frozen=True)
class Homework:
    id: str
    title: str
    tasks: Sequence[Task]
    text: str = ""

    def seed_of(self, student: str) -> int:
        """It never changes, or hand-ins from before would be marked on other numbers."""
        named = f"{self.id.lower()}\n{same_student(student)}".encode(errors="replace")
        return int.from_bytes(hashlib.sha256(named).digest()) % SEEDS
