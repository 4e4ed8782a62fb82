"""Copied links and files of learners on the command line."""

import json
import subprocess
import sys

import pytest

from mlviz.cli import main
from tests.paths import ROOT

pytestmark = pytest.mark.usefixtures("no_own_learners")
STARTER = str(ROOT / "examples/my_learners.py")
CHATTY = """import mlviz
print("loading")
class Mine:
    def fit(self, X, y):
        print("fitting")
    def predict(self, X):
        return [{answer}] * len(X)
mlviz.register_learner("mine", Mine)
"""


def report(capsys, *words):
    assert main(["run", *words]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    "link",
    [
        "http://127.0.0.1:8501/frontiers?data=moons&k3=5&why=1%2C0",
        " <https://class.example/ml/frontiers/?data=moons&amp;k3=5&amp;why=1,0#top>\n",
        "localhost:8501/frontiers?mode=lecture&data=moons&embed=true&k3=5&utm_source=x&why=1,0",
        "frontiers?data=moons&k3=5&why=1,0&x=",
    ],
)
def test_a_copied_link_is_the_same_as_its_settings(capsys, link):
    sets = ["--set=data=moons", "--set=k3=5", "--set=why=1,0"]
    assert report(capsys, link) == report(capsys, "frontiers", *sets)


def test_set_overrides_a_link_and_export_takes_one(capsys, tmp_path):
    assert report(capsys, "/frontiers?n=10&k=3", "--set=n=20")["numbers"]["examples"] == 20
    assert (
        main(["export", "http://here/frontiers?n=10&points=AAAAA", "-o", f"{tmp_path}/v.csv"]) == 0
    )
    assert "examples,11" in (tmp_path / "v.csv").read_text()


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("http://here/", "There is no lesson"),
        ("http://[here/frontiers", "is no address"),
        ("http://here/frontiers?k=0", "k must be"),
        ("http://here/frontiers?data=own", "--data FILE"),
        ("http://here/frontiers?panel1=my-knn", "--learners"),
    ],
)
def test_a_link_that_cannot_be_run_says_why(capsys, link, message):
    assert main(["run", link]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.slow
def test_an_exported_script_loads_the_learners_that_its_view_needs(capsys, tmp_path):
    link, script = "frontiers?n=20&panel1=my-knn", tmp_path / "view.py"
    scores = report(capsys, link, "--learners", STARTER)["numbers"]["test_accuracy"]
    assert scores["my-knn"] == scores["knn"]
    assert main(["export", link, "--learners", STARTER, "-o", str(script)]) == 0
    assert json.loads(subprocess.check_output([sys.executable, script]))["test_accuracy"] == scores
    assert main(["export", "frontiers", "--learners", STARTER, "-o", str(script)]) == 0
    assert "my_learners" not in script.read_text()
    assert main(["export", link, "--learners", str(script), "-o", str(script)]) == 2


@pytest.mark.slow
def test_prints_stay_out_of_the_json_and_a_fault_fails_the_command(tmp_path):
    (tmp_path / "mine.py").write_text(CHATTY.format(answer=7))
    command = [sys.executable, "-m", "mlviz", "run", "frontiers?panel1=mine", "--learners=mine.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, list(json.loads(done.stdout)["numbers"]["faults"])) == (1, ["mine"])
    assert (
        "loading\nfitting\nmlviz: mine went wrong in predict, at line 6 of mine.py" in done.stderr
    )


@pytest.mark.parametrize(("answer", "status", "mark"), [(0, 0, "ok"), (7, 1, "FAILED")])
def test_check_tries_each_learner(capsys, tmp_path, answer, status, mark):
    (tmp_path / "mine.py").write_text(CHATTY.format(answer=answer))
    assert main(["check", "voronoi", "--seeds=1", f"--learners={tmp_path}/mine.py"]) == status
    assert capsys.readouterr().out.split()[:2] == [mark, "mine:"]


def test_a_course_may_name_a_learner_but_cannot_bring_one(capsys, tmp_path):
    course = tmp_path / "course.toml"
    course.write_text(
        'format = 1\ntitle = "ML"\n[[lesson]]\nslug = "frontiers"\n'
        '[[lesson.preset]]\nlabel = "Mine"\nlink = "/frontiers?panel1=my-knn"\n'
    )
    assert main(["check", f"--course={course}"]) == 2
    assert "--learners" in capsys.readouterr().err
    assert main(["check", f"--course={course}", "--learners", STARTER]) == 0


def test_a_courses_link_to_the_home_page_is_no_view_of_a_lesson(capsys, tmp_path):
    course = tmp_path / "course.toml"
    course.write_text(
        'format = 1\ntitle = "ML"\n[[lesson]]\nslug = "frontiers"\n'
        '[[lesson.preset]]\nlabel = "Home"\nlink = "http://here/"\n'
    )
    assert main(["check", f"--course={course}"]) == 2
    assert 'Its link leads to "/", not to frontiers.' in capsys.readouterr().err
