"""A setting's control as the JSON that assets/settings.js draws, in a sidebar or in a panel."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from mlviz.settings import BaseSettings, Choice, Flag, Number, Setting, Several

RADIO_OPTIONS = 4
SLIDER_POSITIONS = 1000

_positions = cache(Number.positions)


def _shared(name: str, setting: Setting, value: Any) -> dict[str, Any]:
    return {"setting": name, "label": setting.label, "help": setting.help, "value": value}


def slider_json(settings: BaseSettings, name: str) -> dict[str, Any]:
    """With the setting's own stops alone, which never shift."""
    setting = settings.declared()[name]
    assert isinstance(setting.kind, Number)
    return _shared(name, setting, settings.value(name)) | {"values": _positions(setting.kind)}


def control_json(
    settings: BaseSettings, name: str, options: Mapping[str, str] | None = None, menus: bool = True
) -> dict[str, Any]:
    """`options` stand in for the setting's own. Without `menus`, a few are radio buttons."""
    setting, value = settings.declared()[name], settings.value(name)
    kind = setting.kind
    shared = _shared(name, setting, value)
    if isinstance(kind, Flag):
        return shared | {"kind": "flag"}
    if isinstance(kind, Number) and not kind.stops and kind.high - kind.low > SLIDER_POSITIONS:
        return shared | {"kind": "number", "min": kind.low, "max": kind.high, "step": kind.step}
    if isinstance(kind, Number):
        return shared | {"kind": "slider", "values": sorted({*_positions(kind), value})}
    names = kind.options if isinstance(kind, Choice | Several) else {}
    if options is None and not isinstance(kind, Choice | Several):
        return shared | {"kind": "text"}
    labels = dict((names if options is None else options).items())
    chosen = value if isinstance(kind, Several) else [value]
    listed = [*((id, names.get(id, id)) for id in chosen if id not in labels), *labels.items()]
    if isinstance(kind, Several):
        return shared | {
            "kind": "several",
            "least": kind.least,
            "most": kind.most,
            "options": listed,
        }
    few = name == "part" or (isinstance(kind, Choice) and len(listed) <= RADIO_OPTIONS)
    return shared | {"kind": "radio" if few and not menus else "menu", "options": listed}
