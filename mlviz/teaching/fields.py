"""Checks the tables of a course file, and collects what is wrong with them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson
from mlviz.links import read_link
from mlviz.settings import BaseSettings, quoted

KINDS = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    list: "a list of tables",
    tuple: "a list of names in quotes",
    dict: "a table",
}
ID = re.compile(r"[A-Za-z0-9][\w.-]{0,59}", re.ASCII)


class Faults(list[str]):
    @contextmanager
    def noting(self, where: str = "") -> Iterator[None]:
        """A fault ends the block, but not the reading."""
        try:
            yield
        except InputError as error:
            self.append(f"{where}: {error}" if where else str(error))


def _is(value: Any, kind: type) -> bool:
    if kind is tuple:
        return type(value) is list and all(type(item) is str for item in value)
    if kind is float:
        return type(value) in (int, float) and abs(value) < 1e300
    return type(value) is kind


def check_fields(table: Any, where: str, required: dict[str, type], **optional: type) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{where} must be a table.")
    kinds = required | optional
    for key, value in table.items():
        if key not in kinds:
            raise InputError(f"{where} has an unknown key {quoted(key)}. Use: {', '.join(kinds)}.")
        if not _is(value, kinds[key]):
            raise InputError(f"{where}: {key} must be {KINDS[kinds[key]]}.")
    for key in required:
        if not table.get(key):
            raise InputError(f"{where} needs the key {key}, {KINDS[kinds[key]]}.")


def check_id(id: str, taken: Any) -> None:
    if not ID.fullmatch(id):
        raise InputError(f"The id {quoted(id)} must be up to 60 letters, digits, - and _.")
    if id.lower() in {other.lower() for other in taken}:
        raise InputError(f"The id {quoted(id)} is taken. Choose another.")


def named(entry: Any, number: int) -> str:
    """How a fault names a table in a list: by its id, if it has one."""
    id = entry.get("id") if isinstance(entry, dict) else None
    return id if isinstance(id, str) and ID.fullmatch(id) else f"number {number}"


def view_settings(lesson: Lesson, entry: Mapping[str, Any]) -> BaseSettings:
    """From a `link`, `settings` or both. The settings win."""
    slug, values = read_link(entry.get("link", ""))
    if slug not in ("", lesson.slug):
        raise InputError(
            f"Its link leads to {quoted('/' + slug.strip('/'))}, not to {lesson.slug}."
        )
    linked = {name: value for name, value in values.items() if value}
    return lesson.settings().having(linked | entry.get("settings", {}))
