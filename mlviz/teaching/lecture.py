"""A lecture: the steps that one clicker goes through, as assets/player.js takes them."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from mlviz.catalog import find
from mlviz.frame.lesson import Lesson, Preset, Question
from mlviz.frame.places import deciding, place_in
from mlviz.frame.step import Step
from mlviz.settings import BaseSettings, without_foreign


@dataclass(frozen=True)
class Shot:
    """A view to open: by its link, or as the experiment that decides one of the questions."""

    lesson: str
    link: Mapping[str, str] = field(default_factory=dict)
    question: str | None = None
    # Its place among the lesson's presets, from 1. A preset stays on the lecturer's own table.
    stop: int | None = None

    def opened(self) -> tuple[Lesson, BaseSettings, Step | None]:
        lesson = find(self.lesson)
        place = deciding(lesson, self.question or "") or place_in(lesson, self.link)
        step = place.step if place else None
        values = {**(step.settings if step else {}), **without_foreign(self.link)}
        return lesson, lesson.settings().having(values), step


@dataclass(frozen=True)
class Ask:
    prompt: str
    options: Sequence[str]
    # The lecturer says what is right, and why in HTML, or else an experiment `decides`.
    answer: str | None = None
    because: str = ""
    decides: Shot | None = None


@dataclass(frozen=True)
class Cue:
    """One step. With no view and no question, it is a slide."""

    title: str
    # What the overview and the bar call it.
    label: str
    # HTML.
    text: str = ""
    view: Shot | None = None
    ask: Ask | None = None
    # What the phones do here, if a room is open: "draw" or "darts".
    room: str = ""
    # The place of the table in the course file that it comes from, from 1.
    entry: int = 0

    @property
    def shots(self) -> list[Shot]:
        return list(filter(None, [self.view, self.ask.decides if self.ask else None]))


@dataclass(frozen=True)
class Lecture:
    id: str
    title: str
    steps: Sequence[Cue]

    def json(self) -> dict[str, Any]:
        """A step's `name` outlasts new words and new neighbors, so a tab keeps its work by that."""
        lecture, seen = asdict(self), Counter[str]()
        for step in lecture["steps"]:
            asked = step["ask"] and [step["ask"][key] for key in ("prompt", "options")]
            content = [step["view"], asked] if step["view"] or asked else step["label"]
            digest = hashlib.sha256(repr(content).encode()).hexdigest()[:10]
            seen[digest] += 1
            step["name"] = f"{digest}-{seen[digest]}"
        return lecture


def tour_cue(lesson: Lesson, link: Mapping[str, str]) -> Cue:
    """At a tour's step or a challenge. A prediction is asked, unless the link has made it."""
    place = place_in(lesson, link)
    assert place
    where = f"step {link['tour']} of the tour" if "tour" in link else "challenge"
    cue = Cue(lesson.title, f"{lesson.name}: {where}", view=Shot(lesson.slug, link))
    if not (ask := place.step.ask):
        return cue
    decides = Shot(lesson.slug, {"tour": link["tour"], "said": "1"})
    return replace(cue, ask=Ask(ask.prompt, ask.options, decides=decides))


def question_cue(lesson: Lesson, question: Question) -> Cue:
    ask = Ask(question.prompt, question.options, decides=Shot(lesson.slug, question=question.id))
    return Cue(lesson.title, f"{lesson.name}: a question", ask=ask)


def through(lessons: Sequence[tuple[Lesson, Sequence[Preset]]]) -> Lecture:
    """Plain lecture mode: each lesson's opening view, its presets, and its questions."""

    def cues(lesson: Lesson, presets: Sequence[Preset]) -> Iterator[Cue]:
        yield Cue(lesson.title, lesson.name, view=Shot(lesson.slug, stop=0))
        for stop, preset in enumerate(presets, 1):
            link = {
                name: lesson.settings.declared()[name].text(lesson.settings.read(name, value))
                for name, value in preset.settings.items()
            }
            yield Cue(lesson.title, preset.label, view=Shot(lesson.slug, link, stop=stop))
        yield from (question_cue(lesson, question) for question in lesson.questions)

    return Lecture("", "Lecture mode", [cue for each in lessons for cue in cues(*each)])
