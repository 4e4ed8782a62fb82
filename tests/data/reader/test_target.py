"""Which column is taken for the class, and whether the table owns up to a guess."""

import numpy as np
import pandas as pd
import pytest

from mlviz import read_table
from mlviz.data.reader import parse
from mlviz.data.saved import save
from mlviz.data.table import Dialect

ROWS = 400


def read(text, **dialect):
    return parse({"t.csv": text.encode()}, Dialect(**dialect))


def made(spec, header=True):
    """`spec` gives each column as name:kind, where the kind is w(ords), i(ntegers) or f(loats)."""
    rng, columns = np.random.default_rng(0), {}
    for name, kind in (column.split(":") for column in spec.split()):
        values = rng.integers(int(kind[1:] or 1000), size=ROWS)
        columns[name] = {"w": np.char.add("v", values.astype(str)), "i": values, "f": values / 7}[
            kind[0]
        ]
    return read(pd.DataFrame(columns).to_csv(index=False, header=header))


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Class,x,sex\na,1,m\nb,2,f\na,3,f", "Class"),
        ("kind,x,y\na,1,1.5\nb,2,2.5\na,3,4", "kind"),
        ("x,kind,day\n1,a,2024-01-01\n2,b,2024-01-02\n3,a,2024-01-03", "kind"),
        ("x,y\n1,1.5\n2,2.5\n3,4", None),
        ("x,y\n1,a\n2,a\n3,a", None),
    ],
)
def test_the_target_is_guessed_or_left_open(text, target):
    assert read(text).target == target


@pytest.mark.parametrize(
    ("spec", "target"),
    [
        # In the shapes of published tables: letters, mushrooms, credit, the Titanic twice.
        ("lettr:w26 xbox:i16 ybox:i16 onpix:i16 yedgex:i16", "lettr"),
        ("type:w2 cap_shape:w6 odor:w9 habitat:w7", "type"),
        ("balance:w4 amount:i default:i2 phone:w2 job:w4", "default"),
        ("Survived:i2 Pclass:i3 Sex:w2 Fare:f Embarked:w3", "Survived"),
        ("survived:i2 fare:f class:w3 alone:w2", "survived"),
        ("diagnosis:w2 radius:f texture:f", "diagnosis"),
        # And these have their class last: bank, wine, abalone, cars, lenses, purchases.
        ("age:i60 default:w2 job:w9 y:w2", "y"),
        ("age:i60 job:w9 default:w2 subscribed:w2", "subscribed"),
        ("type:w2 acid:f sugar:f quality:i7", "quality"),
        ("s:w3 length:f weight:f rings:i25", "rings"),
        ("buying:w4 doors:w4 safety:w3 acceptability:w4", "acceptability"),
        ("sex:w2 visits:i9 calls:i9 plan:i4", "plan"),
        ("age:i60 diagnosis:w5 bp:f readmitted:w3", "readmitted"),
        ("species:w3 weight:f age:i20 health:w3", "health"),
        ("school:w4 q1:i5 q2:i5 cluster:i3", "cluster"),
        ("Class:w4 Sex:w2 Age:w2 Survived:w2", "Survived"),
        ("fruit:w3 x:i9 y:i9", "fruit"),
        ("sky:w3 wind:w2 swim:w2 remarks:w1", "swim"),
        ("category:w5 price:f returned:w2", "returned"),
    ],
)
def test_a_guess_follows_names_and_shapes_and_says_that_it_is_one(spec, target):
    table = made(spec)
    assert (table.target, table.guessed) == (target, True)
    assert table.dataset().notes[0].startswith(f'The class is a guess: "{target}"')


@pytest.mark.parametrize(
    ("spec", "place"),
    [("a:w26 b:i16 c:i16 d:i16", 1), ("a:i3 b:f c:f d:f", 1), ("a:w3 b:f c:f d:i25", 4)],
)
def test_without_names_the_shapes_decide(spec, place):
    assert made(spec, header=False).target == f"column {place}"


@pytest.mark.parametrize("place", [0, 9])
def test_among_nameless_words_the_class_is_the_end_that_the_features_tell_of(place):
    rng = np.random.default_rng(0)
    codes = rng.integers(2, size=(ROWS, 10))
    codes[:, 4] = codes[:, place] ^ (rng.random(ROWS) < 0.03)
    text = "\n".join(",".join("pe"[code] for code in row) for row in codes)
    assert read(text).target == f"column {place + 1}"


def test_a_class_that_is_named_chosen_or_saved_is_no_guess(tmp_path):
    (path := tmp_path / "t.csv").write_text("x,pet\n1,cat\n2,dog\n3,cat\n")
    guess = read(path.read_text())
    assert read_table(path).notes == guess.dataset().notes != ()
    assert read_table(path, "pet").notes == guess.aimed("pet").dataset().notes == ()
    assert not parse({"t": save(guess)}).guessed
    assert not made("x:f Label:w2 z:w2").guessed


def test_na_can_be_a_value_in_one_column_and_stay_a_gap_in_the_others():
    text = "kg,color,region\n1,red,NA\nNA,NA,EU\n3,red,NA\n4,blue,AS\n5,red,EU\n"
    table = read(text)
    assert table.gaps == (("color", "NA"), ("region", "NA"))
    assert '"NA" counts as missing' in " ".join(table.dataset().notes)
    data = read(text, values=(("region", "NA"),)).dataset()
    assert data.y.tolist() == ["NA", "EU", "NA", "AS", "EU"]
    assert data.X.isna().sum().tolist() == [1, 1]
    assert "counts as missing" not in " ".join(data.notes)


@pytest.mark.parametrize(
    ("name", "numbers", "type"),
    [
        ("n", [i for i in range(1, 40) if i % 7], "ignored"),
        ("X", [i for i in range(2, 80) if i % 5 in (2, 3)], "ignored"),
        ("rownames", [5, 90, 14, 3, 77, 41], "ignored"),
        ("age", [i for i in range(1, 40) if i % 7], "continuous"),
        ("x", range(1, 30), "continuous"),
        ("experience", [i for i in range(1, 32) if i % 4], "continuous"),
        ("Subject", [51, 52, 54, 55, 59, 60, 61, 66], "ignored"),
        ("price", range(5, 200, 5), "continuous"),
    ],
)
def test_row_numbers_are_ignored_and_measurements_are_not(name, numbers, type):
    rows = (f"{number},{number % 3}.5,{'ab'[number % 2]}" for number in numbers)
    assert read("\n".join([f"{name},v,class", *rows])).columns[0].type == type
