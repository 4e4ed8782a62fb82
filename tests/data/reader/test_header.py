"""No row that is not an example becomes one, and no header is lost."""

import pytest

from mlviz.data.reader import parse
from mlviz.data.table import Dialect
from tests.data.reader.writers import xlsx

TREES = "".join(f"{7 + i}.5,{i % 4}.25,{'oak' if i < 6 else 'elm'}\n" for i in range(12))
NAMES = ["height", "girth", "kind"]
HEADER = "height,girth,kind\n"
ANSWERS = "".join(
    f"{'agree' if i % 3 else 'disagree'},{'yes' if i % 2 else 'no'}\n" for i in range(12)
)


def read(text, **dialect):
    return parse({"pasted table": text.encode()}, Dialect(**dialect))


def assert_trees(table, names=NAMES):
    assert list(table.cells) == names
    assert table.cells.to_csv(index=False, header=False, lineterminator="\n") == TREES


@pytest.mark.parametrize(
    ("text", "line", "rows"),
    [
        ("1,2,a\n3,4,b\n5,6,b\n", 0, 3),
        ("1,5;2,5;a\n3,5;4,5;b\n5,5;6,5;b\n", 0, 3),
        ("?,?,a\n3,4,b\n5,6,a\n", 0, 3),
        ("sun,hot,no\nrain,hot,yes\nsun,cold,no\n", 0, 3),
        ("sky,heat,play\nrain,hot,yes\nsun,cold,no\n", 1, 2),
        ("Golf days\n\nsky,heat,play\nrain,hot,yes\nsun,cold,no\n", 3, 2),
        ("Year,2024\nx,y,kind\n1,2,a\n3,4,b\n5,6,b\n", 2, 3),
        ("2019,2020,kind\n1,2,a\n3,4,b\n5,6,b\n", 1, 3),
        ("# one, two, three, four\nx,kind\n1,a\n# more\n2,b\n3,a\n", 2, 3),
        ('x,kind\n1,"a\nb"\n2,c\n3,c\n', 1, 3),
        ("x,kind\n1,a,\n2,b,\n3,a,\n", 1, 3),
        ("Q1,Q2\nDo you agree?,Will you come?\n" + ANSWERS, 1, 12),
        ("Q1,Q2\nResponse,Response\n" + ANSWERS, 1, 12),
        ("Q1,Q2\nunsure,yes\n" + ANSWERS, 1, 13),
        (HEADER + "tall,2.5,oak\n" + TREES, 1, 13),
        (HEADER + "unknown,unknown,fir\n" + TREES, 1, 13),
        ("#f00,1,a\n#0f0,2,b\n#f00,3,a\n#0f0,4,b\n", 0, 4),
        ("Q1,Q2\nDo you agree?,Will you come?\nagree,yes\nagree,no\ndisagree,no\n", 1, 3),
        ("Q1,Q2\nunsure,maybe\n" + ANSWERS, 1, 13),
        (HEADER + "<0.5,<0.5,fir\n" + TREES, 1, 13),
        (HEADER + "5 m,30 cm,fir\n" + TREES, 1, 13),
        (HEADER + "absent,absent,oak\n" + TREES, 1, 13),
        (HEADER + "#NV,1,oak\n#SPILL!,2,oak\n" + TREES, 1, 14),
        ("dose,outcome\n5,Response\n6,No response\n7,Response\n8,No response\n", 1, 4),
        ("id,Seen any?,Which?,,\n,Response,I,II,III\n" + "7,Yes,I,,III\n8,No,,II,\n" * 4, 1, 8),
        ("id,Pets?,\n,Cat,Dog\n" + "7,Cat,\n8,,Dog\n9,Cat,Dog\n" * 3, 1, 9),
        (HEADER + "#1,1,oak\n#2,2,oak\n" + TREES, 1, 14),
        ("tag,x,k\nd,c,d\n" + "".join(f"{c},1.5,oak\n" for c in "abcddefghijk"), 1, 12),
        ("# Made by Anna\n" + TREES.replace(",", " "), 0, 12),
        ("# station: Oak Hill 7\n" * 250 + HEADER + TREES, 251, 12),
        ("zip,height,kind\n" + "'01234,5',oak\n'04321,6',elm\n" * 3, 1, 6),
        ("runner\ttime\n0\t10:30\n1\t11:45\n0\t12:10\n", 1, 3),
        ("# 1,2,oak\n" + TREES, 0, 12),
    ],
)
def test_the_header_is_found(text, line, rows):
    table = read(text)
    assert (table.dialect.header_line, len(table.cells)) == (line, rows)
    assert read(text, **vars(table.dialect)).cells.equals(table.cells)


@pytest.mark.parametrize(
    "further",
    [
        "m,cm,",
        "m,,",
        "%,°,-",
        "meters,centimeters,species",
        "(m),[cm],[-]",
        "in m,100 g,name",
        "10^3/µL,1/min,",
        "0-100,1-5,oak/elm",
        "(1),(2),(3)",
        "1,cm,",
        "-,-,-",
        "float,float,string\nm,cm,\nHow tall?,How wide?,Which?",
    ],
)
def test_further_header_rows_of_any_spelling_are_left_out_with_a_note(further):
    table = read(f"{HEADER}{further}\n{TREES}")
    assert_trees(table)
    assert "units or more names" in table.notes[0]


@pytest.mark.parametrize("separator", [",", ", ", "\t", " ", ";"])
@pytest.mark.parametrize(
    "top", ["#{}", "# {}", "## {}", "// {}", "# Some tall trees\n# {}", "# Columns: {}\n#"]
)
def test_a_header_behind_a_comment_mark_is_the_header(top, separator):
    assert_trees(read(top.format(separator.join(NAMES)) + "\n" + TREES.replace(",", separator)))


@pytest.mark.parametrize("first", ["#", "# of rings", "% bark"])
def test_a_name_may_begin_like_a_comment(first):
    assert_trees(read(f"{first},girth,kind\n{TREES}"), [first, *NAMES[1:]])


def test_a_comment_of_the_tables_width_does_not_unseat_its_header():
    assert_trees(read("# Some tall trees\n" + (HEADER + TREES).replace(",", " ")))


@pytest.mark.parametrize(
    "between",
    [
        "#9.5,1.25,oak\n",
        "Site B,,\n",
        "# a, b, c, d, e\n",
        "# now, the elms, all six\n",
        HEADER + "m,m,\n",
    ],
)
def test_what_stands_between_the_examples_is_left_out(between):
    assert_trees(read(HEADER + "m,m,\n" + TREES.replace("13.5", between + "13.5")))


def test_statistics_under_the_table_are_left_out_but_not_a_boy_called_max():
    assert_trees(read(HEADER + TREES + "Mean,1.75,\nSD,1.1,\nMin,0.25,\nMax,3.25,\n"))
    assert len(read("who,age,team\nAda,7,a\nBen,8,b\nCy,9,a\nMax,8,b\n").cells) == 4


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("trunk,,kind\nheight,girth,\n", ["trunk height", "trunk girth", "kind"]),
        ("size,size,kind\n°C,°F,name\n", ["size °C", "size °F", "kind"]),
        ("# height,girth,kind\n# cm,kg,name\n", NAMES),
        ("# height,girth,kind\ncm,kg,name\n", NAMES),
        ("# height girth kind\n", NAMES),
        ("TOA5,station,CR1000,1234,os,program\n" + HEADER + "m,cm,\n", NAMES),
        ("size,size,kind\nm,m,\n", ["size m", "size m (2)", "kind"]),
    ],
)
def test_a_header_on_two_rows_names_every_column(top, names):
    assert_trees(read(top + TREES), names)


def test_the_visitor_can_say_where_the_examples_begin():
    text = HEADER + "tall,thick,fir\n" + TREES
    assert [len(read(text, first_line=line).cells) for line in (None, 2, 5)] == [12, 13, 10]


@pytest.mark.parametrize("top", ["", HEADER, "H,G,K\nm,cm,-\n"])
def test_a_header_in_a_data_file_is_no_example(top):
    names = b"oak, elm.\nheight: continuous.\ngirth: continuous.\n"
    table = parse({"t.names": names, "t.data": (top + TREES).encode()})
    assert_trees(table, [*NAMES[:2], "class"])


def test_a_data_files_header_may_put_the_columns_in_another_order():
    names = b"oak, elm.\nheight: continuous.\ngirth: continuous.\n"
    turned = "\n".join(",".join(line.split(",")[::-1]) for line in (HEADER + TREES).split())
    assert_trees(parse({"t.names": names, "t.data": turned.encode()}), [*NAMES[:2], "class"])


def test_a_workbooks_units_are_left_out_too():
    rows = [line.split(",") for line in (HEADER + "m,%,-\n" + TREES).split()]
    assert_trees(parse({"t.xlsx": xlsx(rows, top=2)}))


@pytest.mark.parametrize("rows", ["'sunny','yes'\n'rain','no'\n", "s,y\nr,n\n"])
def test_values_that_a_names_file_spells_otherwise_are_still_examples(rows):
    table = parse({"t.names": b"yes, no.\nsky: sunny, rain.\n", "t.data": rows.encode() * 4})
    assert len(table.cells) == 8


def test_spaces_separate_where_one_tab_sets_off_the_last_column():
    assert read(
        '18.0   8   307.0\t"ford torino"\n15.0   4   97.0\t"vw rabbit"\n' * 3
    ).cells.shape == (6, 4)
