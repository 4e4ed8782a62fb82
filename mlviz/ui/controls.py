"""What a page offers beside its picture, as data for assets/settings.js and assets/presets.js."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from mlviz.frame.lesson import Preset
from mlviz.frame.sources import OWN, on_own_table
from mlviz.settings import BaseSettings, Choice, Flag, Number, Several, Text

RADIO_OPTIONS = 4
SLIDER_POSITIONS = 1000
START = Preset("Start", {})

_positions = cache(Number.positions)


@dataclass(frozen=True)
class Offer:
    """The settings that get controls, by name, and the presets."""

    main: Sequence[str] = ()
    folded: Sequence[str] = ()
    presets: Sequence[Preset] = ()
    lecturing: bool = False

    @property
    def stops(self) -> list[Preset]:
        return [START, *self.presets]

    def json(self, settings: BaseSettings, has_table: bool) -> dict[str, Any]:
        def those_that_matter(names: Sequence[str]) -> list[dict[str, Any]]:
            return [
                self._control(settings, name, options)
                for name in names
                if settings.declared()[name].when(settings)
                and (options := _options(settings, name, has_table)) != {}
            ]

        return {
            "main": those_that_matter(self.main),
            "folded": those_that_matter(self.folded),
            "stops": [stop.label for stop in self.stops],
            "lecturing": self.lecturing,
        }

    def _control(
        self, settings: BaseSettings, name: str, options: Mapping[str, str] | None
    ) -> dict[str, Any]:
        setting, value = settings.declared()[name], getattr(settings, name)
        kind = setting.kind
        shared = {"setting": name, "label": setting.label, "help": setting.help, "value": value}
        if isinstance(kind, Flag):
            return shared | {"kind": "flag"}
        if isinstance(kind, Number) and not kind.stops and kind.high - kind.low > SLIDER_POSITIONS:
            return shared | {"kind": "number", "min": kind.low, "max": kind.high, "step": kind.step}
        if isinstance(kind, Number):
            return shared | {"kind": "slider", "values": sorted({*_positions(kind), value})}
        if options is None:
            return shared | {"kind": "text"}
        if isinstance(kind, Several):
            limits = {"least": kind.least, "most": kind.most}
            return shared | limits | {"kind": "several", "options": list(options.items())}
        labels = options if value in options else {value: _label(kind, value), **options}
        few = name == "part" or (isinstance(kind, Choice) and len(labels) <= RADIO_OPTIONS)
        look = "radio" if few and not self.lecturing else "menu"
        return shared | {"kind": look, "options": list(labels.items())}

    def stop_of(self, settings: BaseSettings, last: int) -> int:
        """The stop that shows these settings, or else the last one that was shown."""
        start, link = type(settings)(table=settings.table), settings.link()
        showing = (
            place
            for place in [last, *range(len(self.stops))]
            if start.salvage(on_own_table(settings, self.stops[place].settings))[0].link() == link
        )
        return next(showing, last)


def _label(kind: Any, value: str) -> str:
    return kind.options[value] if isinstance(kind, Choice) else value


def _options(settings: BaseSettings, name: str, has_table: bool) -> Mapping[str, str] | None:
    kind = settings.declared()[name].kind
    if isinstance(kind, Choice | Several):
        return {id: label for id, label in kind.options.items() if id != OWN or has_table}
    return kind.menu(settings) if isinstance(kind, Text) and kind.menu else None
