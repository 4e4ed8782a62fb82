import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from mlviz import read_table
from mlviz.data import saved
from mlviz.data.bundled import bundled
from mlviz.data.reader import parse
from mlviz.data.saved import save
from mlviz.data.table import Table
from mlviz.errors import InputError
from tests.paths import SAMPLES

# Never edit this file: it stands for every data set that anyone saved in version 1.
VERSION_1 = SAMPLES / "formats/data-set-1.mlviz"


@pytest.mark.parametrize("target", [None, "Naps"])
def test_version_1_opens_whole(target):
    data = read_table(VERSION_1, target)
    expected = {
        "kind": pd.Categorical(["cat", "dog", "hen", "dog"]),
        "size": pd.Categorical(["S", "L", "S", "M"], ["S", "M", "L", "XL"], ordered=True),
        "tame": pd.array([True, None, False, True], dtype="boolean"),
        "home": pd.Categorical(
            ["NA", 'Zürich, "Altstadt"', "=1+1", None], data.X.home.cat.categories
        ),
        "kg": [4.25, 30, None, 12],
    }
    pd.testing.assert_frame_equal(data.X, pd.DataFrame(expected))
    assert data.X.home[0] == "NA"
    assert data.y.tolist() == ["above 2.5", "2.5 or below", "2.5 or below", "above 2.5"]
    assert (data.name, data.credit, data.y.name) == ("Café pets", "Made up for this test.", "naps")
    assert data.hierarchies == {
        "kind": {"cat": "mammal", "dog": "mammal", "mammal": "animal", "hen": "animal"}
    }
    assert data.ignored == {"id": "It looks like an id."}


def test_saving_again_changes_nothing_whatever_the_name_or_encoding():
    text = VERSION_1.read_text(encoding="utf-8")
    table = parse({"renamed.csv": text.replace("\n", "\r\n").encode("utf-16")})
    assert save(table).decode() == text


def test_a_bundled_set_keeps_its_numbers_and_credit():
    data = bundled("penguins")
    again = parse({"x": save(Table.of(data))}).dataset()
    pd.testing.assert_frame_equal(again.X[data.continuous], data.X[data.continuous].astype(float))
    assert (again.y.tolist(), again.credit) == (data.y.tolist(), data.credit)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2, "rows": "anything"}, "version 2.*Update mlviz"),
        ({"version": "1"}, '"version"'),
        ({"rows": [["1"]]}, "row 1 does not have 7 cells"),
        ({"columns": [3]}, "damaged"),
        ({"target": "absent"}, "no column"),
        ({"target": "home"}, "target cannot be nominal"),
        ({"threshold": float("inf")}, "finite"),
    ],
)
def test_a_later_or_damaged_file_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        parse({"x": json.dumps(json.loads(VERSION_1.read_bytes()) | change).encode()})


def test_a_file_cut_short_is_refused():
    with pytest.raises(InputError, match="cut short"):
        parse({"x": VERSION_1.read_bytes()[:-30]})


def test_nothing_is_saved_that_is_too_large_to_open(monkeypatch):
    monkeypatch.setattr(saved, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="would not open again"):
        save(parse({"x": VERSION_1.read_bytes()}))


@pytest.mark.parametrize("seed", range(10))
def test_the_size_of_a_saved_table_is_known_without_saving_it(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    letters = [*map(chr, range(40)), "\\", "\x7f", "é", "猫", "🙂"]
    words = [None, *("".join(letters[i] for i in rng.integers(45, size=n)) for n in range(30))]
    table = parse({"x": VERSION_1.read_bytes()})
    cells = rng.choice(np.array(words, object), (rng.integers(1, 1500), len(table.columns)))
    table = replace(table, cells=pd.DataFrame(cells, columns=table.cells.columns, dtype="str"))
    monkeypatch.setattr(saved, "BATCH_CELLS", 1)
    assert saved.size(table) == len(save(table))
    assert json.loads(save(table))["rows"] == cells.tolist()
