"""However a table is saved, it is the same Dataset."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import dump_svmlight_file

from mlviz import read_table
from mlviz.data.reader import parse
from mlviz.data.saved import save
from tests.data.reader.writers import FORMATS, ods, written, xls, xlsb, xlsx

HEADER = ["città", "größe", "âge", "espèce"]
ROWS = [
    ["Zürich, Altstadt", 1.5, 30, "élan"],
    ["Köln", None, 41, "bär"],
    ["Köln", 2.25, 1200, "élan"],
    ["Zürich, Altstadt", -0.5, 7, "bär"],
    ["Nîmes", 10.75, 19, "élan"],
]


WORDS = ["crème brûlée", "a, b", "c;d", 'say "hi"', "None", "<b>x</b>", "$5 to $9", "=1+1", "it's"]
BEYOND_LATIN = ["Łódź", "кошка", "猫", "🙂 ok"]
ALL = [HEADER, *ROWS]
CLEAN = written(ALL)
ARFF = """% animals
@RELATION animals
@attribute città {'Zürich, Altstadt', Köln, Nîmes}
@attribute 'größe' REAL
@attribute âge integer [1,2000]
@attribute espèce {élan, bär}
@data
"""
NAMES = """élan, bär. | the classes
città: Zürich\\, Altstadt,
   Köln, Nîmes.
größe: continuous.
âge: continuous.
"""
WAYS = {
    "clean.csv": CLEAN,
    "bom.csv": written(ALL, end="\r\n").encode("utf-8-sig"),
    "old-mac.csv": written(ALL, end="\r"),
    "german.csv": written(ALL, ";", ",", end="\r\n").encode("cp1252"),
    "thousands.csv": written(ALL, ";", ",").replace("1200", "1.200"),
    "quoted-thousands.csv": CLEAN.replace("1200", '"1,200"'),
    "unicode.txt": written(ALL, "\t").encode("utf-16"),
    "pipes.txt": written(ALL, "|", gap="NA"),
    "spaces.data": written(ALL, " ", gap="?").replace(" 3", "  \t3"),
    "sep.csv": "sep=;\n" + written(ALL, ";"),
    "title.csv": "My animals, spring term\nBy:,me\n\n" + CLEAN,
    "margins.csv": written([[None] * 6, *([None, *row, None] for row in ALL), [None] * 6]),
    "empty-rows.csv": CLEAN.replace("\n", "\n\n"),
    "padded.csv": written(ALL, ";").replace(";", " ;  "),
    "quoted.csv": written(ALL, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "pandas.csv": pd.DataFrame(ROWS, columns=HEADER).to_csv(),
    "r.txt": written([HEADER, *([i, *row] for i, row in enumerate(ROWS, 1))], " ", gap="NA"),
    "units.csv": written([HEADER, [None, "m", "years", None], *ROWS]),
    "groups.csv": written([["place", "measures", None, None], *ALL]),
    "total.csv": CLEAN + "Total,14,1297,\n\nSource: my notes\n",
    "joined.csv": written([*ALL[:3], HEADER, *ALL[3:]]),
    "markdown.md": "".join(
        f"|{r}|\n" for r in written([HEADER, ["---"] * 4, *ROWS], "|").splitlines()
    ),
    "plain.xlsx": xlsx(ALL),
    "placed.xlsx": xlsx(ALL, top=3, left=2, cover=True),
    "weka.arff": ARFF + written(ROWS, gap="?", quotechar="'"),
    "c45.data": written(ROWS, gap="?", end=".\n", quoting=csv.QUOTE_NONE, escapechar="\\"),
    "orange.tab": written(
        [HEADER, ["d", "c", "c", "élan bär"], ["", "", "", "class"], *ROWS], "\t"
    ),
}


def assert_holds(data, header, rows):
    expected = pd.DataFrame(rows, columns=header)
    X = expected.iloc[:, :-1].apply(lambda c: c.astype("category" if c.dtype == "str" else float))
    pd.testing.assert_frame_equal(data.X, X, check_exact=True)
    pd.testing.assert_series_equal(data.y, expected.iloc[:, -1])


@pytest.mark.parametrize("name", WAYS)
def test_one_table_saved_in_many_ways_is_one_dataset(name, tmp_path):
    content, path, header = WAYS[name], tmp_path / name, HEADER
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    if name == "c45.data":
        path, header = path.with_suffix(".names"), [*HEADER[:-1], "class"]
        path.write_bytes(NAMES.encode())
    assert_holds(read_table(path), header, ROWS)


def picker(rng):
    return lambda *options: options[rng.integers(len(options))]


def random_table(rng, words=WORDS):
    pick, count, columns = picker(rng), int(rng.integers(10, 40)), []
    for _ in range(rng.integers(1, 6)):
        values = pick(
            (rng.normal(size=count) * 10.0 ** rng.integers(0, 6)).round(pick(1, 2, 5)),
            rng.integers(-50, 5000, count),
            rng.choice(rng.choice(words, 3, replace=False), count),
        )
        columns.append([None if rng.random() < 0.1 else value for value in values.tolist()])
    columns.append(rng.permutation(np.resize(["sí", "None", "x y"], count)).tolist())
    header = [f"{pick('größe', 'top speed', 'w, net')} {j}" for j in range(len(columns))]
    return header, [list(row) for row in zip(*columns, strict=True)]


def read_back(name, data, header):
    return parse({name: data}).aimed(header[-1])


@pytest.mark.parametrize("seed", range(200))
def test_a_random_table_in_a_random_dialect_reads_back(seed):
    rng = np.random.default_rng(seed)
    pick = picker(rng)
    encoding = pick("utf-8", "utf-8-sig", "utf-16", "cp1252")
    header, rows = random_table(rng, WORDS if encoding == "cp1252" else WORDS + BEYOND_LATIN)
    separator = pick(",", ";", "\t", "|", " ")
    unit = ["cm", "[kg]", "%", "µg/m³", "1/min", "°C", "in 1000 €"]
    numeric = [any(isinstance(cell, int | float) for cell in c) for c in zip(*rows, strict=True)]
    units = [pick(*unit) if number else "-" for number in numeric]
    survey = [[f"What is {name}?" for name in header], ['{"ImportId":"Q"}'] * len(header)]
    further = pick([], [], survey, [units] if any(numeric) else [])
    lines = [*pick([], [], [["Survey"]], [["Survey"], []]), header, *further, *rows]
    lines.insert(int(rng.integers(len(lines) - 5, len(lines))), [])
    text = written(
        pick(lines, [line for line in lines if line]),
        separator,
        decimal=pick(".", ","),
        gap=pick("?", "NA", "?" if separator == " " else ""),
        end=pick("\n", "\r\n"),
        quoting=pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL),
        quotechar=pick('"', '"', "'"),
    )
    table = read_back("t.txt", text.encode(encoding), header)
    assert_holds(table.dataset(), header, rows)
    assert_holds(parse({"t": save(table)}).dataset(), header, rows)


@pytest.mark.parametrize("name", FORMATS)
def test_random_tables_in_every_format_read_back(name):
    for seed in range(12):
        header, rows = random_table(np.random.default_rng(seed), WORDS + BEYOND_LATIN)
        table = read_back(name, FORMATS[name]([header, *rows]), header)
        assert_holds(table.dataset(), header, rows)


@pytest.mark.parametrize("pad", ["\t", "  "])
def test_random_tables_lined_up_with_runs_read_back(pad):
    for seed in range(20):
        rng = np.random.default_rng(seed)
        header, rows = random_table(rng, ["crème brûlée", "Łódź", "x y z", "€"])
        cells = [["?" if cell is None else str(cell) for cell in row] for row in [header, *rows]]
        text = "\n".join("".join(c + pad * rng.integers(1, 4) for c in row) for row in cells)
        assert_holds(read_back("t.txt", text.encode(), header).dataset(), header, rows)


@pytest.mark.parametrize("write", [xlsx, xlsb, xls, ods])
def test_random_tables_with_merged_classes_read_back(write):
    for seed in range(5):
        header, rows = random_table(np.random.default_rng(seed), BEYOND_LATIN)
        rows = sorted((row for row in rows if row.count(None) < len(row) - 1), key=lambda r: r[-1])
        table = read_back("t", write([header, *rows], merged=len(header) - 1), header)
        assert_holds(table.dataset(), header, rows)


@pytest.mark.parametrize("seed", range(10))
def test_what_scikit_learn_and_numpy_write_reads_back(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, 4)).round(3) * (rng.random((30, 4)) < 0.6)
    y = rng.permutation(np.resize([-1, 2, 10], 30))
    sparse, dense = io.BytesIO(), io.BytesIO()
    dump_svmlight_file(X, y, sparse, zero_based=bool(seed % 2), comment="Größe")
    separator = " ,\t"[seed % 3]
    names = ["größe", "b", "c", "d", "art"]
    header = "Made in the lab\n" * (seed % 2) + separator.join(names)
    np.savetxt(dense, np.c_[X, y], delimiter=separator, header=header, encoding="utf-8")
    for file in (sparse, dense):
        data = parse({"t.txt": file.getvalue()}).dataset()
        np.testing.assert_allclose(data.X, X)
        assert data.y.tolist() == list(map(str, y))
    assert [*data.X, data.y.name] == names


@pytest.mark.parametrize("seed", range(50))
def test_valid_utf_8_is_utf_8_however_little_of_it_is_not_ascii(seed):
    rng = np.random.default_rng(seed)
    sign = picker(rng)(*"€£°µéßñ½–’ŁЖ猫")
    rows = [f"{i},w{sign * (rng.random() < 0.3)}" for i in range(rng.integers(3, 150))]
    table = parse({"t.csv": "\n".join(["x,class", f"1,w{sign}", "2,w", *rows]).encode()})
    assert set(table.classes()) == {"w", f"w{sign}"}
