"""What every format is read into: named columns of text, whose rows know their lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlviz.data.limits import check_size
from mlviz.data.table import ColumnType, Dialect
from mlviz.errors import InputError
from mlviz.settings import quoted

# A line's number, counted from 1, and its cells.
Row = tuple[int, list[str]]
# Rows and columns that may yet turn out to be titles, totals or margins, and so escape the limits.
SLACK = 100
MISSING = frozenset(
    {"", "?", "NA", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NAN", "NULL", "null"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
    | {"#SPILL!", "#CALC!", "#NV", "#WERT!", "#ZAHL!", "#BEZUG!", "#VALEUR!", "#N/D", "#¡VALOR!"}
)
# Among numbers these are gaps too. Elsewhere they may be values: None is a fine name for a class.
GAPS = ("-", "--", "–", "—", ".", "na", "none", "null", "nil", "missing", "unknown", "nan")
# A spreadsheet's error, in any language, which is no comment.
ERROR_CODE = r"#(?:[¡¿]?[A-Z/0]+[!?]|NV|N/[A-Z]|#{3,})"
CLASS_NAMES = ("class", "target", "label")
RULE = r"[-=_:+*| ]{3,}|```\w*"
# Loosely, a number in any country's spelling, with its unit.
NUMERIC = re.compile(
    r"[-+−($€£ ]*[.,]?\d[\d.,'’\s]*(?:[eE][-+]?\d+)?(?:[-)%€]|\s\w{1,3}|[ckm][gm])?"
)


@dataclass(frozen=True)
class Declared:
    """What a file says of a column. With no type, it is guessed."""

    name: str
    type: ColumnType | None = None
    values: tuple[str, ...] = ()
    note: str = ""


@dataclass
class Grid:
    columns: list[Declared]
    # Trimmed text. Columns go by position, and the index holds each row's line.
    cells: pd.DataFrame
    target: int | None = None
    dialect: Dialect = field(default_factory=Dialect)
    sheets: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)


def is_gap(cell: str) -> bool:
    return cell in MISSING or cell.lower() in GAPS


def is_blank(cells: list[str]) -> bool:
    return all(not cell.strip() or re.fullmatch(RULE, cell.strip()) for cell in cells)


def filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def extent(cells: list[str]) -> int:
    """How many cells there are, up to the last that is filled."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)


def lines(text: str) -> Iterator[str]:
    """One at a time, so that looking at the top of a large file copies none of the rest."""
    start = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        yield text[start:end]
        start = end


def ragged(row: Row, width: int, fix: str = "") -> InputError:
    line, cells = row
    fix = fix or (
        "Put quotes around a value that holds the separator, or remove the extra cell."
        if len(cells) > width
        else "Add what is missing, with ? for an unknown value."
    )
    count = "1 cell" if len(cells) == 1 else f"{len(cells):,} cells"
    start = quoted(" ".join(", ".join(cells[:20]).split()))
    return InputError(f"On line {line} ({start}) the row has {count}, not {width:,}. {fix}")


def to_cells(rows: Iterable[Row], width: int) -> pd.DataFrame:
    """Gathered in batches, because Python's strings take ten times the room of Arrow's."""
    check_size(columns=width - SLACK)
    rows, numbers = iter(rows), list[int]()
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    while batch := list(islice(rows, max(100, 100_000 // width))):
        for row in batch:
            if len(row[1]) != width:
                raise ragged(row, width)
        numbers += (line for line, _ in batch)
        check_size(len(numbers) - SLACK, max(0, width - SLACK))
        for chunk, cells in zip(chunks, zip(*(c for _, c in batch), strict=True), strict=True):
            chunk.append(pa.array(cells, pa.large_string()))
    return framed([pa.chunked_array(c, pa.large_string()) for c in chunks], pd.Index(numbers))


def framed(columns: list[pa.ChunkedArray], index: pd.Index) -> pd.DataFrame:
    """Empties `columns` as it goes, so that the table is never held twice."""
    trimmed = {}
    for position in range(len(columns)):
        # In one piece: on a wide table, every later step would pay for thousands of small ones.
        text = pc.utf8_trim_whitespace(columns.pop(0).combine_chunks())
        trimmed[position] = pd.array(text, dtype="str")
    return pd.DataFrame(trimmed, index, copy=False)
