import csv
import json
from functools import cache

import mlviz
from mlviz.cli import main
from mlviz.teaching.course import read_course
from tests.lessons.test_challenges import FOUR_CLUMPS
from tests.paths import SAMPLES

COURSE = SAMPLES / "formats/course-2.toml"
FULL = 4.5


@cache
def homework():
    return read_course(COURSE).homework[0]


def right_answers(student):
    """Worked out as a student's notebook would, and not by the code that marks."""
    seed, survey = homework().seed_of(student), SAMPLES / "formats/course-2-survey.csv"
    spare = mlviz.lesson("voronoi", n=80, seed=seed).numbers["spare"]
    agreed = mlviz.lesson("frontiers", mlviz.read_table(survey, "commute"), seed=seed).numbers
    return {
        "spare": {"value": str(spare)},
        "smooth": {"settings": {"k": "9"}},
        "survey": {"value": f"{100 * agreed['agreement_area']:.1f} %".replace(".", ",")},
        "fool": {"settings": {"points": FOUR_CLUMPS}},
        "why": {"value": "Because."},
    }


def hand_in(student, answers=None, **more):
    answers = right_answers(student) if answers is None else answers
    file = {"format": "mlviz hand-in", "version": 1, "homework": "hw1", "student": student}
    return json.dumps(file | {"answers": answers} | more).encode()


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def marked(folder, *arguments, course=COURSE):
    output = folder / "marks.csv"
    words = ["homework", "mark", course, "hw1", *arguments, "-o", output]
    assert main(list(map(str, words))) == 0
    return rows_of(output)
