"""A homework's key, and a class's marks."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd

from mlviz.data.drawing import BLANK
from mlviz.errors import InputError
from mlviz.settings import quoted
from mlviz.teaching import runs
from mlviz.teaching.collecting import Found
from mlviz.teaching.hand_in import LONGEST_ANSWER, HandIn, printable, read_hand_in
from mlviz.teaching.homework import Homework, Task, same_student
from mlviz.teaching.typed_numbers import is_right, readings
from mlviz.wording import listed, shortened

# Passes on each result as it comes, so that a command can show its progress.
Counting = Callable[[Iterable[Any]], Iterator[Any]]
MOST_NAMED = 5


@dataclass
class Row:
    student: str = ""
    file: str = ""
    # By task's id: the points or, for a written answer, its text.
    marks: dict[str, float | str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # By task's id, a digest of what was drawn.
    drawings: dict[str, bytes] = field(default_factory=dict)
    is_marked: bool = False


def key(homework: Homework, students: Sequence[str], counting: Counting = iter) -> pd.DataFrame:
    tasks = [task for task in homework.tasks if task.number]

    def line(student: str) -> list[Any]:
        seed, numbers = homework.seed_of(student), []
        for task in tasks:
            try:
                numbers.append(runs.right_number(task, seed))
            except InputError as error:
                raise InputError(f"Task {task.id}, for {quoted(student)}: {error}") from None
        return [student, seed, *numbers]

    lines = list(counting(runs.on_all_cores(line, students)))
    return pd.DataFrame(lines, columns=["student", "seed", *(t.id for t in tasks)], dtype=object)


def marks(
    homework: Homework,
    files: Sequence[Found],
    roster: Sequence[str] | None = None,
    counting: Counting = iter,
) -> pd.DataFrame:
    """A row for each file, and for each student on the roster who has none."""
    rows: list[Row] = list(counting(runs.on_all_cores(partial(_row, homework), files)))
    _note_repeats(rows)
    _note_same_drawings(rows)
    rows = _by_roster(rows, roster) if roster else sorted(rows, key=_by_student)
    columns = ["student", *(task.id for task in homework.tasks), "total", "note"]
    return pd.DataFrame([_cells(homework, row) for row in rows], columns=columns, dtype=object)


def _cells(homework: Homework, row: Row) -> list[Any]:
    cells = [row.marks.get(t.id, "" if t.kind == "written" else 0) for t in homework.tasks]
    total = round(sum(cell for cell in cells if not isinstance(cell, str)), 9)
    return [printable(row.student), *cells, total, printable(" ".join(row.notes))]


def _row(homework: Homework, file: Found) -> Row:
    row = Row(file=shortened(file.name, 120))
    try:
        hand_in = read_hand_in(file.read())
    except InputError as error:
        row.notes.append(f"Not marked: {row.file}. {error}")
        return row
    row.student = hand_in.student
    if hand_in.homework.strip().lower() != homework.id.lower():
        row.notes.append(f"Not marked: {row.file} is for the homework {quoted(hand_in.homework)}.")
        return row
    row.is_marked = True
    _mark(homework, hand_in, row)
    return row


def _mark(homework: Homework, hand_in: HandIn, row: Row) -> None:
    seed = homework.seed_of(hand_in.student)
    for task in homework.tasks:
        try:
            if (answer := hand_in.answers.get(task.id)) is not None:
                row.marks[task.id] = MARKERS[task.kind](task, answer, seed, row)
        except InputError as error:
            row.notes.append(f"{task.id}: {error}")
        except Exception as error:
            # One view that fails must not cost the rest of the class their marks.
            row.notes.append(
                f"{task.id}: Its view failed ({type(error).__name__}). Mark it by hand."
            )
    if unknown := [id for id in hand_in.answers if id not in {t.id for t in homework.tasks}]:
        row.notes.append(f"It also answers what this homework lacks: {_some(unknown)}.")


def _part(answer: Any, name: str, kind: type) -> Any:
    if not (isinstance(answer, dict) and isinstance(answer.get(name), kind)):
        raise InputError(f"The answer is damaged: it has no {name}.")
    return answer[name]


def _number(task: Task, answer: Any, seed: int, row: Row) -> float:
    if not (typed := _part(answer, "value", str).strip()):
        return 0
    if not (meanings := readings(typed)):
        raise InputError(f"{quoted(typed)} is no number.")
    right = runs.right_number(task, seed)
    if any(is_right(each, right, task.tolerance) for each in meanings):
        return task.points
    if isinstance(right, float) and any(
        is_right(m.scaleb(-2), right, task.tolerance) for m in meanings
    ):
        row.notes.append(f"{task.id}: {quoted(typed)} would be right with a percent sign.")
    return 0


def _goal(task: Task, answer: Any, seed: int, row: Row) -> float:
    given = _part(answer, "settings", dict)
    if fixed := [name for name in given if name not in task.step.free]:
        row.notes.append(f"{task.id}: Not free, and left out: {_some(fixed)}.")
    values = task.values(seed, given)
    is_reached = runs.reaches_goal(task, values)
    if drawing := _drawing(task, values.get("points", "")):
        row.drawings[task.id] = drawing
    return task.points if is_reached else 0


def _written(task: Task, answer: Any, seed: int, row: Row) -> str:
    text = _part(answer, "value", str).strip()
    if len(text) > LONGEST_ANSWER:
        row.notes.append(f"{task.id}: Only its first {LONGEST_ANSWER:,} characters are here.")
    return printable(text[:LONGEST_ANSWER])


MARKERS: dict[str, Callable[[Task, Any, int, Row], float | str]] = {
    "number": _number,
    "goal": _goal,
    "written": _written,
}


def _drawing(task: Task, points: str) -> bytes | None:
    """The same for the same points, in whatever order they were drawn."""
    if points in ("", BLANK, task.step.settings.get("points")):
        return None
    added, _, erased = points.partition(".")
    each = sorted(added[start : start + 5] for start in range(0, len(added), 5))
    return hashlib.sha256(f"{each}{erased}".encode()).digest()


def _some(names: Sequence[str]) -> str:
    more = [f"{len(names) - MOST_NAMED:,} more"] if len(names) > MOST_NAMED else []
    return listed([*map(quoted, names[:MOST_NAMED]), *more])


def _note_repeats(rows: Sequence[Row]) -> None:
    by_student = defaultdict(list)
    for row in (row for row in rows if row.is_marked):
        by_student[same_student(row.student)].append(row)
    for own in by_student.values():
        for row in own if len(own) > 1 else ():
            row.notes.append(f"One of {len(own)} hand-ins under this id: {row.file}.")


def _note_same_drawings(rows: Sequence[Row]) -> None:
    by_drawing = defaultdict(list)
    for row in rows:
        for drawing in row.drawings.items():
            by_drawing[drawing].append(row)
    for (task, _), alike in by_drawing.items():
        students = {same_student(row.student): row.student for row in alike}
        for row in alike:
            if others := [name for id, name in students.items() if id != same_student(row.student)]:
                row.notes.append(f"{task}: The drawing is identical to that of {_some(others)}.")


def _by_student(row: Row) -> tuple[bool, str]:
    return not row.student, same_student(row.student)


def _by_roster(rows: Sequence[Row], roster: Sequence[str]) -> list[Row]:
    """In its order and spelling, and then the rest."""
    by_student, ordered = defaultdict(list), []
    for row in rows:
        by_student[same_student(row.student)].append(row)
    for student in roster:
        for row in by_student.pop(same_student(student), [Row(notes=["Missing: no hand-in."])]):
            row.student = student
            ordered.append(row)
    rest = sorted((row for own in by_student.values() for row in own), key=_by_student)
    for row in (row for row in rest if row.student):
        row.notes.append(f"Unknown id: it is not on the roster. The file is {row.file}.")
    return [*ordered, *rest]
