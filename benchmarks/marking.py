"""`mlviz homework mark` on 200 hand-ins of the example's five marked tasks, from one zip.

It is set against a bare script that only runs the same views, in a process for each core. Both are
timed from a cold start. Run with `python -m benchmarks.marking`; a missed target exits with 1.
"""

import json
import subprocess
import sys
import time
import zipfile
from multiprocessing import Pool
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from benchmarks.harness import Server, verdict
from mlviz.catalog import LESSONS
from mlviz.data import class_sets
from mlviz.data.drawing import BLANK, encode_points
from mlviz.outcome import run_lesson
from mlviz.teaching.course import read_course
from mlviz.teaching.homework import Homework

COURSE = Path(__file__).parents[1] / "examples/homework/course.toml"
STUDENTS, ROUNDS, MAX_RATIO = 200, 3, 1.5
View = tuple[str, dict[str, str]]


def free_settings(student: int) -> dict[str, dict[str, str]]:
    rng = np.random.default_rng(student)
    corners = np.repeat([[0.2, 0.2], [0.8, 0.8], [0.2, 0.8], [0.8, 0.2]], 8, axis=0)
    drawn = encode_points(corners + rng.normal(0, 0.05, corners.shape), np.repeat([0, 1], 16))
    return {"smooth": {"k": str(rng.integers(3, 30))}, "fool": {"points": drawn + BLANK}}


def homework() -> Homework:
    course = read_course(COURSE)
    class_sets.adopt(course.data)
    return course.homework[0]


def write_class(path: Path, students: int) -> None:
    head = {"format": "mlviz hand-in", "version": 1, "homework": "hw1"}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in range(students):
            answers: dict[str, object] = {
                id: {"value": "1"} for id in ("spare", "commutes", "tuned")
            }
            answers |= {id: {"settings": free} for id, free in free_settings(student).items()}
            file = head | {"student": f"s{student}", "answers": answers}
            archive.writestr(f"{student}.json", json.dumps(file))


def seconds_of(view: View) -> float:
    started = time.process_time()
    run_lesson(LESSONS[view[0]], view[1])
    return time.process_time() - started


def run_the_views() -> None:
    chosen = homework()
    views = [
        (task.lesson.slug, task.values(seed, free_settings(student).get(task.id, {})))
        for student in range(STUDENTS)
        for seed in [chosen.seed_of(f"s{student}")]
        for task in chosen.tasks
        if task.lesson and task.kind != "written"
    ]
    threadpool_limits(1)
    with Pool(cpu_count()) as pool:
        print(sum(pool.map(seconds_of, views, 10)))


def measured(*arguments: object) -> tuple[float, float, str]:
    """Seconds, the whole family's peak megabytes, and what it printed."""
    started, peak = time.perf_counter(), 0.0
    command = [sys.executable, "-m", *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    while True:
        try:
            printed = process.communicate(timeout=0.5)[0]
            return time.perf_counter() - started, peak, printed
        except subprocess.TimeoutExpired:
            peak = max(peak, Server(0, process).family_megabytes())


def marking(folder: Path, students: int) -> tuple[float, float]:
    write_class(folder / "class.zip", students)
    words = "mlviz", "homework", "mark", COURSE, "hw1", folder / "class.zip"
    seconds, megabytes, _ = measured(*words, "-o", folder / "marks.csv")
    marks = pd.read_csv(folder / "marks.csv")
    assert len(marks) == students and marks["note"].isna().all()
    return seconds, megabytes


def main() -> int:
    with TemporaryDirectory() as folder:
        rounds = [
            (marking(Path(folder), STUDENTS), measured("benchmarks.marking", "views"))
            for _ in range(ROUNDS)
        ]
        large_seconds, large_megabytes = marking(Path(folder), 5 * STUDENTS)
    seconds, megabytes = (median(mark[i] for mark, _ in rounds) for i in (0, 1))
    bare = median(views[0] for _, views in rounds)
    report = {
        "cores": cpu_count(),
        "marking_seconds": seconds,
        "views_seconds": bare,
        "ratio": seconds / bare,
        "views_cpu_seconds_without_starting": median(float(views[2]) for _, views in rounds),
        "megabytes": megabytes,
        "five_times_as_many_seconds": large_seconds,
        "five_times_as_many_megabytes": large_megabytes,
    }
    print(json.dumps({name: round(value, 2) for name, value in report.items()}))
    return verdict(
        {"time": seconds <= MAX_RATIO * bare, "memory": large_megabytes <= 1.25 * megabytes}
    )


if __name__ == "__main__":
    run_the_views() if sys.argv[1:] == ["views"] else sys.exit(main())
