"""Where in a lesson's tour, or at which of its challenges, a link leads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson
from mlviz.frame.step import Step
from mlviz.settings import BaseSettings, Choice, Number, quoted

PARAMETERS = ("tour", "said", "challenge")


@dataclass(frozen=True)
class Place:
    step: Step
    # The link's parameters that lead here.
    address: Mapping[str, str] = field(default_factory=dict)
    # What the page says beside the step's own words, as assets/guide.js takes it.
    card: Mapping[str, Any] = field(default_factory=dict)
    # The settings that get a control, if not all the free ones do.
    controls: Sequence[str] | None = None

    def link_to(self, settings: BaseSettings) -> dict[str, str]:
        """The way here, and what has been changed since."""
        start = type(settings)(**self.step.settings).link()
        undone = {n: s.text(s.default) for n, s in settings.declared().items() if n in start}
        changed = {n: v for n, v in (undone | settings.link()).items() if v != start.get(n)}
        return {**self.address, **changed}


def place_in(lesson: Lesson, link: Mapping[str, Any]) -> Place | None:
    if "tour" in link:
        return _in_tour(lesson, _whole(link, "tour", len(lesson.tour)), link)
    if "challenge" in link:
        return _at_challenge(lesson, link["challenge"])
    return None


def deciding(lesson: Lesson, id: str) -> Place | None:
    """At the experiment that answers one of the lesson's questions."""
    if (key := (lesson.slug, id)) not in _deciding:
        for question in (each for each in lesson.questions if each.id == id):
            _deciding[key] = Place(Step("", ask=question).revealed)
    return _deciding.get(key)


# A step is part of a cache key, by its identity.
_deciding: dict[tuple[str, str], Place] = {}


def _whole(link: Mapping[str, Any], name: str, most: int) -> int:
    kind = Number(1, most, 1, (), True)
    try:
        return int(kind.read(link[name]))
    except (ValueError, TypeError, OverflowError):
        raise InputError(f"{name} must be {kind.allowed}, not {quoted(link[name])}.") from None


def _in_tour(lesson: Lesson, number: int, link: Mapping[str, Any]) -> Place:
    step, address = lesson.tour[number - 1], {"tour": str(number)}
    card: dict[str, Any] = {"number": number, "of": len(lesson.tour)}
    if number == len(lesson.tour):
        card["challenge"] = lesson.challenges[0].id
    if step.ask and "said" in link:
        said = _whole(link, "said", len(step.ask.options))
        card["said"] = step.ask.options[said - 1]
        return Place(step.revealed, address | {"said": str(said)}, card)
    if step.ask:
        card |= {"ask": step.ask.prompt, "options": list(step.ask.options)}
    return Place(step, address, card)


def _at_challenge(lesson: Lesson, id: Any) -> Place:
    kind = Choice({challenge.id: "" for challenge in lesson.challenges})
    try:
        id = kind.read(id)
    except KeyError:
        raise InputError(f"challenge must be {kind.allowed}, not {quoted(id)}.") from None
    challenge = next(each for each in lesson.challenges if each.id == id)
    card = {"prompt": challenge.prompt, "hint": challenge.hint}
    return Place(challenge.step, {"challenge": id}, card)
