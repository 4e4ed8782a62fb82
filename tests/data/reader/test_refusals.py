import io

import numpy as np
import openpyxl
import pytest

from mlviz.data import limits
from mlviz.data.reader import parse, workbook
from mlviz.errors import InputError

PICTURE = b"\x89PNG\r\n\x1a\n" + np.random.default_rng(0).bytes(500)
REFUSED = {
    "empty": (b"", "empty"),
    "blank": (b"\xef\xbb\xbf \r\n", "empty"),
    "picture": (PICTURE, "not a text file"),
    "old workbook": (b"\xd0\xcf\x11\xe0" + bytes(100), "Save it again as .xlsx"),
    "json": (b'[{"a": 1, "b": 2}]', "Save it as CSV"),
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
    monkeypatch.setattr(workbook, "to_cells", None)
    with pytest.raises(InputError, match="limit of 10 rows"):
        parse({"t.xlsx": out.getvalue()})
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="Unpacked"):
        parse({"t.xlsx": out.getvalue()})


def test_a_names_file_needs_its_data():
    with pytest.raises(InputError, match=r"Give its \.data file"):
        parse({"t.names": b"a, b.\nx: continuous.\n"})
