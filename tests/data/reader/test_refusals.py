import gzip
import io
import pickle

import numpy as np
import openpyxl
import pytest

from mlviz.data import limits
from mlviz.data.reader import parse, workbook
from mlviz.errors import InputError
from tests.data.reader.writers import FORMATS, parquet, xlsx, zipped

PICTURE = b"\x89PNG\r\n\x1a\n" + np.random.default_rng(0).bytes(500)
REFUSED = {
    "empty": (b"", "empty"),
    "blank": (b"\xef\xbb\xbf \r\n", "empty"),
    "picture": (PICTURE, "a picture"),
    "noise": (PICTURE[8:], "not a text file"),
    "pdf": (b"%PDF-1.7\n1 0 obj", "a PDF"),
    "spss": (b"$FL2@(#) IBM SPSS", "an SPSS file"),
    "r": (gzip.compress(b"RDX3\nX\n\x00\x00"), "an R data file"),
    "pickle": (pickle.dumps([1, 2]), "pickle"),
    "7z": (b"7z\xbc\xaf\x27\x1c", "7-Zip"),
    "web page": (b"\n\n<!DOCTYPE html>\n<html>a,b\n1,2", "web page"),
    "old workbook": (b"\xd0\xcf\x11\xe0" + bytes(100), "workbook is damaged"),
    "cut workbook": (xlsx([["a", "b"], [1, 2]])[:-300], "workbook is damaged"),
    "cut zip": (zipped({"a.csv": "x,c\n1,a\n2,b\n"})[:-30], "archive is damaged"),
    "cut gzip": (gzip.compress(b"x,c\n1,a\n2,b\n")[:-10], "archive is damaged"),
    "zip of pictures": (zipped({"cat.png": PICTURE}), "holds only cat.png"),
    "zip of a bad table": (zipped({"a.csv": "x\n1\n2\n"}), '"a.csv" cannot.*one column'),
    "cut parquet": (parquet([["a", "b"], [1, 2]])[:-20], "Parquet file is damaged"),
    "cut json": (b'[{"a": 1, "b": 2},\n{"a": 1', "line 2"),
    "cut json lines": (b'{"a": 1}\n{"a": 2}\n{"a" 3}\n', "line 3"),
    "json settings": (b'{"theme": "dark"}', "no list of records"),
    "deep json": (b'{"a":' * 100_000, "no list of records"),
    "libsvm order": (b"1 1:2 2:3\n-1 1:4 2:1\n1 2:1 1:5\n", "line 3.*indices rise"),
    "libsvm width": (b"1 1:2 900000000:3\n-1 1:4\n", "2,000 columns"),
    "libsvm cells": (b"1 1:2 1999:3\n" * 13_000, "25,000,000 cells"),
    "header only": (b"x,y,class\n", "no rows"),
    "one column": (b"x\n1\n2\n", "only one column"),
    "short row": (b"x,y,c\n1,2,a\n\n3,b\n5,6,a\n", "line 4.*2 cells, not 3"),
    "short last row": (b"x,y,c\n1,2,a\n3,4,b\n\n5,6\n", "line 5"),
    "long row": (b'x,y,c\n1,2,"a\na"\n3,4,5,b\n5,6,a\n', "line 4.*4 cells, not 3"),
    "long first row": (b"x,y,c\n1,2,3,a\n3,4,b\n5,6,a\n", "line 2"),
    "open quote": (b'x,c\n1,a\n2,"b\n3,a\n', "line 3 a quote"),
    "arff row": (b"@relation r\n@attribute x real\n@attribute c {a}\n@data\n1\n", "line 5"),
    "arff type": (b"@relation r\n@attribute x odd\n@data\n1\n", "line 2"),
    "rows": (b"x,c\n" + b"1,a\n" * 200_001, "200,000 rows"),
    "columns": (b"x," * 5000 + b"c\n" + b"1," * 5000 + b"a\n", "2,000 columns"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_gets_a_plain_message(case):
    content, message = REFUSED[case]
    with pytest.raises(InputError, match=message):
        parse({"t.csv": content})


def test_the_limits_on_size():
    assert len(parse({"t.csv": b"x,c\n" + b"1,a\n2,b\n" * 100_000}).cells) == limits.MAX_ROWS
    with pytest.raises(InputError, match="50 MB"):
        parse({"t.csv": bytes(limits.MAX_BYTES + 1)})


def test_a_workbook_is_measured_before_its_rows_are_parsed(monkeypatch):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for i in range(200):
        book.active.append([i, "a"])
    book.save(out)
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    monkeypatch.setattr(workbook, "CalamineWorkbook", None)
    with pytest.raises(InputError, match="limit of 10 rows"):
        parse({"t.xlsx": out.getvalue()})
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="Unpacked"):
        parse({"t.xlsx": out.getvalue()})


def test_a_names_file_needs_its_data():
    with pytest.raises(InputError, match=r"Give its \.data file"):
        parse({"t.names": b"a, b.\nx: continuous.\n"})


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"t.csv": data})])
def test_nothing_is_unpacked_past_the_limit(pack):
    with pytest.raises(InputError, match=r"Unpacked.* 50 MB"):
        parse({"t": pack(bytes(limits.MAX_BYTES + 1))})


def test_a_zipped_document_goes_by_its_own_name():
    with pytest.raises(InputError, match="word processor"):
        parse({"essay.docx": zipped({"word/document.xml": "<w/>"})})


def test_a_workbook_with_a_cell_in_the_far_corner_is_refused():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(out)
    with pytest.raises(InputError, match="very far"):
        parse({"t.xlsx": out.getvalue()})


@pytest.mark.parametrize("name", FORMATS)
def test_a_damaged_file_of_any_format_is_read_or_refused_plainly(name):
    rng = np.random.default_rng(0)
    whole = FORMATS[name]([["x", "kind"], *([i + 0.5, "ab"[i % 2]] for i in range(20))])
    refused = 0
    for _ in range(30):
        data = bytearray(whole[: rng.choice([len(whole), rng.integers(1, len(whole))])])
        data[rng.integers(len(data))] = rng.integers(256)
        try:
            parse({name: bytes(data)})
        except InputError:
            refused += 1
    assert refused
