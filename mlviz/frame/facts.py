"""What a step's words may quote and judge, and how they quote it."""

from string import Formatter
from typing import Any

import numpy as np

from mlviz.frame.plane_settings import PlaneSettings
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import HasNumbers, Numbers
from mlviz.settings import BaseSettings
from mlviz.wording import counted, percent, scientific


def facts_of(settings: BaseSettings, result: HasNumbers) -> Numbers:
    """The numbers, over the settings' values.

    `learned` is false if there was nothing to learn, and `per_class` counts a plane's examples.
    """
    facts = settings.values() | {"learned": not isinstance(result, NothingToLearn)}
    if isinstance(settings, PlaneSettings) and settings.on_plane:
        plane = settings.plane
        facts["per_class"] = np.bincount(plane.classes, minlength=len(plane.class_names)).tolist()
    return facts | result.numbers


class _Wording(Formatter):
    def get_field(self, path: str, args: Any, facts: Any) -> tuple[Any, str]:
        return at_path(facts, path), path

    def format_field(self, value: Any, form: str) -> str:
        if form in ("%", ".1%"):
            return percent(value, digits=int(form == ".1%"))
        if form.startswith("#"):
            return counted(value, *form[1:].split("/"))
        if form == "log10":
            return scientific(value)
        if isinstance(value, str):
            return value
        return format(value, form or ("," if isinstance(value, int) else "g")).replace("-", "−")


def filled(template: str, facts: Numbers) -> str:
    """Words with their numbers. A path leads into the facts, and a form may follow it.

    >>> filled("{right.knn:%} of {n:#example}", {"right": {"knn": 0.5}, "n": 1000})
    '50% of 1,000 examples'
    """
    return _Wording().vformat(template, (), facts)


def at_path(value: Any, path: str) -> Any:
    """Keys and places in lists, joined by dots. Raises LookupError if there is nothing there."""
    if isinstance(value, dict) and path in value:
        return value[path]
    if isinstance(value, dict):
        # A key may hold dots of its own, as "C4.5" does.
        for key in map(str, value):
            if path.startswith(f"{key}."):
                return at_path(value[key], path[len(key) + 1 :])
    place, _, rest = path.partition(".")
    if isinstance(value, list | tuple) and place.removeprefix("-").isdecimal():
        return at_path(value[int(place)], rest) if rest else value[int(place)]
    raise LookupError(path)
