"""However a table is saved, it is the same Dataset."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from mlviz import read_table
from mlviz.data.reader import parse
from mlviz.data.saved import save

HEADER = ["città", "größe", "âge", "espèce"]
ROWS = [
    ["Zürich, Altstadt", 1.5, 30, "élan"],
    ["Köln", None, 41, "bär"],
    ["Köln", 2.25, 1200, "élan"],
    ["Zürich, Altstadt", -0.5, 7, "bär"],
    ["Nîmes", 10.75, 19, "élan"],
]


def written(rows, separator=",", decimal=".", gap="", end="\n", **options):
    def text(cell):
        if isinstance(cell, float):
            return repr(cell).replace(".", decimal)
        return gap if cell is None else cell

    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator=end, **options)
    writer.writerows([map(text, row) for row in rows])
    return out.getvalue()


def workbook(rows, top=0, left=0, cover=False):
    book, out = openpyxl.Workbook(), io.BytesIO()
    sheet = book.active
    if cover:
        sheet.append(["Homework 1"])
        sheet = book.create_sheet("Data")
    if top:
        sheet.append(["My animals"])
    for i, row in enumerate(rows, top + 1):
        for j, cell in enumerate(row, left + 1):
            sheet.cell(i, j, cell)
    book.save(out)
    return out.getvalue()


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
    "plain.xlsx": workbook(ALL),
    "placed.xlsx": workbook(ALL, top=3, left=2, cover=True),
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


@pytest.mark.parametrize("seed", range(100))
def test_a_random_table_in_a_random_dialect_reads_back(seed):
    rng = np.random.default_rng(seed)

    def pick(*options):
        return options[rng.integers(len(options))]

    words = ["crème brûlée", "a, b", "c;d", 'say "hi"', "None", "<b>x</b>", "$5 to $9", "=1+1"]
    count, columns = int(rng.integers(10, 40)), []
    for _ in range(rng.integers(1, 6)):
        values = pick(
            (rng.normal(size=count) * 10.0 ** rng.integers(0, 6)).round(pick(1, 2, 5)),
            rng.integers(-50, 5000, count),
            rng.choice(rng.choice(words, 3, replace=False), count),
        )
        columns.append([None if rng.random() < 0.1 else value for value in values.tolist()])
    columns.append(rng.permutation(np.resize(["sí", "None", "x y"], count)).tolist())
    header = [f"{pick('größe', 'top speed', 'w, net')} {j}" for j in range(len(columns))]
    rows = [list(row) for row in zip(*columns, strict=True)]

    separator = pick(",", ";", "\t", "|", " ")
    lines = [*pick([], [], [["Survey"]], [["Survey"], []]), header, *rows]
    lines.insert(int(rng.integers(len(lines) - 5, len(lines))), [])
    text = written(
        pick(lines, [line for line in lines if line]),
        separator,
        decimal=pick(".", ","),
        gap=pick("?", "NA", "?" if separator == " " else ""),
        end=pick("\n", "\r\n"),
        quoting=pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL),
    )
    table = parse({"t.txt": text.encode(pick("utf-8", "utf-8-sig", "utf-16", "cp1252"))})
    assert_holds(table.dataset(), header, rows)
    assert_holds(parse({"t": save(table)}).dataset(), header, rows)
