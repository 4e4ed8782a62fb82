"""The course that this server teaches, which follows its file."""

import os
import sys
import textwrap
from pathlib import Path

from mlviz.data import class_sets
from mlviz.errors import InputError
from mlviz.teaching.course import Course, read_course, whole_course
from mlviz.ui.threads import in_thread
from mlviz.ui.watching import saves

# A host with no command line names the file by this.
VARIABLE = "MLVIZ_COURSE"
# Of the files around a faulty course, so many are watched for the one that mends it.
MOST_WATCHED = 200

_course: Course | None = None
_is_faulty = False


def course() -> Course:
    return _course or _teach(read_course(path) if (path := course_file()) else whole_course())


def teach_from(file: str) -> None:
    _teach(read_course(file))
    os.environ[VARIABLE] = file


def course_file() -> str | None:
    return os.environ.get(VARIABLE)


def _teach(read: Course) -> Course:
    global _course
    class_sets.adopt(read.data)
    _course = read
    return read


def _files() -> list[Path]:
    if not (file := course_file()):
        return []
    # A folder changes when a missing picture or table is put there.
    around = sorted(Path(file).parent.glob("[!.]*"))[:MOST_WATCHED] if _is_faulty else []
    return [Path(file), *(brought.path for brought in course().data.values()), *around]


async def follow_course() -> None:
    global _is_faulty
    said = ""
    async for _ in saves(_files):
        file = course_file() or ""
        try:
            _teach(await in_thread(read_course, file))
            news, _is_faulty = f"{Path(file).name} has been read again.", False
        except InputError as error:
            news, _is_faulty = f"{error}\nThe course stays as it was.", True
        # The log may itself be one of the files around.
        if not (_is_faulty and news == said):
            print(textwrap.indent(said := news, "mlviz: "), file=sys.stderr, flush=True)
