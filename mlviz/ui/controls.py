"""What a page offers beside its picture, as data for assets/settings.js and assets/presets.js."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from mlviz.figures.control_json import control_json
from mlviz.frame.lesson import Lesson, Preset
from mlviz.frame.places import Place
from mlviz.frame.sources import OWN
from mlviz.settings import BaseSettings, Choice, Several, Text

START = Preset("Start", {})


@dataclass(frozen=True)
class Offer:
    """The settings that get controls, by name, and the presets."""

    main: Sequence[str] = ()
    folded: Sequence[str] = ()
    presets: Sequence[Preset] = ()
    # The controls share one row, so choices are menus.
    in_a_row: bool = False

    @classmethod
    def of(cls, lesson: Lesson, presets: Sequence[Preset]) -> Self:
        part = ["part"] if "part" in lesson.settings.declared() else []
        return cls([*part, *lesson.controls.sidebar], [*lesson.controls.folded, "seed"], presets)

    @classmethod
    def at(cls, place: Place, lesson: Lesson) -> Self:
        """Text that only the picture writes, such as a drawing, gets no control."""
        declared, usual = lesson.settings.declared(), cls.of(lesson, ())
        names = place.step.free if place.controls is None else place.controls
        names = [name for name in names if name not in place.step.no_control]
        offered = {*usual.main, *usual.folded}
        return cls([n for n in names if n in offered or not isinstance(declared[n].kind, Text)])

    @property
    def stops(self) -> list[Preset]:
        return [START, *self.presets]

    def json(self, settings: BaseSettings, has_table: bool) -> dict[str, Any]:
        declared = settings.declared()

        def those_that_matter(names: Sequence[str]) -> list[dict[str, Any]]:
            return [
                control_json(settings, name, options, menus=self.in_a_row)
                for name in names
                if declared[name].when(settings)
                and (options := _options(settings, name, has_table)) != {}
            ]

        return {
            "main": those_that_matter(self.main),
            "folded": those_that_matter(self.folded),
            "stops": [stop.label for stop in self.stops],
        }


def _options(settings: BaseSettings, name: str, has_table: bool) -> Mapping[str, str] | None:
    kind = settings.declared()[name].kind
    if isinstance(kind, Choice | Several):
        return {id: label for id, label in kind.options.items() if id != OWN or has_table}
    return kind.menu(settings) if isinstance(kind, Text) and kind.menu else None
