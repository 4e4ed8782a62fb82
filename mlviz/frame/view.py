"""What running a lesson gives, and the screen that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from mlviz.figures.scene import Button, Chart, Scene, Table
from mlviz.settings import SEEDS, BaseSettings

# Every figure that a page states: plain numbers, text, lists and dicts, as JSON can hold them.
Numbers = dict[str, Any]
T = TypeVar("T")


class HasNumbers(Protocol):
    @property
    def numbers(self) -> Numbers: ...


@dataclass(frozen=True)
class Result(Generic[T]):
    """The one thing that `show` draws, and the numbers. A `run` with more names its own fields."""

    value: T
    numbers: Numbers


@dataclass(frozen=True)
class Onward:
    """A link to another lesson, such as "errors?data=heart". Only a lesson's page shows it."""

    label: str
    address: str


@dataclass(frozen=True)
class View:
    """One screen. All text is plain: nothing in it is read as Markdown or HTML."""

    setup: str
    # One scene, or charts side by side.
    picture: Scene | Sequence[Chart]
    finding: str
    notes: Sequence[str] = ()
    details: Sequence[Chart | Table] = ()
    # False on a view of the plane that another sample would not help, such as a refusal.
    offers_sample: bool = True
    onward: Sequence[Onward] = ()


def new_sample(settings: BaseSettings, label: str = "New sample", **also: Any) -> Button:
    """Moves on to the next seed, and `also` sets these."""
    return Button(label, {"seed": (settings.seed + 1) % SEEDS, **also})
