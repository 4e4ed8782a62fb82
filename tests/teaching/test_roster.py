import pandas as pd
import pytest

from mlviz.errors import InputError
from mlviz.teaching.roster import read_roster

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
        CANVAS,
    ],
)
def test_ids_stay_text_however_the_gradebook_saved_them(text, encoding, tmp_path):
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    assert read_roster(tmp_path / "r.csv", "student") == IDS


def test_a_workbook_reads_the_same(tmp_path):
    pd.DataFrame({"Name": "x", "SIS ID": [*IDS, 42]}).to_excel(tmp_path / "r.xlsx", startrow=2)
    assert read_roster(tmp_path / "r.xlsx", "sis id") == [*IDS, "42"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name;ID\nA;1\n", "It has: Name, ID. Name the column"),
        ("", "empty"),
        ("student\n", "no ids"),
    ],
)
def test_a_roster_without_ids_says_what_it_has(text, cause, tmp_path):
    (tmp_path / "r.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_roster(tmp_path / "r.csv", "student")
