import pandas as pd
import pytest

from mlviz.errors import InputError
from mlviz.teaching.roster import read_roster
from tests.data.reader.writers import ods, xls, xlsb, xlsx

IDS = ["007", "NA", "1e5", "de la Cruz", "Zoë"]
CANVAS = 'Name,ID,Student\n"    Points Possible",,\n' + "".join(f'"A, B",1,{id}\n' for id in IDS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "student\n" + "\n".join(IDS),
        "STUDENT \r\n\r\n" + "\r\n".join([*IDS, "", "zoë"]),
        "Class list, fall\n\nname;student\n" + "".join(f"Doe, J;{id}\n" for id in IDS),
        "sep=;\nstudent;grade\n" + "".join(f"{id};1,5\n" for id in IDS),
        "student\tname\r" + "".join(f" {id} \tx\r" for id in IDS),
        "student,name\n" + "".join(f'="{id}",x\n' for id in IDS),
        "student\n" + "".join(f"#{id}\n" for id in IDS),
        CANVAS,
    ],
)
def test_ids_stay_text_however_the_gradebook_saved_them(text, encoding, tmp_path):
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    assert read_roster(tmp_path / "r.csv", "student")[0] == IDS


def test_a_workbook_reads_the_same(tmp_path):
    pd.DataFrame({"Name": "x", "SIS ID": [*IDS, 42]}).to_excel(tmp_path / "r.xlsx", startrow=2)
    assert read_roster(tmp_path / "r.xlsx", "sis id") == ([*IDS, "42"], [])


@pytest.mark.parametrize("write", [xlsx, xlsb, xls, ods])
def test_every_kind_of_workbook_gives_its_ids(write, tmp_path):
    (tmp_path / "r").write_bytes(write([["name", "student"], *(["x", id] for id in IDS)]))
    assert read_roster(tmp_path / "r") == (IDS, [])


def test_a_workbook_that_makes_its_parser_panic_is_called_damaged(tmp_path):
    wrong_length = xls([["student"], ["abc"]]).replace(b"\3\0\0abc", b"\0\0\0abc")
    (tmp_path / "r.xls").write_bytes(wrong_length)
    with pytest.raises(InputError, match="workbook is damaged"):
        read_roster(tmp_path / "r.xls")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name;ID\nA;1\n", "It has: Name, ID. Name the column"),
        ("", "empty"),
        ("Student,SIS User ID\nA,1\n", 'such as "SIS User ID"'),
        ("name,student\nDoe, Jane,007\n", "more cells than the header"),
        ("student\n", "no ids"),
    ],
)
def test_a_roster_without_ids_says_what_it_has(text, cause, tmp_path):
    (tmp_path / "r.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_roster(tmp_path / "r.csv")


def test_no_row_is_left_out_in_silence(tmp_path):
    (tmp_path / "r.csv").write_text('name,student\nA,1\nB,\n,\nC,1\n"D,4\nE,5\n"F",6\n')
    ids, warnings = read_roster(tmp_path / "r.csv")
    assert ids == ["1", "6"]
    for warning, cause in zip(
        warnings, ["has no id", "repeats an id", "several lines"], strict=True
    ):
        assert cause in warning
