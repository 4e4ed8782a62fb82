"""A course file: which lessons, in which order, with the instructor's notes and saved views."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlviz.catalog import CHAPTERS, FIRST_PATH, find
from mlviz.data.text import decode, read_bytes
from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson, Preset
from mlviz.links import read_link
from mlviz.settings import quoted

FORMAT = 1
MAX_BYTES = 1_000_000
KINDS = {str: "text in quotes", int: "a whole number", list: "a list of tables", dict: "a table"}


@dataclass(frozen=True)
class Course:
    title: str
    chapters: Mapping[str, Sequence[Lesson]]
    notes: Mapping[str, str] = field(default_factory=dict)
    saved_views: Mapping[str, Sequence[Preset]] = field(default_factory=dict)
    first_path: Sequence[Lesson] = ()

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for chapter in self.chapters.values() for lesson in chapter]

    def presets(self, lesson: Lesson) -> Sequence[Preset]:
        return self.saved_views.get(lesson.slug) or lesson.presets


def whole_course() -> Course:
    chapters = {name: list(map(find, slugs)) for name, slugs in CHAPTERS.items()}
    first_path = list(map(find, FIRST_PATH))
    return Course("Machine learning, made visible", chapters, first_path=first_path)


def read_course(path: str | Path) -> Course:
    text = decode(read_bytes(Path(path), MAX_BYTES))
    try:
        return _course(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, InputError) as error:
        raise InputError(f"{Path(path).name}: {error}") from None


def _fields(table: Any, where: str, required: dict[str, type], **optional: type) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{where} must be a table.")
    kinds = required | optional
    for key, value in table.items():
        if key not in kinds:
            raise InputError(f"{where} has an unknown key {quoted(key)}. Use: {', '.join(kinds)}.")
        if type(value) is not kinds[key]:
            raise InputError(f"{where}: {key} must be {KINDS[kinds[key]]}.")
    for key in required:
        if not table.get(key):
            raise InputError(f"{where} needs the key {key}, {KINDS[kinds[key]]}.")


def _course(file: dict[str, Any]) -> Course:
    if file.get("format") != FORMAT:
        raise InputError(f"This release reads files that begin with the line: format = {FORMAT}")
    _fields(file, "The file", {"format": int, "title": str, "lesson": list})
    lessons, notes, saved_views = [], dict[str, str](), {}
    for number, entry in enumerate(file["lesson"], 1):
        where = f"[[lesson]] number {number}"
        _fields(entry, where, {"slug": str}, notes=str, preset=list)
        try:
            lesson = find(entry["slug"])
        except InputError as error:
            raise InputError(f"{where}, slug: {error}") from None
        if lesson.slug in notes:
            raise InputError(f"{where}, slug: {lesson.slug} is listed twice.")
        lessons.append(lesson)
        notes[lesson.slug] = entry.get("notes", "").strip()
        saved_views[lesson.slug] = [
            _preset(lesson, preset, f"{where} ({lesson.slug}), preset {place}")
            for place, preset in enumerate(entry.get("preset", []), 1)
        ]
    return Course(file["title"], {"Lessons": lessons}, notes, saved_views)


def _preset(lesson: Lesson, entry: Any, where: str) -> Preset:
    _fields(entry, where, {"label": str}, link=str, settings=dict)
    try:
        slug, values = read_link(entry.get("link", ""))
        if slug not in ("", lesson.slug):
            raise InputError(
                f"Its link leads to {quoted('/' + slug.strip('/'))}, not to {lesson.slug}."
            )
        linked = {name: value for name, value in values.items() if value}
        settings = lesson.settings().having(linked | entry.get("settings", {}))
    except ValueError as error:
        raise InputError(f"{where}: {error}") from None
    return Preset(entry["label"], settings.link())
