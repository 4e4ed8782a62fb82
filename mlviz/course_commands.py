"""The commands that work on a course file: its check, its handouts, its key and its marks."""

import argparse
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from mlviz.data import class_sets
from mlviz.data.spreadsheet import safe_csv
from mlviz.errors import InputError
from mlviz.teaching import marking, runs
from mlviz.teaching.collecting import collect
from mlviz.teaching.course import read_course, read_what_is_sound
from mlviz.teaching.rehearsal import rehearse, rehearse_cue
from mlviz.teaching.roster import read_roster
from mlviz.wording import counted

# A log gets a line this often, and a terminal rewrites its one line.
LOG_SECONDS = 5


def check_course(path: str) -> int:
    course, faults = read_what_is_sound(path)
    class_sets.adopt(course.data)
    rehearsals = [
        (f"[[homework]] {homework.id}, task {task.id}", rehearse(task))
        for homework in course.homework
        for task in homework.tasks
    ] + [
        (f"[[lecture]] {lecture.id}, step {cue.entry}", rehearse_cue(cue))
        for lecture in course.lectures
        for cue in lecture.steps
    ]
    for place, warnings in rehearsals:
        try:
            for warning in warnings:
                print(f"note  {Path(path).name}: {place}: {warning}")
        except InputError as error:
            faults.append(f"{Path(path).name}: {place}: {error}")
    if faults:
        raise InputError("\n".join(faults))
    print(f"ok  {course.title}: {', '.join(lesson.slug for lesson in course.lessons)}")
    for id, brought in course.data.items():
        rows, target = counted(len(brought.dataset.y), "row"), brought.table.target
        print(f"ok  data {id}: {rows}, and the class is {target}")
    for lecture in course.lectures:
        print(f"ok  lecture {lecture.id}: {counted(len(lecture.steps), 'step')}")
    for homework in course.homework:
        print(f"ok  homework {homework.id}: {counted(len(homework.tasks), 'task')}")
    return 0


def lecture_handout(course_file: str | None, id: str) -> str:
    if not course_file:
        raise InputError("A lecture is in a course file. Give it with --course FILE.")
    # Only this command needs the browser's code.
    from mlviz.ui.handout import handout, picture_here

    course = read_course(course_file)
    class_sets.adopt(course.data)
    lecture = course.find_lecture(id)
    pictures = ([picture_here(shot) for shot in cue.shots] for cue in lecture.steps)
    return handout(lecture, list(_counting(len(lecture.steps), pictures)), course.pictures)


def homework(args: argparse.Namespace) -> int:
    course = read_course(args.course)
    class_sets.adopt(course.data)
    chosen, paths = course.find_homework(args.id), getattr(args, "paths", [])
    roster, warnings = read_roster(args.roster, args.id_column) if args.roster else ([], [])
    for warning in warnings:
        print(f"mlviz: {args.roster.name}: {warning}", file=sys.stderr)
    ours = [
        Path(args.course),
        *filter(None, [args.roster]),
        *(s.path for s in course.data.values()),
    ]
    _check_output(args.output, [*ours, *paths])
    with ExitStack() as open_zips:
        files = collect(paths, [*ours, args.output], open_zips)
        if paths and not files:
            raise InputError("There are no files there. Give the hand-ins, their folder or zip.")
        with runs.workers_for(chosen):
            if paths:
                table = marking.marks(chosen, files, roster, partial(_counting, len(files)))
            else:
                table = marking.key(chosen, roster, partial(_counting, len(roster)))
    try:
        args.output.write_bytes(safe_csv(table))
    except OSError as error:
        raise InputError(f"Cannot write {args.output}: {error.strerror}.") from None
    noted = f", {(table['note'] != '').sum():,} with a note" if paths else ""
    print(f"{args.output}: {counted(len(table), 'row')}{noted}.")
    if paths and (written := [task.id for task in chosen.tasks if task.kind == "written"]):
        print(f"For you to read, and not in the total: {', '.join(written)}.")
    return 0


def _check_output(output: Path, inputs: list[Path]) -> None:
    """Before the work, not after it."""
    if output.suffix.lower() != ".csv":
        raise InputError("The output must end in .csv.")
    if output.resolve() in {path.resolve() for path in inputs}:
        raise InputError(f"The output would overwrite {output}. Give it another name.")
    if not output.parent.is_dir():
        raise InputError(f"Cannot write {output}: there is no such folder.")


def _counting(total: int, results: Iterable[Any]) -> Iterator[Any]:
    live, told = sys.stderr.isatty(), -float("inf")
    for done, result in enumerate(results, 1):
        if live or done == total or time.monotonic() - told > LOG_SECONDS:
            end = "\r" if live and done < total else "\n"
            print(f"{done:,} of {total:,}", end=end, file=sys.stderr, flush=True)
            told = time.monotonic()
        yield result
