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
