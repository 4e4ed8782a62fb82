import json
import socket
from dataclasses import replace
from pathlib import Path

import pytest

from mlviz import catalog
from mlviz.cli import main
from mlviz.frame.lesson import Claim

PENGUINS = str(Path(catalog.__file__).parent / "data/sets/penguins.csv")


def test_run_prints_the_four_accuracies_on_a_file(capsys):
    assert (
        main(["run", "frontiers", "--data", PENGUINS, "--target", "species", "--set", "k=5"]) == 0
    )
    report = json.loads(capsys.readouterr().out)
    assert (report["lesson"], report["settings"]["k"]) == ("frontiers", 5)
    assert list(report["numbers"]["test_accuracy"]) == ["svm", "naive-bayes", "knn", "tree"]
    assert min(report["numbers"]["test_accuracy"].values()) > 0.9


def test_list_names_every_lesson(capsys):
    assert main(["list", "--json"]) == 0
    assert [entry["slug"] for entry in json.loads(capsys.readouterr().out)] == list(catalog.LESSONS)
    assert main(["list"]) == 0
    assert "k=1  (k: a whole number from 1 to 99)" in capsys.readouterr().out


def test_check_fails_on_a_claim_made_false(capsys, monkeypatch):
    assert main(["check", "voronoi", "--seeds", "1"]) == 0
    false = Claim("There are no cells.", lambda numbers: numbers["cells"] == 0)
    lesson = replace(catalog.find("voronoi"), claims=[false])
    monkeypatch.setattr("mlviz.lessons.voronoi.LESSON", lesson)
    assert main(["check", "voronoi", "--seeds", "1"]) == 1
    assert "FAILED     0/1  voronoi: There are no cells." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "allowed"),
    [
        (["run", "nothing"], "frontiers, concepts"),
        (["run", "frontiers", "--set", "k=0"], "from 1 to 99"),
        (["run", "frontiers", "--set", "k"], "NAME=VALUE"),
        (["run", "frontiers", "--set", "kay=1"], "gamma, cost, k"),
        (["run", "frontiers", "--set", "panel1=oracle"], "svm, linear-svm"),
        (["run", "frontiers", "--data", "absent.csv"], "absent.csv"),
        (["run", "frontiers", "--data", PENGUINS, "--target", "kind"], "year, species"),
        (["run", "frontiers", "--data", PENGUINS, "--set", "x=sex"], "bill_length_mm"),
        (["check", "--seeds", "0"], "from 1 to 1000"),
        (["serve", "--port", "0"], "from 1 to 65535"),
        (["dance"], "serve"),
    ],
)
def test_bad_input_gets_one_message_that_names_what_is_allowed(words, allowed, capsys):
    assert main(words) != 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert allowed in err


def test_a_port_in_use_is_refused(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) != 0
    assert "Try another --port" in capsys.readouterr().err
