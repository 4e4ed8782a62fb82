import csv
import json
import subprocess
import sys

import nbclient
import nbformat
import pytest

import mlviz
from mlviz import export
from mlviz.cli import main
from tests.paths import ROOT

NAME = "<script>alert('x')</script>"


@pytest.fixture
def table(tmp_path):
    rows = [(i, i * 7 % 5, "=1+1" if i < 10 else NAME) for i in range(20)]
    with (tmp_path / "it's.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("<b>x</b>", "$5 to $9", 'a"""b'), *rows])
    return ["--data", str(tmp_path / "it's.csv"), "--target", 'a"""b']


def test_a_script_recomputes_the_numbers_of_a_table_from_anywhere(table, tmp_path, capsys):
    view = ["frontiers", "--set", "k=3", *table]
    assert main(["export", *view, "-o", str(tmp_path / "view.py")]) == main(["run", *view]) == 0
    printed = subprocess.check_output([sys.executable, tmp_path / "view.py"], cwd=ROOT)
    assert json.loads(printed) == json.loads(capsys.readouterr().out)["numbers"]


def test_a_tables_words_stay_text_in_the_page(table, tmp_path):
    assert main(["export", "frontiers", *table, "-o", str(tmp_path / "view.html")]) == 0
    body = (tmp_path / "view.html").read_text().split("</head><body>")[1]
    assert NAME not in body
    assert "&lt;script&gt;alert" in body.replace("\\u0026", "&")


def test_numbers_are_flattened_and_no_cell_is_a_formula():
    lines = export.numbers_csv({"n": -3, "=by": {"a": [0.5, "=1+1"]}}).decode().splitlines()
    assert lines == ["name,value", "n,-3", "'=by[a][0],0.5", "'=by[a][1],'=1+1"]


def test_a_bad_output_is_refused_and_the_table_is_never_overwritten(table, tmp_path, capsys):
    for output, cause in (
        ("x.png", ".html, .csv or .py"),
        ("no/x.py", "Cannot write"),
        ("it's.csv", "overwrite"),
    ):
        assert main(["export", "voronoi", *table, "-o", str(tmp_path / output)]) != 0
        assert cause in capsys.readouterr().err


@pytest.mark.slow
def test_the_example_notebook_shows_its_figures_without_streamlit():
    notebook = nbformat.read(ROOT / "examples/notebook.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("import sys; 'streamlit' in sys.modules"))
    nbclient.execute(notebook, cwd=ROOT)
    kinds = [kind for output in notebook.cells[1].outputs for kind in output.data]
    assert kinds.count("application/vnd.plotly.v1+json") == 4
    assert notebook.cells[-1].outputs[0].data["text/plain"] == "False"
    assert mlviz.lesson("voronoi")._repr_html_().count("Whose neighborhood is this?") == 2
