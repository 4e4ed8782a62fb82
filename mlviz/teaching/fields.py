"""Checks the tables of a course file, and collects what is wrong with them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol, TypeVar

from mlviz.catalog import find
from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson
from mlviz.links import read_link
from mlviz.settings import BaseSettings, quoted

KINDS = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    list: "a list of tables",
    tuple: "a list of texts in quotes",
    dict: "a table",
}
ID = re.compile(r"[A-Za-z0-9][\w.-]{0,59}", re.ASCII)


class HasId(Protocol):
    @property
    def id(self) -> str: ...


Identified = TypeVar("Identified", bound=HasId)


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


def beside(folder: Path, name: str, what: str) -> Path:
    """A file that a course names. Whoever can reach the site can read it."""
    path = (folder / name.replace("\\", "/").replace("\0", "")).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise InputError(f"{what} must lie beside the course file, or in a folder there.")
    return path


def lesson_of(entry: Mapping[str, Any]) -> Lesson:
    if not (slug := entry.get("lesson") or read_link(entry.get("link", ""))[0]):
        raise InputError("It needs a lesson, or a link to one.")
    return find(slug)


def check_together(
    entry: Mapping[str, Any], needs: Mapping[str, str], clashes: Mapping[str, Sequence[str]]
) -> None:
    """Of keys that mean nothing without another, and keys that rule each other out."""
    for key in entry:
        if key in needs and not entry.get(needs[key]):
            raise InputError(f"With {key}, it also needs {needs[key]}.")
        for other in filter(entry.__contains__, clashes.get(key, ())):
            raise InputError(f"It cannot have both {key} and {other}.")


def with_id(among: Sequence[Identified], id: str, noun: str) -> Identified:
    for each in among:
        if each.id.lower() == id.strip().lower():
            return each
    ids = ", ".join(each.id for each in among)
    advice = f"Choose from: {ids}." if ids else "This course has none."
    raise InputError(f"There is no {noun} {quoted(id)}. {advice}")
