"""What each of the `mlviz` commands does. Each returns its exit status."""

import argparse
import json
import sys
from pathlib import Path

from mlviz import course_commands, export
from mlviz.catalog import LESSONS, find
from mlviz.claims import verdicts
from mlviz.data import class_sets
from mlviz.data.reader import open_table, read_table
from mlviz.data.summary import as_text, summary
from mlviz.errors import InputError
from mlviz.frame.sources import OWN
from mlviz.learners.own import roster
from mlviz.learners.own.registering import read_learners
from mlviz.learners.registry import silence_budget_warnings
from mlviz.links import read_link, split_link
from mlviz.outcome import Outcome, run_lesson
from mlviz.settings import quoted
from mlviz.teaching.course import read_course


def serve(args: argparse.Namespace) -> int:
    if not 1 <= args.port <= 65535:
        raise InputError(f"--port must be a whole number from 1 to 65535, not {args.port}.")
    # Only this command needs Streamlit, which is slow to import.
    from mlviz.ui.server import serve

    serve(args.host, args.port, not args.no_browser, args.course)
    return 0


def list_lessons(args: argparse.Namespace) -> int:
    listing = [
        {
            "slug": lesson.slug,
            "title": lesson.title,
            "settings": [
                {"name": name, "label": s.label, "default": s.default, "allowed": s.kind.allowed}
                for name, s in lesson.settings.declared().items()
            ],
            "tour": [
                {
                    "text": step.opening(lesson.settings),
                    "settings": lesson.settings(**step.settings).link(),
                }
                for step in lesson.tour
            ],
            "questions": [
                {"id": q.id, "prompt": q.prompt, "options": list(q.options)}
                for q in lesson.questions
            ],
            "challenges": [{"id": c.id, "prompt": c.prompt} for c in lesson.challenges],
        }
        for lesson in LESSONS.values()
    ]
    if args.json:
        print(json.dumps(listing, indent=2))
        return 0
    for lesson in LESSONS.values():
        print(f"{lesson.slug}: {lesson.title}")
        for name, s in lesson.settings.declared().items():
            print(f"    {name}={s.text(s.default)}  ({s.label}: {s.kind.allowed})")
    return 0


def outcome(args: argparse.Namespace) -> Outcome:
    if args.course:
        class_sets.adopt(read_course(args.course).data)
    slug, linked = read_link(args.slug)
    lesson = find(slug)
    values = {name: lesson.settings.read(name, value) for name, value in linked.items()}
    for assignment in args.set:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {quoted(assignment)}.")
        values[name.strip()] = lesson.settings.read(name.strip(), value)
    if args.target and not args.data:
        raise InputError("--target names a column of the file given with --data.")
    if values.get("data") == OWN and not args.data:
        raise InputError("This view is of a table, which no link holds. Give it with --data FILE.")
    numeric = lesson.predicts_numbers
    table = read_table(args.data, args.target, numeric=numeric) if args.data else None
    return run_lesson(lesson, values, table)


def run(args: argparse.Namespace) -> int:
    done = outcome(args)
    report = {
        "lesson": done.lesson.slug,
        "settings": done.settings.values(),
        "numbers": done.numbers,
    }
    print(json.dumps(report, indent=2, allow_nan=False))
    for note in done.view.notes if args.data else ():
        if note:
            print(note, file=sys.stderr)
    return report_faults(done)


def report_faults(done: Outcome) -> int:
    """A view goes on without a user's learner that fails, but the command has failed."""
    faults = dict.fromkeys(done.numbers.get("faults", {}).values())
    for fault in faults:
        print(f"mlviz: {fault}", file=sys.stderr)
    return int(bool(faults))


def inspect(args: argparse.Namespace) -> int:
    report = summary(open_table(args.file, args.target))
    print(json.dumps(report, indent=2) if args.json else as_text(report))
    return 0


def export_view(args: argparse.Namespace) -> int:
    suffix = args.output.suffix.lower()
    if suffix not in (".html", ".csv", ".py"):
        raise InputError("The output must end in .html, .csv or .py. Save pictures from the page.")
    table, learners = (Path(file or "").resolve() for file in (args.data, args.learners))
    for path, what in (table, "the table"), (learners, "the learners"):
        if args.output.resolve() == path:
            raise InputError(f"The output would overwrite {what}. Give it another name.")
    if (link := split_link(args.slug))[0] == "lecture":
        if suffix != ".html":
            raise InputError("A lecture's output must end in .html.")
        page = course_commands.lecture_handout(args.course, link[1].get("id", ""))
        _write(args.output, page.encode())
        return 0
    done = outcome(args)
    if args.output.resolve() in {brought.path for brought in class_sets.current().values()}:
        raise InputError("The output would overwrite a course's data. Give it another name.")
    if suffix == ".html":
        content = export.page(done.lesson, done.settings, done.view).encode()
    elif suffix == ".csv":
        content = export.numbers_csv(done.numbers)
    else:
        target = args.target
        if id := class_sets.named_in(done.settings.link()):
            table, target = class_sets.current()[id].path, class_sets.current()[id].table.target
        content = export.script(done.lesson, done.settings, str(table), target, learners).encode()
    _write(args.output, content)
    return report_faults(done)


def _write(output: Path, content: bytes) -> None:
    try:
        output.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from None


def check_own_learners() -> int:
    """How many of them fail on the plane."""
    failed = 0
    for id in roster.current().entries:
        view = {"panels": 1, "panel1": id, "shading": True}
        fault = run_lesson(find("frontiers"), view).numbers.get("faults", {}).get(id)
        failed += bool(fault)
        print(f"{'FAILED' if fault else 'ok':14}  {id}: {fault or 'It fits and predicts.'}")
    return failed


def check(args: argparse.Namespace) -> int:
    if args.course:
        return course_commands.check_course(args.course)
    if not 1 <= args.seeds <= 1000:
        raise InputError(f"--seeds must be a whole number from 1 to 1000, not {args.seeds}.")
    failed = check_own_learners()
    for lesson in [find(args.slug)] if args.slug else LESSONS.values():
        for verdict in verdicts(lesson, args.seeds):
            failed += not verdict.passed
            mark, score = "ok" if verdict.passed else "FAILED", f"{verdict.held}/{args.seeds}"
            print(f"{mark:6} {score:>7}  {lesson.slug}: {verdict.claim.sentence}", flush=True)
    if failed:
        print(f"mlviz: claims that failed: {failed}.", file=sys.stderr)
    return 1 if failed else 0


ACTIONS = {
    "serve": serve,
    "list": list_lessons,
    "run": run,
    "inspect": inspect,
    "export": export_view,
    "check": check,
    "homework": course_commands.homework,
}


def perform(args: argparse.Namespace) -> int:
    silence_budget_warnings()
    if getattr(args, "learners", None):
        roster.adopt(read_learners(args.learners))
    return ACTIONS[args.command](args)
