import pandas as pd
import pytest

from mlviz.data.reader import parse
from mlviz.data.table import Dialect
from mlviz.errors import InputError
from tests.data.reader.writers import zipped

KAGGLE = zipped(
    {
        "sample_submission.csv": "id,class\n" + "1,a\n2,b\n" * 9,
        "test.csv": "x,z\n" + "1,2\n3,4\n" * 9,
        "train.csv": "x,z,class\n1,2,a\n3,4,b\n5,6,a\n",
    }
)


def test_of_several_files_the_training_set_is_read_and_another_can_be_chosen():
    table = parse({"titanic.zip": KAGGLE})
    assert (table.name, table.notes) == (
        "train.csv",
        ('Of the archive\'s 3 files, this is "train.csv".',),
    )
    assert parse({"titanic.zip": KAGGLE}, Dialect(member="test.csv")).cells.shape == (18, 2)
    with pytest.raises(InputError, match="no file"):
        parse({"titanic.zip": KAGGLE}, Dialect(member="other.csv"))


def test_a_data_file_finds_its_names_in_the_archive():
    files = {
        "Index": "Index of golf\n" * 99,
        "golf.names": "yes, no.\nheat: continuous.\n",
        "golf.data": "20,yes\n30,no\n25,yes\n",
        "other.data": "1,a\n2,b\n" * 9,
    }
    assert list(parse({"golf.zip": zipped(files)}).cells) == ["heat", "class"]


def test_parquet_keeps_an_order_and_sets_lists_aside():
    size = pd.Categorical(["S", "L", "M", "S"], ["S", "M", "L"], ordered=True)
    frame = pd.DataFrame({"size": size, "tags": [[1], [], [2], [3]], "class": [True, False] * 2})
    data = parse({"t.parquet": frame.to_parquet()}).dataset()
    pd.testing.assert_frame_equal(data.X, frame[["size"]])
    assert list(data.ignored) == ["tags"]


def test_nested_json_records_are_flattened():
    text = '[{"size": {"kg": 1.50, "m": 2}, "ok": true}, {"size": {"kg": 3}, "ok": false}]'
    cells = parse({"t.json": text.encode()}).cells.fillna("?")
    expected = {"size.kg": ["1.50", "3"], "size.m": ["2", "?"], "ok": ["true", "false"]}
    assert cells.to_dict("list") == expected


@pytest.mark.parametrize(
    "text",
    [
        '{"oak": [{"m": 1}, {"m": 2}], "elm": [{"m": 3}]}',
        '{"fields": [{"id": "m"}, {"id": "k"}], "records": [[1, "oak"], [2, "oak"], [3, "elm"]]}',
        '{"meta": {"v": 1}, "result": {"records": [{"m": 1, "k": "oak"}, {"m": 2, "k": "oak"},'
        ' {"m": 3, "k": "elm"}]}}',
        '["m", "k"]\n[1, "oak"]\n[2, "oak"]\n[3, "elm"]\n',
    ],
)
def test_json_as_web_services_give_it(text):
    data = parse({"t.json": text.encode()}).dataset()
    assert (data.X["m"].tolist(), data.y.tolist()) == ([1, 2, 3], ["oak", "oak", "elm"])


@pytest.mark.parametrize("name", ["covid_latest.csv", "Metabolic Syndrome.csv", "train.txt"])
def test_the_main_table_is_told_from_those_beside_it(name):
    files = {"columns.csv": "x,c\n" + "1,a\n2,b\n" * 9, name: "x,c\n1,a\n2,b\n3,a\n"}
    assert parse({"set.zip": zipped(files)}).name == name
