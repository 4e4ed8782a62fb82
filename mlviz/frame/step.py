"""A step: a few words, and a view or a question. Tours, challenges and homework are steps."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

from mlviz.caching import cached_property
from mlviz.figures.scene import Scene
from mlviz.frame.chart_look import looked_at
from mlviz.frame.facts import facts_of, filled
from mlviz.frame.hands import in_picture, only_changing
from mlviz.frame.lesson import Claim, Question, Values
from mlviz.frame.look import Look
from mlviz.frame.view import HasNumbers, Numbers, View
from mlviz.settings import BaseSettings

Test = Callable[[Numbers], bool]
# A sentence of a view's setup that asks for what a step may not allow.
INVITATION = re.compile(r"(?:^|(?<=[.?] ))(?:Add|Click|Drag|Pick|Press|Swap) [^.]*\. ?")
STRAYED = "This is no longer the view that the step is about."


@dataclass(frozen=True)
class Telling:
    """What a step says of one view. [Words in brackets] name what the picture highlights."""

    view: View
    words: str
    # What is still to do or, once the goal is `reached`, what came of it.
    task: str = ""
    reached: bool = False
    # The words are the view's own, since the step's would not be true of it.
    strayed: bool = False
    # The option that the experiment chose, if the step reveals one.
    answer: str | None = None

    @property
    def in_picture(self) -> set[str]:
        return in_picture(self.view.picture) if isinstance(self.view.picture, Scene) else set()


# Compared by identity, so that it can be part of a cache key.
@dataclass(frozen=True, eq=False)
class Step:
    """`text` is true whatever is done with the `free` settings, and may quote {settings}.

    `reads` and `done` may quote {numbers}, as `facts.filled` spells them. What the words assert
    beyond those is in `holds`: where it fails, the view's own finding takes their place.
    """

    text: str
    settings: Values = field(default_factory=dict)
    look: Look = field(default_factory=Look)
    _: KW_ONLY
    reads: str = ""
    holds: Test | None = None
    free: Sequence[str] = ()
    # Those of the free settings that never get a control: only the picture changes them.
    no_control: Sequence[str] = ()
    # What the student is asked to do, how the page knows that they have, and what it then says.
    do: str = ""
    goal: Test | None = None
    done: str = ""
    # A prediction, and what to look at in the view that decides it.
    ask: Question | None = None
    then: Look | None = None
    # Set on the step that follows a prediction.
    decides: Question | None = None
    # Whether the view keeps its own words, around the picture.
    with_finding: bool = False

    @cached_property
    def revealed(self) -> "Step":
        """What is shown once the student has made the prediction."""
        ask = self.ask
        assert ask
        look = self.then or self.look
        return Step("", ask.settings, look, reads=ask.because, holds=ask.claim.holds, decides=ask)

    @property
    def fixed(self) -> list[str]:
        return [name for name in self.settings if name not in self.free]

    def opening(self, settings: type[BaseSettings]) -> str:
        """Its words that need no experiment."""
        return unmarked(filled(self.text, settings(**self.settings).values()))

    def claims(self, name: str) -> Iterator[Claim]:
        if self.holds:
            yield Claim(f"What {name} says is true.", self.holds, self.settings)
        if goal := self.goal:
            undone = f"{name.capitalize()} starts undone."
            yield Claim(undone, lambda n: not (n["learned"] and goal(n)), self.settings)
        if self.ask:
            yield self.ask.claim

    def covers(self, settings: BaseSettings) -> bool:
        """Whether these are its settings, but for the free ones and the seed."""
        own = settings.values()
        start = {n: s.default for n, s in settings.declared().items()} | dict(self.settings)
        fixed = own.keys() - {*self.free, "seed"}
        return all(own[name] == settings.read(name, start[name]) for name in fixed)

    def is_reached(self, settings: BaseSettings, result: HasNumbers) -> bool:
        facts = facts_of(settings, result)
        return bool(self.goal and facts["learned"] and self.covers(settings) and self.goal(facts))

    def showing(self, view: View) -> View:
        if not isinstance(view.picture, Scene):
            return replace(view, picture=looked_at(self.look, view.picture))
        scene = only_changing(self.look.of(view.picture), self.free)
        is_hampered = in_picture(view.picture) - in_picture(scene) - {"seed"}
        setup = INVITATION.sub("", view.setup).strip() if is_hampered else view.setup
        return replace(view, picture=scene, setup=setup)

    def tell(self, settings: BaseSettings, result: HasNumbers, view: View) -> Telling:
        facts = facts_of(settings, result)
        lacks_numbers = not facts["learned"] and bool(self.reads or self.holds)
        if not self.covers(settings):
            return Telling(view, f"{STRAYED} {view.finding}", strayed=True)
        strayed = lacks_numbers or not (self.holds is None or self.holds(facts))
        reached = self.is_reached(settings, result)
        words = view.finding if strayed else f"{self.text} {self.reads}".strip()
        return Telling(
            self.showing(view),
            words if strayed else filled(words, facts),
            filled(self.done if reached else self.do, facts),
            reached,
            strayed,
            self.decides.answer(facts) if self.decides and not lacks_numbers else None,
        )


@dataclass(frozen=True)
class Challenge:
    """A goal that the student reaches by changing the `free` settings, on any seed."""

    # Courses name a challenge by this, so it never changes.
    id: str
    prompt: str
    settings: Values
    free: Sequence[str]
    goal: Test
    hint: str
    # What to take from it. It may quote {numbers}.
    done: str
    look: Look = field(default_factory=Look)
    no_control: Sequence[str] = ()

    @cached_property
    def step(self) -> Step:
        return Step(
            "",
            self.settings,
            self.look,
            free=self.free,
            no_control=self.no_control,
            goal=self.goal,
            done=self.done,
            with_finding=True,
        )


def unmarked(words: str) -> str:
    return words.replace("[", "").replace("]", "")
