"""The `mlviz` command line."""

import argparse
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from mlviz.errors import InputError


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def add_learners_argument(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--learners", metavar="FILE", help="a Python file that calls mlviz.register_learner"
    )


def add_view_arguments(command: argparse.ArgumentParser) -> None:
    command.add_argument("slug", help="a lesson, as `mlviz list` names it, or a link in quotes")
    add_learners_argument(command)
    command.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    command.add_argument("--data", metavar="FILE", help="your own table")
    command.add_argument("--target", metavar="COLUMN", help="its class column")
    command.add_argument("--course", metavar="FILE", help="make this course's data sets available")


def add_homework_commands(homework: argparse.ArgumentParser) -> None:
    actions = homework.add_subparsers(required=True, metavar="ACTION")
    key = actions.add_parser("key", help="write each student's seed and right numbers")
    mark = actions.add_parser("mark", help="mark hand-ins")
    for command in key, mark:
        command.add_argument("course", metavar="COURSE", help="the course file")
        command.add_argument("id", metavar="ID", help="the homework's id")
        command.add_argument(
            "--roster", metavar="CSV", type=Path, required=command is key, help="the class list"
        )
        command.add_argument(
            "--id-column", metavar="COLUMN", help="the roster's column of ids, if not student"
        )
        command.add_argument("-o", "--output", metavar="CSV", type=Path, required=True)
        add_learners_argument(command)
    mark.add_argument("paths", metavar="PATH", type=Path, nargs="+", help="a file, folder or zip")


def parser() -> Parser:
    top = Parser(prog="mlviz", description="Machine learning's core ideas made visible.")
    commands = top.add_subparsers(required=True, metavar="COMMAND", dest="command")

    command = commands.add_parser("serve", help="serve the app (the default)")
    command.add_argument("--port", type=int, default=8501)
    command.add_argument("--host", default="127.0.0.1")
    command.add_argument("--no-browser", action="store_true", help="do not open a browser")
    command.add_argument("--course", metavar="FILE", help="teach from this course file")
    add_learners_argument(command)

    command = commands.add_parser("list", help="list the lessons and their settings")
    command.add_argument("--json", action="store_true")

    command = commands.add_parser("run", help="print a lesson's numbers as JSON")
    add_view_arguments(command)

    command = commands.add_parser("inspect", help="show how a table is read")
    command.add_argument("file", metavar="FILE")
    command.add_argument("--target", metavar="COLUMN", help="its class column")
    command.add_argument("--json", action="store_true")

    command = commands.add_parser(
        "export", help='save a view as .html, .csv or .py, or "lecture?id=ID" as .html'
    )
    add_view_arguments(command)
    command.add_argument("-o", "--output", metavar="FILE", type=Path, required=True)

    command = commands.add_parser("check", help="test the lessons' claims over seeds")
    command.add_argument("slug", nargs="?")
    command.add_argument("--seeds", type=int, default=20)
    command.add_argument("--course", metavar="FILE", help="check this course file instead")
    add_learners_argument(command)

    add_homework_commands(commands.add_parser("homework", help="make a key, or mark a class"))
    return top


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    try:
        args = parser().parse_args(words)
        # Imported only now, so that help and mistyped commands answer at once.
        from mlviz import commands

        return commands.perform(args)
    except InputError as error:
        print(textwrap.indent(str(error), "mlviz: "), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
