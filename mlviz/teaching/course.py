"""A course file: its lessons with their notes and views, its data, lectures and homework."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mlviz.catalog import CHAPTERS, FIRST_PATH, LESSONS, find
from mlviz.data import class_sets
from mlviz.data.class_sets import ClassSet
from mlviz.data.reader import open_table
from mlviz.data.text import decode, read_bytes
from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson, Preset
from mlviz.frame.sources import AndClassSets
from mlviz.teaching.fields import (
    Faults,
    beside,
    check_fields,
    check_id,
    named,
    view_settings,
    with_id,
)
from mlviz.teaching.homework import Homework
from mlviz.teaching.homework_file import read_homework
from mlviz.teaching.lecture import Lecture, through
from mlviz.teaching.lecture_file import read_lecture
from mlviz.teaching.slides import Pictures

MAX_BYTES = 1_000_000


@dataclass(frozen=True)
class Course:
    title: str
    chapters: Mapping[str, Sequence[Lesson]]
    notes: Mapping[str, str] = field(default_factory=dict)
    saved_views: Mapping[str, Sequence[Preset]] = field(default_factory=dict)
    first_path: Sequence[Lesson] = ()
    data: Mapping[str, ClassSet] = field(default_factory=dict)
    homework: Sequence[Homework] = ()
    lectures: Sequence[Lecture] = ()
    # The slides' pictures, by address.
    pictures: Mapping[str, Path] = field(default_factory=dict)

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for chapter in self.chapters.values() for lesson in chapter]

    def presets(self, lesson: Lesson) -> Sequence[Preset]:
        return self.saved_views.get(lesson.slug) or lesson.presets

    def find_homework(self, id: str) -> Homework:
        return with_id(self.homework, id, "homework")

    def find_lecture(self, id: str) -> Lecture:
        return with_id(self.lectures, id, "lecture")

    def lecture_mode(self, slug: str) -> Lecture:
        """Through all the lessons. One that the course leaves out comes first."""
        lessons = [*([] if find(slug) in self.lessons else [find(slug)]), *self.lessons]
        return through([(lesson, self.presets(lesson)) for lesson in lessons])


def whole_course() -> Course:
    chapters = {name: list(map(find, slugs)) for name, slugs in CHAPTERS.items()}
    first_path = list(map(find, FIRST_PATH))
    return Course("Machine learning, made visible", chapters, first_path=first_path)


def read_course(path: str | Path) -> Course:
    """Raises InputError with every fault, one a line."""
    course, faults = read_what_is_sound(path)
    if faults:
        raise InputError("\n".join(faults))
    return course


def read_what_is_sound(path: str | Path) -> tuple[Course, list[str]]:
    """The course without its faulty parts, and their faults."""
    path, faults = Path(path), Faults()
    text = decode(read_bytes(path, MAX_BYTES))
    try:
        course = _course(tomllib.loads(text), path.parent, faults)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path.name}: {error}") from None
    return course, [f"{path.name}: {fault}" for fault in faults]


def check_head(file: dict[str, Any]) -> None:
    head: dict[str, type] = {"format": int, "title": str}
    if file.get("format") == 1:
        check_fields(file, "The file (format 1)", head | {"lesson": list})
    elif file.get("format") == 2:
        check_fields(file, "The file", head, lesson=list, data=dict, lecture=list, homework=list)
    else:
        raise InputError("This release reads files that begin with format = 1 or format = 2")


def _course(file: dict[str, Any], folder: Path, faults: Faults) -> Course:
    check_head(file)
    data: dict[str, ClassSet] = {}
    for id, entry in file.get("data", {}).items():
        with faults.noting():
            data[id] = _class_set(id, entry, folder, taken=[*_built_in_data(), *data])
    with class_sets.trying(data):
        course = _with_lessons(file["lesson"], faults) if file.get("lesson") else whole_course()
        homework: list[Homework] = []
        for number, entry in enumerate(file.get("homework", []), 1):
            where, taken = f"[[homework]] {named(entry, number)}", [each.id for each in homework]
            with faults.noting():
                homework.append(read_homework(entry, where, taken, faults))
        lectures, pictures = list[Lecture](), Pictures(folder)
        for number, entry in enumerate(file.get("lecture", []), 1):
            where, taken = f"[[lecture]] {named(entry, number)}", [each.id for each in lectures]
            with faults.noting():
                lectures.append(read_lecture(entry, where, taken, faults, pictures.locate))
    parts: dict[str, Any] = {
        "data": data,
        "homework": homework,
        "lectures": lectures,
        "pictures": pictures.named,
    }
    return replace(course, title=file["title"], **parts)


def _built_in_data() -> set[str]:
    kinds = (s.kind for lesson in LESSONS.values() for s in lesson.settings.declared().values())
    menus = (getattr(kind, "options", None) for kind in kinds)
    return {id for menu in menus if isinstance(menu, AndClassSets) for id in menu.built_in}


def _class_set(id: str, entry: Any, folder: Path, taken: list[str]) -> ClassSet:
    where = f"[data.{id}]"
    check_fields(entry, where, {"file": str}, name=str, target=str, credit=str)
    try:
        check_id(id, taken)
        path = beside(folder, entry["file"], "Its file")
        table = open_table(path, entry.get("target"))
        table = replace(table, credit=entry.get("credit", table.credit))
        dataset = replace(table.dataset(), name=entry.get("name", "").strip() or id)
    except ValueError as error:
        raise InputError(f"{where}: {error}") from None
    return ClassSet(path, table, dataset, entry, path.stat().st_mtime_ns)


def _with_lessons(entries: list[Any], faults: Faults) -> Course:
    lessons, notes, saved_views = [], dict[str, str](), dict[str, list[Preset]]()
    for number, entry in enumerate(entries, 1):
        with faults.noting():
            where = f"[[lesson]] number {number}"
            lesson = _lesson(entry, where, taken=notes)
            lessons.append(lesson)
            notes[lesson.slug], saved_views[lesson.slug] = entry.get("notes", "").strip(), []
            for place, preset in enumerate(entry.get("preset", []), 1):
                with faults.noting():
                    here = f"{where} ({lesson.slug}), preset {place}"
                    saved_views[lesson.slug].append(_preset(lesson, preset, here))
    return Course("", {"Lessons": lessons}, notes, saved_views)


def _lesson(entry: Any, where: str, taken: Mapping[str, str]) -> Lesson:
    check_fields(entry, where, {"slug": str}, notes=str, preset=list)
    if entry["slug"] in taken:
        raise InputError(f"{where}, slug: {entry['slug']} is listed twice.")
    try:
        return find(entry["slug"])
    except InputError as error:
        raise InputError(f"{where}, slug: {error}") from None


def _preset(lesson: Lesson, entry: Any, where: str) -> Preset:
    check_fields(entry, where, {"label": str}, link=str, settings=dict)
    try:
        return Preset(entry["label"], view_settings(lesson, entry).link())
    except ValueError as error:
        raise InputError(f"{where}: {error}") from None
