"""How a lesson declares its settings.

Each is declared once. The widget, the link parameter, `--set`, validation and the cache key all
follow from that declaration.
"""

import dataclasses
import math
import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypedDict, TypeVar, Unpack

from mlviz.errors import InputError

if TYPE_CHECKING:
    from mlviz.data.dataset import Dataset

T = TypeVar("T")
SEEDS = 10_000
UNSET = "auto"
# Link parameters that belong to the frame, or to whoever passed the link on, and not to a lesson.
FOREIGN_PARAMETER = re.compile(r"mode|tour|said|challenge|embed|embed_options|utm_\w+|fbclid|gclid")
FLAG_WORDS = {"true": True, "1": True, "yes": True, "on": True}
FLAG_WORDS |= {"false": False, "0": False, "no": False, "off": False}


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    step: float
    stops: tuple[float, ...]
    whole: bool

    @property
    def allowed(self) -> str:
        noun = "a whole number" if self.whole else "a number"
        return f"{noun} from {self.text(self.low)} to {self.text(self.high)}"

    def read(self, value: Any) -> float:
        number = float(value)
        if not self.low <= number <= self.high or (self.whole and not number.is_integer()):
            raise ValueError
        return int(number) if self.whole else number

    def text(self, value: float) -> str:
        return str(int(value)) if float(value).is_integer() else repr(float(value))

    def positions(self) -> list[float]:
        """The values at which a slider stops."""
        count = math.floor((self.high - self.low) / self.step + 1e-9) + 1
        even = (round(self.low + i * self.step, 10) for i in range(count))
        return [self.read(value) for value in self.stops or even]


@dataclass(frozen=True)
class Choice:
    options: Mapping[str, str]

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"

    def read(self, value: Any) -> str:
        chosen = str(value).strip()
        if chosen in self.options:
            return chosen
        return {id.lower(): id for id in self.options}[chosen.lower()]

    def text(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Several:
    options: Mapping[str, str]
    least: int
    most: int

    @property
    def allowed(self) -> str:
        return f"{self.least} to {self.most} of {', '.join(self.options)}, joined by commas"

    def read(self, value: Any) -> tuple[str, ...]:
        parts = [part for part in value.split(",") if part] if isinstance(value, str) else value
        chosen = tuple(dict.fromkeys(Choice(self.options).read(part) for part in parts))
        if not self.least <= len(chosen) <= self.most:
            raise ValueError
        return chosen

    def text(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True)
class Flag:
    allowed = "true or false"

    def read(self, value: Any) -> bool:
        return FLAG_WORDS[str(value).strip().lower()]

    def text(self, value: bool) -> str:
        return str(value).lower()


@dataclass(frozen=True)
class Text:
    """Text with a form of its own. `check` raises ValueError; `menu` lists what to offer now."""

    allowed: str
    check: Callable[[str], object]
    menu: Callable[[Any], Mapping[str, str]] | None

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError
        if value:
            self.check(value)
        return value

    def text(self, value: str) -> str:
        return value


Kind = Number | Choice | Several | Flag | Text


@dataclass(frozen=True)
class Setting:
    kind: Kind
    default: Any
    label: str
    help: str = ""
    # Whether its control is on screen, given the other settings.
    when: Callable[[Any], bool] = lambda settings: True
    # It changes what is shown of a result but not the result, so `run` never sees it change.
    view_only: bool = False
    # Settings that lose their meaning, and go back to their defaults, when this one changes.
    resets: tuple[str, ...] = ()
    # If given, a change to any setting but these puts this one back to its default.
    outlasts: tuple[str, ...] | None = None
    # If given, its default is None, and until it is set this gives its value from the others.
    follows: Callable[[Any], Any] | None = None

    def text(self, value: Any) -> str:
        return UNSET if value is None else self.kind.text(value)


class Extras(TypedDict, total=False):
    help: str
    when: Callable[[Any], bool]
    view_only: bool
    resets: tuple[str, ...]
    outlasts: tuple[str, ...]
    follows: Callable[[Any], Any]


def _declare(kind: Kind, default: Any, label: str, extras: Extras) -> Any:
    default = None if "follows" in extras else default
    return field(default=default, metadata={"setting": Setting(kind, default, label, **extras)})


def whole(
    default: int, low: int, high: int, label: str, stops: Sequence[int] = (), **more: Unpack[Extras]
) -> int:
    """A whole number. A slider offers only `stops`, if given; a link may hold any in range."""
    return _declare(Number(low, high, 1, tuple(stops), True), default, label, more)


def number(
    default: float,
    low: float,
    high: float,
    label: str,
    step: float = 0.01,
    stops: Sequence[float] = (),
    **more: Unpack[Extras],
) -> float:
    return _declare(Number(low, high, step, tuple(stops), False), default, label, more)


def choice(default: str, options: Mapping[str, str], label: str, **more: Unpack[Extras]) -> str:
    """One of `options`, which maps the ids that links hold to the words on screen."""
    return _declare(Choice(options), default, label, more)


def several(
    default: tuple[str, ...],
    options: Mapping[str, str],
    label: str,
    least: int = 1,
    most: int = 6,
    **more: Unpack[Extras],
) -> tuple[str, ...]:
    return _declare(Several(options, least, most), default, label, more)


def flag(default: bool, label: str, **more: Unpack[Extras]) -> bool:
    return _declare(Flag(), default, label, more)


def text(
    label: str,
    allowed: str,
    check: Callable[[str], object] = len,
    menu: Callable[[Any], Mapping[str, str]] | None = None,
    **more: Unpack[Extras],
) -> str:
    """Text, empty by default."""
    return _declare(Text(allowed, check, menu), "", label, more)


def matching(pattern: str) -> Callable[[str], None]:
    """For the `check` of text that must be of this form as a whole."""

    def check(value: str) -> None:
        if not re.fullmatch(pattern, value):
            raise ValueError

    return check


def fixed(value: T) -> T:
    """Takes an inherited setting away: it keeps this value, and no link can change it."""
    return field(default=value, repr=False)


def during(*parts: str) -> Callable[[Any], bool]:
    """For the `when` of a setting that matters in these parts only."""
    return lambda settings: settings.part in parts


def without_foreign(link: Mapping[str, T]) -> dict[str, T]:
    return {name: value for name, value in link.items() if not FOREIGN_PARAMETER.fullmatch(name)}


def _is_unset(value: Any, options: Container[str]) -> bool:
    """A course may have a data set by the name that otherwise means this."""
    return value is None or (str(value).strip().lower() == UNSET and value not in options)


def quoted(value: Any) -> str:
    shown = str(value)
    return f'"{shown[:40]}…"' if len(shown) > 40 else f'"{shown}"'


@dataclass(frozen=True, kw_only=True)
class BaseSettings:
    """A lesson's settings. Values may be given as text; an instance is always valid."""

    seed: int = whole(0, 0, SEEDS - 1, "Seed", help="Another seed draws another random sample.")
    # The visitor's own table. It is no setting: it never enters a link or a shared cache.
    table: "Dataset | None" = field(default=None, repr=False)
    # The hand is still moving, so a lesson may draw more coarsely.
    draft: bool = field(default=False, repr=False)

    # Whether the lesson heeds `draft`. If not, letting go of a slider computes nothing again.
    drafts: ClassVar[bool] = False

    def __post_init__(self) -> None:
        values = vars(self)
        for name, default, as_read in _defaults(type(self)):  # type: ignore[arg-type]
            values[name] = as_read if values[name] is default else self.read(name, values[name])
        self.check()

    def check(self) -> None:
        """Raises InputError if the settings make no sense together, or ask for too much work."""

    @classmethod
    def declared(cls) -> Mapping[str, Setting]:
        return _declared(cls)  # type: ignore[arg-type]

    @classmethod
    def read(cls, name: str, value: Any) -> Any:
        declared = cls.declared()
        if name not in declared:
            raise InputError(f"There is no setting {quoted(name)}. Use: {', '.join(declared)}.")
        kind = declared[name].kind
        if declared[name].follows and _is_unset(value, getattr(kind, "options", ())):
            return None
        try:
            return kind.read(value)
        except InputError:
            raise
        except (ValueError, TypeError, KeyError, OverflowError):
            refusal = f"{name} must be {kind.allowed}, not {quoted(value)}."
            advice = getattr(getattr(kind, "options", None), "advice", None)
            raise InputError(f"{refusal} {advice(value)}".strip() if advice else refusal) from None

    @classmethod
    def outdated_by(cls, name: str) -> tuple[str, ...]:
        declared = cls.declared()
        ended = (
            n for n, s in declared.items() if s.outlasts is not None and name not in s.outlasts
        )
        return *declared[name].resets, *ended

    def having(self, values: Mapping[str, Any]) -> Self:
        """These settings with some values replaced."""
        read = {name: self.read(name, value) for name, value in values.items()}
        if all(value == getattr(self, name) for name, value in read.items()):
            return self
        return dataclasses.replace(self, **read)

    def after(self, changes: Mapping[str, Any]) -> Self:
        """These settings after a user's change, which also resets whatever it outdates."""
        outdated = {other for name in self.changed(changes) for other in self.outdated_by(name)}
        defaults = {name: self.declared()[name].default for name in outdated}
        return self.having({**defaults, **changes})

    def changed(self, changes: Mapping[str, Any]) -> set[str]:
        return {n for n, value in changes.items() if self.read(n, value) != getattr(self, n)}

    def salvage(self, values: Mapping[str, Any]) -> tuple[Self, list[str]]:
        """As many of the values as can be used, and why each of the others cannot."""
        try:
            return self.having(values), []
        except InputError:
            pass
        settings = self
        order = {name: place for place, name in enumerate(self.declared())}
        refused = dict.fromkeys(sorted(values, key=lambda name: order.get(name, -1)), "")
        # A value refused at first may fit once a later one is in.
        for name in [*refused, *refused]:
            try:
                settings = settings.having({name: values[name]})
                refused.pop(name, None)
            except InputError as error:
                refused[name] = str(error)
        return settings, list(dict.fromkeys(refused.values()))

    def value(self, name: str) -> Any:
        """Also of a setting that is not set, and follows others."""
        if (value := getattr(self, name)) is None and (follows := self.declared()[name].follows):
            return follows(self)
        return value

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.declared()}

    def link(self) -> dict[str, str]:
        """The settings that differ from their defaults, as text."""
        return {
            name: setting.kind.text(value)
            for name, setting in self.declared().items()
            if (value := getattr(self, name)) != setting.default
        }

    def for_run(self) -> Self:
        """Without the view-only settings: what a result depends on, and so its cache key."""
        return self.having({n: s.default for n, s in self.declared().items() if s.view_only})


@cache
def _declared(cls: type[BaseSettings]) -> dict[str, Setting]:
    found = {f.name: f.metadata["setting"] for f in dataclasses.fields(cls) if f.metadata}
    return dict(sorted(found.items(), key=lambda item: (item[0] != "part", item[0] == "seed")))


@cache
def _defaults(cls: Any) -> list[tuple[str, Any, Any]]:
    """Most settings of most views are at their defaults, which need be read only once."""
    return [(name, s.default, cls.read(name, s.default)) for name, s in cls.declared().items()]
