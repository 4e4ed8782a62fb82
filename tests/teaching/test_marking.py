import io
import zipfile

import pytest

import mlviz
from mlviz.cli import main
from mlviz.teaching import runs
from tests.paths import SAMPLES
from tests.teaching.hand_ins import COURSE, FULL, hand_in, homework, marked, right_answers, rows_of

pytestmark = pytest.mark.slow


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, data in files.items():
            writer.writestr(name, data)
    return archive.getvalue()


def test_a_version_1_hand_in_gets_the_marks_that_it_got(tmp_path):
    [row] = marked(tmp_path, SAMPLES / "formats/hand-in-1.json")
    points = {"spare": "1", "smooth": "2", "survey": "0.5", "fool": "1", "why": "Because."}
    assert row == {"student": "s0042", **points, "total": "4.5", "note": ""}


def test_a_class_is_marked_from_a_zip_and_a_folder_and_nothing_is_dropped(tmp_path, capsys):
    drawn = right_answers("007")
    alone = {name: drawn[name] for name in ("smooth", "why")}
    (tmp_path / "late").mkdir()
    (tmp_path / "late/mine.txt").write_text(hand_in("twice", alone).decode(), "utf-16")
    (tmp_path / "late/.DS_Store").write_bytes(b"\0")
    (tmp_path / "roster.csv").write_text("Name;ID\nA;007\nB;7\nC;Twice\nD;away\nE;ZOË\nF;other\n")
    files = {
        "a_1_2_hw1.json": hand_in(" 007 "),
        ".B_assignsubmission_file_/hw1.json": hand_in("7", drawn),
        "../c.json": hand_in("twice", {}),
        "e.zip": zipped({"hw1.json": hand_in("zoe\u0308\u200b", alone), "data.csv": b"a,b"}),
        "f.json": hand_in("other", homework="hw2"),
        "g.json": hand_in("stranger", alone),
        "h.pdf": b"%PDF-1.4",
        "i.json": hand_in("cut")[:-30],
        "j.json": b" " * 50_000_000,
        "k.json": b"[" * 1_000_000,
        "__MACOSX/._a.json": b"\0",
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    roster = "--roster", tmp_path / "roster.csv", "--id-column", "id"
    rows = marked(tmp_path, tmp_path / "all.zip", tmp_path / "late", tmp_path / "late", *roster)
    expected = [
        ("007", FULL, 'fool: The drawing is identical to that of "7".'),
        ("7", 3, 'identical to that of "007"'),
        ("Twice", 0, "One of 2 hand-ins"),
        ("Twice", 2, "mine.txt"),
        ("away", 0, "Missing"),
        ("ZOË", 2, ""),
        ("other", 0, 'for the homework "hw2"'),
        ("stranger", 2, "Unknown id"),
        ("", 0, "h.pdf. It is no hand-in"),
        ("", 0, "i.json. It is no hand-in, or is damaged"),
        ("", 0, "over the limit of 2 MB"),
        ("", 0, "nested over 8 levels"),
    ]
    for row, (student, total, note) in zip(rows, expected, strict=True):
        assert (row["student"], float(row["total"])) == (student, total)
        assert note in row["note"] if note else not row["note"]
    assert "11 of 11" in capsys.readouterr().err
    made = {path.name for path in tmp_path.parent.glob("*.json")} | {
        p.name for p in tmp_path.iterdir()
    }
    assert made == {"late", "roster.csv", "all.zip", "marks.csv"}


def test_odd_answers_get_no_points_and_a_note_and_no_text_can_run(tmp_path):
    bare = right_answers("bare")["survey"]["value"].removesuffix("%")
    cases = {
        "fixed": ({"smooth": {"settings": {"k3": "9", "seed": "1"}}}, 'left out: "k3" and "seed"'),
        "range": ({"smooth": {"settings": {"k": "1000"}}}, "smooth: k must be a whole number"),
        "nested": ({"smooth": {"settings": {"k": {"a": []}}}}, "smooth: k must be"),
        "shape": ({"smooth": 9, "spare": {"settings": {}}}, "spare: The answer is damaged"),
        "words": ({"spare": {"value": "lots"}}, '"lots" is no number'),
        "huge": ({"spare": {"value": "1e999"}, "survey": {"value": "9e999"}}, ""),
        "points": ({"fool": {"settings": {"points": "A" * 30_000}}}, "at most 5,000 points"),
        "marks": ({"total": 99, "spare": {"points": 1, "value": ""}}, 'lacks: "total"'),
        "bare": ({"survey": {"value": bare}}, "would be right with a percent sign"),
        "long": ({"why": {"value": "x" * 20_000}}, "first 10,000 characters"),
        "=cmd|x": ({"why": {"value": " =1+1;@SUM(A1)\n-2\ud800\0"}}, ""),
    }
    for number, (student, (answers, _)) in enumerate(cases.items()):
        (tmp_path / f"{number}.json").write_bytes(hand_in(student, answers))
    rows = {row["student"]: row for row in marked(tmp_path, tmp_path)}
    assert rows["'=cmd|x"]["why"] == "'=1+1;'@SUM(A1)\n'-2"
    for student, (_, note) in cases.items():
        row = rows.get(student) or rows[f"'{student}"]
        assert row["total"] == "0"
        assert note in row["note"] if note else not row["note"]


def test_a_view_that_takes_too_long_is_stopped_and_the_rest_is_marked(tmp_path, monkeypatch):
    task = '[[homework.task]]\nid = "{}"\nprompt = "?"\nlesson = "learning-curves"\n{}\n'.format
    goal = 'free = ["runs", "rule_count"]\ngoal = [{ number = "runs", at_least = 1 }]'
    head = 'format = 2\ntitle = "T"\n[[homework]]\nid = "hw1"\ntitle = "H"\n'
    (tmp_path / "c.toml").write_text(head + task("a", goal) + task("b", goal))
    slow, quick = {"runs": "100", "rule_count": 256}, {"runs": "3", "rule_count": 1}
    answers = {"a": {"settings": slow}, "b": {"settings": quick}}
    (tmp_path / "h.json").write_bytes(hand_in("s", answers))
    monkeypatch.setattr(runs, "MAX_SECONDS", 12)
    [row] = marked(tmp_path, tmp_path / "h.json", course=tmp_path / "c.toml")
    assert (row["a"], row["b"]) == ("0", "1")
    assert row["note"] == "a: Its view took over 12 seconds, and was stopped."


def test_the_key_has_each_students_seed_and_numbers(tmp_path):
    (tmp_path / "roster.csv").write_text("student\n007\n7\n")
    words = ["homework", "key", COURSE, "HW1", "--roster", tmp_path / "roster.csv"]
    assert main([*map(str, words), "-o", str(tmp_path / "key.csv")]) == 0
    rows = rows_of(tmp_path / "key.csv")
    assert [list(row) for row in rows] == [["student", "seed", "spare", "survey"]] * 2
    assert [row["student"] for row in rows] == ["007", "7"]
    for row in rows:
        assert int(row["seed"]) == homework().seed_of(row["student"])
        assert int(row["spare"]) == mlviz.lesson("voronoi", n=80, seed=row["seed"]).numbers["spare"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["hw9", "{}/h.json", "-o", "{}/m.csv"], 'no homework "hw9". Choose from: hw1'),
        (["hw1", "{}/gone", "-o", "{}/m.csv"], "no such file or folder"),
        (["hw1", "{}/empty", "-o", "{}/m.csv"], "There are no files"),
        (["hw1", "{}/h.json", "-o", "{}/h.json"], "must end in .csv"),
        (["hw1", "{}/h.json", "-o", "{}/gone/m.csv"], "no such folder"),
        (["hw1", "{}/h.json", "--roster", "{}/r.csv", "-o", "{}/r.csv"], "would overwrite"),
    ],
)
def test_a_slip_in_the_command_is_named_before_any_work(words, cause, tmp_path, capsys):
    (tmp_path / "h.json").write_text("{}")
    (tmp_path / "r.csv").write_text("student\na\n")
    (tmp_path / "empty").mkdir()
    assert main(["homework", "mark", str(COURSE), *(w.format(tmp_path) for w in words)]) == 2
    assert cause in capsys.readouterr().err
