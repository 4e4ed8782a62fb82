"""What a lesson is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from mlviz.figures.scene import Chart, Scene, Table
from mlviz.settings import BaseSettings

# Every figure that a page states: plain numbers, text, lists and dicts, as JSON can hold them.
Numbers = dict[str, Any]
Values = Mapping[str, Any]


def folder_of(slug: str) -> Path:
    return Path(__file__).parents[1] / "lessons" / slug.replace("-", "_")


@dataclass(frozen=True)
class View:
    """One screen. All text is plain: nothing in it is read as Markdown or HTML."""

    setup: str
    # One scene, or charts side by side.
    picture: Scene | Sequence[Chart]
    finding: str
    notes: Sequence[str] = ()
    details: Sequence[Chart | Table] = ()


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


@dataclass(frozen=True)
class Question:
    """The student picks one of `options`; the experiment at `settings` then decides which."""

    prompt: str
    options: Sequence[str]
    settings: Values
    # The place of the right option.
    decide: Callable[[Numbers], int]


@dataclass(frozen=True)
class Lesson:
    slug: str
    name: str
    title: str
    settings: type[BaseSettings]
    # Settings -> a frozen result that has `.numbers`. It draws nothing.
    run: Callable[[Any], Any]
    # Settings and that result -> the screen. It computes nothing heavy.
    show: Callable[[Any, Any], View]
    controls: Controls
    presets: Sequence[Preset]
    claims: Sequence[Claim]
    questions: Sequence[Question]
    builds_on: Sequence[str] = ()
    # What else to set when the lesson is handed a table, such as the part that shows it.
    for_tables: Values = field(default_factory=dict)

    @property
    def why(self) -> str:
        """The folded explanation, in Markdown."""
        return (folder_of(self.slug) / "why.md").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Parts:
    """Hands each value of the `part` setting to a module with its own `run` and `show`."""

    modules: Mapping[str, ModuleType]

    def run(self, settings: Any) -> Any:
        return self.modules[settings.part].run(settings)

    def show(self, settings: Any, result: Any) -> View:
        return self.modules[settings.part].show(settings, result)


def percent(share: float) -> str:
    """Never rounds to 0% or 100% what is not exactly that."""
    rounds_to_an_end = 0 < share <= 0.005 or 0.995 <= share < 1
    return f"{min(max(share, 0.001), 0.999):.1%}" if rounds_to_an_end else f"{share:.0%}"
