"""What the reader decides about headers, numbers, types and the target."""

import io
import json

import numpy as np
import openpyxl
import pytest

from mlviz import read_table
from mlviz.cli import main
from mlviz.data.reader import parse
from mlviz.data.table import Dialect
from tests.paths import SAMPLES

LABEL_NONE = SAMPLES / "cases/label_none.csv"


def read(text, **dialect):
    return parse({"pasted table": text.encode()}, Dialect(**dialect))


def column(cells, name="v", separator=";", **dialect):
    rows = [f"{cell}{separator}{'ab'[i % 2]}" for i, cell in enumerate(cells)]
    return read("\n".join([f"{name}{separator}class", *rows]), **dialect)


def test_a_class_called_none_stays_a_class():
    assert read_table(LABEL_NONE).y.value_counts().to_dict() == {"None": 3, "Mild": 2, "Severe": 1}


def test_inspect_reports_the_reading(capsys):
    assert main(["inspect", str(LABEL_NONE), "--json", "--target", " LABEL "]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["rows"], report["target"], report["default_accuracy"]) == (6, "label", 0.5)
    assert [c["type"] for c in report["columns"]] == ["continuous", "continuous", "nominal"]
    assert main(["inspect", str(LABEL_NONE)]) == 0
    assert "Target: label (Mild 2, None 3, Severe 1)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7]),
        (["1,234.5", "2,000", "1,00,000"], [1234.5, 2000, 100000]),
        (["1 234,5", "2\xa0000", "1'000"], [1234.5, 2000, 1000]),
        (["1,5", "2.5", "3."], [1.5, 2.5, 3]),
        (["−2", "(3)", "4-", "+5", "１２"], [-2, -3, -4, 5, 12]),
        (["$1,200.50", "-$3", "$4"], [1200.5, -3, 4]),
        (["12 kg", "3kg", "4"], [12, 3, 4]),
        (["5%", "7,5 %", "-"], [5, 7.5, np.nan]),
        (["1", "inf", "-Infinity", "1e999", "2"], [1, np.nan, np.nan, np.nan, 2]),
        (["1", "#DIV/0!", "n/a", "2", "none"], [1, np.nan, np.nan, 2, np.nan]),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    np.testing.assert_array_equal(column(cells).dataset().X.v, numbers)


def test_a_number_with_two_readings_is_named_and_the_decimal_mark_settles_it():
    cells = ["1,250", "2,500", "3,125"]
    assert 'line 2, "1,250" could be read two ways' in column(cells).dataset().notes[0]
    assert column(cells, decimal=",").dataset().X.v[0] == 1.25
    settled = column(cells, decimal=".").dataset()
    assert (settled.X.v[0], settled.notes) == (1250, ())


def test_a_slip_among_numbers_is_named_and_kept():
    table = column(["1", "2", "3o", "4", "5"])
    assert table.missing("v") == 1
    assert 'line 4, "3o"' in table.dataset().notes[0]
    assert "3o" in table.values("v")


@pytest.mark.parametrize(
    ("name", "cells", "type"),
    [
        ("v", ["Yes", "yes ", "NO", "y"], "boolean"),
        ("v", ["0", "1", "1.0"], "boolean"),
        ("v", ["1", "2", "3+", "3+", "1"], "nominal"),
        ("v", ["5 kg", "3 lb", "5 kg"], "nominal"),
        ("v", ["$5 to $9", "$10 to $14", "$5 to $9"], "nominal"),
        ("v", ["2024-01-31", "31.1.2024", "1/31/24", "Jan 31, 2024", "3 May 2024"], "ignored"),
        ("v", [f"remark {letter}" for letter in "abcdefghij"], "ignored"),
        ("v", ["", "?"], "ignored"),
        ("PassengerId", ["7", "3", "9"], "ignored"),
        ("acid", ["7", "3", "9"], "continuous"),
    ],
)
def test_types(name, cells, type):
    assert column(cells, name).columns[0].type == type


def test_spellings_are_one_value_unless_case_is_all_that_differs():
    assert column(["Red", "red ", "Red", "dark  blue", "Dark blue"]).values("v") == [
        "dark  blue",
        "Red",
    ]
    assert column(["café", "cafe\u0301", "café.", "ｃａｆé", "tea"]).values("v") == ["café", "tea"]
    assert len(column(["AA", "Aa", "aa", "Aa"]).values("v")) == 3


def test_what_is_given_overrides_the_guess():
    text = "é;b,c\n1;2,x\n3;4,y\n"
    assert read(text).dialect == Dialect("utf_8", ";", ".", 1, first_line=2)
    assert list(read(text, separator=",", encoding="cp1252").cells) == ["Ã©;b", "c"]
    assert len(read(text, header_line=0).cells) == 3
    assert list(read(text, header_line=2).cells) == ["1", "2,x"]


def test_blank_and_repeated_names_are_told_apart():
    assert list(read("x,,x,x (2)\n1,2,3,a\n4,5,6,b").cells) == ["x", "column 2", "x (3)", "x (2)"]


def test_a_sheet_can_be_chosen():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Other")):
        for row in ([sheet.title, "class"], [1.234, True], [2, False]):
            sheet.append(row)
    book.save(out)
    table = parse({"b.xlsx": out.getvalue()}, Dialect(sheet="Other"))
    assert (table.sheets, table.dataset().X.Other[0]) == (("Sheet", "Other"), 1.234)


def test_sparse_arff_and_a_declared_na():
    head = "@relation r\n@attribute x numeric\n@attribute at {NA,EU}\n@data\n"
    data = read(head + "{0 3}\n{1 EU}\n2,'EU' % why\n").dataset()
    assert (data.X.x.tolist(), data.y.tolist()) == ([3, 0, 2], ["NA", "EU", "EU"])


def test_a_names_file_of_prose_is_passed_over():
    names = b"1. Title: Plants\n\n2. Sources:\n  (a) Me.\n"
    assert parse({"p.names": names, "p.data": b"1,a\n2,b\n3,a\n"}).cells.shape == (3, 2)
