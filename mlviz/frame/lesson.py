"""What a lesson is made of."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from mlviz.frame.plane_view import NothingToLearn, with_plane_tools
from mlviz.frame.view import HasNumbers, Numbers, View
from mlviz.settings import BaseSettings

if TYPE_CHECKING:
    from mlviz.frame.step import Challenge, Step

S = TypeVar("S", bound=BaseSettings)
R = TypeVar("R", bound=HasNumbers)
Values = Mapping[str, Any]
# An estimate. A step with something to do or to predict counts twice.
STEP_MINUTES, CHALLENGE_MINUTES = 0.4, 2
PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")


def folder_of(slug: str) -> Path:
    return Path(__file__).parents[1] / "lessons" / slug.replace("-", "_")


@dataclass(frozen=True)
class Controls:
    """Where a lesson's settings get widgets. `part` always comes first, and `seed` last."""

    sidebar: Sequence[str] = ()
    folded: Sequence[str] = ()
    # The few that stay in lecture mode.
    lecture: Sequence[str] = ()


@dataclass(frozen=True)
class Preset:
    label: str
    settings: Values


@dataclass(frozen=True)
class Claim:
    """Something that the prose asserts, and how to test it on the numbers at `settings`."""

    sentence: str
    holds: Callable[[Numbers], bool]
    settings: Values = field(default_factory=dict)
    # The passages of `why.md` whose numbers it holds, word for word.
    quotes: Sequence[str] = ()


@dataclass(frozen=True)
class Question:
    """The student picks one of `options`; the experiment at `settings` then decides which."""

    # Courses and hand-ins name a question by this, so it never changes.
    id: str
    prompt: str
    options: Sequence[str]
    settings: Values
    # The place of the right option.
    decide: Callable[[Numbers], int]
    # The option that the lesson means to teach.
    expected: str
    # Why that is the answer, in words that point at the picture. It may quote {numbers}.
    because: str

    def answer(self, numbers: Numbers) -> str:
        return self.options[self.decide(numbers)]

    @property
    def claim(self) -> Claim:
        sentence = f"The answer to the question {self.id} is “{self.expected}”."
        return Claim(sentence, lambda numbers: self.answer(numbers) == self.expected, self.settings)


@dataclass(frozen=True)
class Lesson(Generic[S, R]):
    slug: str
    name: str
    title: str
    settings: type[S]
    # It draws nothing, and its result is frozen.
    run: Callable[[S], R | NothingToLearn]
    # It computes nothing heavy.
    show: Callable[[S, R], View]
    controls: Controls
    presets: Sequence[Preset]
    claims: Sequence[Claim]
    questions: Sequence[Question]
    tour: Sequence["Step"]
    challenges: Sequence["Challenge"]
    builds_on: Sequence[str] = ()
    # What else to set when the lesson is handed a table, such as the part that shows it.
    for_tables: Values = field(default_factory=dict)
    # Whether a table's target may be a measurement.
    predicts_numbers: bool = False
    # What each {{name}} in `why.md` stands for: the code's own constants and closed forms.
    why_values: Mapping[str, int | str] = field(default_factory=dict)

    def view(self, settings: S, result: R | NothingToLearn) -> View:
        """What the lesson shows, with what the frame adds to it."""
        shown = result.show() if isinstance(result, NothingToLearn) else self.show(settings, result)
        return with_plane_tools(settings, shown)

    @property
    def all_claims(self) -> list[Claim]:
        """With what its questions expect, its tour says, and its challenges leave to be done."""
        steps = {f"step {number} of the tour": step for number, step in enumerate(self.tour, 1)}
        steps |= {f"the challenge {each.id}": each.step for each in self.challenges}
        told = [claim for name, step in steps.items() for claim in step.claims(name)]
        return [*self.claims, *(question.claim for question in self.questions), *told]

    @property
    def minutes(self) -> int:
        """For its tour, and a challenge."""
        hands_on = sum(bool(step.goal or step.ask) for step in self.tour)
        return math.ceil((len(self.tour) + hands_on) * STEP_MINUTES + CHALLENGE_MINUTES)

    @property
    def why(self) -> str:
        """The folded explanation, in Markdown."""
        text = (folder_of(self.slug) / "why.md").read_text(encoding="utf-8")
        values = {n: f"{v:,}" if isinstance(v, int) else v for n, v in self.why_values.items()}
        return PLACEHOLDER.sub(lambda found: values[found[1]], text)


class Part(Generic[S]):
    """A `run`, and the `show` for its kind of result."""

    def __init__(self, run: Callable[[S], R | NothingToLearn], show: Callable[[S, R], View]):
        self.run: Callable[[S], HasNumbers] = run
        self.show = cast(Callable[[S, HasNumbers], View], show)


@dataclass(frozen=True)
class Parts(Generic[S]):
    """Hands each value of the `part` setting to its own part."""

    parts: Mapping[str, Part[S]]

    def run(self, settings: S) -> HasNumbers:
        return self.parts[settings.value("part")].run(settings)

    def show(self, settings: S, result: HasNumbers) -> View:
        return self.parts[settings.value("part")].show(settings, result)
