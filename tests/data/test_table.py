import pandas as pd
import pytest

from mlviz.data.reader import parse
from mlviz.data.table import ColumnInfo, Table
from mlviz.errors import InputError

TEXT = b"""name,zip,size,tame,same,kg,class
Ann,007,high,yes,k,1.5,a
Bo,010,low,?,k,2.5,b
Cy,007,medium,no,k,3.5,a
Di,020,low,no,k,4.5,
"""


@pytest.fixture(scope="module")
def table():
    return parse({"t.csv": TEXT})


def test_a_dataset_leaves_out_ignored_columns_and_rows_without_a_class(table):
    data = table.dataset()
    assert list(data.ignored) == ["name"]
    assert list(map(str, data.X.dtypes)) == [
        "float64",
        "category",
        "boolean",
        "category",
        "float64",
    ]
    assert data.notes == ("1 row has no class and is left out.",)


def test_retyping_loses_nothing(table):
    for type in ("ignored", "ordered", "continuous", "hierarchical", "nominal"):
        table = table.retyped(ColumnInfo("zip", type))
    assert table.dataset().X.zip.tolist() == ["007", "010", "007"]


def test_orders_and_hierarchies_reach_the_dataset_and_come_back(table):
    table = table.retyped(ColumnInfo("size", "ordered"))
    table = table.retyped(ColumnInfo("name", "hierarchical", parents={"ann ": "A", "Bo": "a"}))
    data = table.dataset()
    assert data.X["size"].cat.codes.tolist() == [2, 0, 1]
    assert data.hierarchies == {"name": {"Ann": "A", "Bo": "A"}}
    again = Table.of(data).dataset()
    pd.testing.assert_frame_equal(again.X, data.X, check_categorical=False)
    assert again.hierarchies == data.hierarchies


def test_a_threshold_makes_a_concept_of_a_number(table):
    assert table.aimed("kg", 2.5).dataset().y.tolist() == ["2.5 or below"] * 2 + ["above 2.5"] * 2


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (ColumnInfo("size", "continuous"), '"high" is not a number'),
        (ColumnInfo("size", "boolean"), "3 values"),
        (ColumnInfo("size", "ordered", ("low", "HIGH")), "leaves out medium"),
        (ColumnInfo("size", "hierarchical", parents={"low": "x", "x": "low"}), "kind of itself"),
    ],
)
def test_an_impossible_type_is_refused(table, column, message):
    with pytest.raises(InputError, match=message):
        table.retyped(column)


@pytest.mark.parametrize(
    ("target", "threshold", "message"),
    [
        ("same", None, "only one class"),
        ("name", None, "different value in every row"),
        ("kg", None, "Use a threshold"),
        ("kg", 4.5, "from 1.5 to 4.5"),
        ("absent", None, "Use: name, zip"),
    ],
)
def test_an_impossible_target_is_refused(table, target, threshold, message):
    with pytest.raises(InputError, match=message):
        table.aimed(target, threshold)
