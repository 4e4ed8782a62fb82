"""A course file that is being edited in a browser: its lectures as plain tables, and its text."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT, Table

from mlviz.data.text import decode, too_large
from mlviz.errors import InputError
from mlviz.teaching.course import MAX_BYTES, check_head
from mlviz.teaching.fields import check_fields, named
from mlviz.teaching.lecture_file import STEP_KEYS

Tables = Sequence[Mapping[str, Any]]


def open_draft(file: bytes) -> dict[str, Any]:
    """A step that cannot be played is kept, to be mended, if only its keys are a step's."""
    text = decode(file)
    try:
        course = tomllib.loads(text)
        check_head(course)
        lectures = course.get("lecture", [])
        json.dumps(lectures, allow_nan=False)
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"This is no course file that can be edited. {error}") from None
    _check(lectures)
    tables = [{"id": "", "title": "", "step": []} | lecture for lecture in lectures]
    return {"text": text, "title": course["title"], "lectures": tables}


def _check(lectures: Any) -> None:
    for number, lecture in enumerate(lectures, 1):
        where = f"[[lecture]] {named(lecture, number)}"
        check_fields(lecture, where, {}, id=str, title=str, step=list)
        for place, step in enumerate(lecture.get("step", []), 1):
            check_fields(step, f"{where}, step {place}", {}, **STEP_KEYS)


def write_draft(text: str, title: str, lectures: Tables, data: Mapping[str, Any]) -> str:
    """The file that was opened, if one was, with these lectures and any `data` that it lacks."""
    _check(lectures)
    try:
        course = tomlkit.parse(text)
        course["format"], course["title"] = 2, title
        for id, entry in data.items():
            course.setdefault("data", tomlkit.table(is_super_table=True)).setdefault(id, entry)
        # One that has not been touched keeps its comments.
        earlier = course.pop("lecture", [])
        same = (next((old for old in earlier if old == new), None) for new in lectures)
        tables = [
            old if isinstance(old, Table) else _table(new)
            for old, new in zip(same, lectures, strict=True)
        ]
        written = tomlkit.dumps(course).rstrip() + "\n"
        written += "\n" + tomlkit.dumps({"lecture": AoT(tables)}) if tables else ""
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"The draft cannot be written: {error}") from None
    if len(written.encode()) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return written


def _table(entry: Mapping[str, Any]) -> Table:
    table = tomlkit.table()
    for key, value in entry.items():
        table[key] = AoT(list(map(_table, value))) if key == "step" else _as_typed(value)
    return table


def _as_typed(value: Any) -> Any:
    """As a person would: settings on one line, and backslashes not doubled."""
    if isinstance(value, dict):
        inline = tomlkit.inline_table()
        inline.update(value)
        return inline
    is_plain = isinstance(value, str) and value.replace("\n", "").isprintable()
    if (
        is_plain
        and ("\n" in value or "\\" in value)
        and "''" not in value + "'"
        and value[0] != "\n"
    ):
        return tomlkit.string(value, literal=True, multiline=True)
    return value
