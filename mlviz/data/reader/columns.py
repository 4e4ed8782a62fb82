"""From a grid of text to a table: each column's name, values and type, and the target."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlviz.data.limits import check_size
from mlviz.data.reader.grid import MISSING, Declared, Grid
from mlviz.data.reader.layout import CLASS_NAMES
from mlviz.data.reader.numbers import respell
from mlviz.data.table import ColumnInfo, Table, checked
from mlviz.data.values import TRUTHS, as_numbers, boolean_order, folded, plain_numbers
from mlviz.errors import InputError
from mlviz.settings import quoted

ID_NAME = re.compile(
    r"(?i:(?:.*[\W_])?(?:id|uuid)|id[\W_].*|index|row|no\.?|nr\.?|#|name"
    r"|(?:row|case|sample|serial|student|patient)[\W_]?(?:code )?(?:number|no\.?|id))"
    r"|.*[a-z]I[dD]"
)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[+-]\d\d:?(?:\d\d)?)?"
DATE = re.compile(
    r"(?:[a-z]{3,9},? )?(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?(?:\d\d){1,2}"
    rf"|(?:19|20)\d\d[-/][01]\d|\d\d?(?:st|nd|rd|th|\.)?[- ]?{MONTH}(?:,?[- ]?\d{{2,4}})?"
    rf"|{MONTH}[- ]\d\d?(?:st|nd|rd|th)?(?:,? ?\d{{2,4}})?)(?:,?[ t]{CLOCK})?|{CLOCK}",
    re.I,
)
DATE_NAME = re.compile(r"(?:.*[\W_])?(?:date|datum|timestamp)(?:[\W_].*)?", re.I)
AN_ID = "It looks like an id: it tells rows apart, and says nothing about new ones."
DATES = "It holds dates or times."


def to_table(name: str, grid: Grid) -> Table:
    if grid.cells.empty:
        raise InputError("The table has no rows below its header. Add a row for each example.")
    if grid.dialect.decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    check_size(rows=len(grid.cells))
    declared, notes = dict(enumerate(grid.columns)), list(grid.notes)
    headed = any(column.name for column in grid.columns)
    # Taken from the grid, so that each column's text is freed as it is replaced.
    cells, grid.cells = dict(grid.cells.items()), pd.DataFrame()
    for j in cells:
        cells[j] = _with_gaps(cells[j], declared[j])
    while headed and len(cells) > 2 and _is_index(declared[j := min(cells)].name, cells[j]):
        notes.append("A first column that only numbers the rows is left out.")
        del cells[j], declared[j]
    check_size(columns=len(cells))

    maybe = {j: cells[j] for j, d in declared.items() if d.type in (None, "continuous")}
    plain = {j: found for j in maybe if (found := plain_numbers(maybe[j])) is not None}
    numbers, remarks, decimal = respell(maybe, set(plain), grid.dialect)
    columns: dict[int, ColumnInfo] = {}
    for j, label in zip(cells, _names(list(declared.values())), strict=True):
        column, first = replace(declared[j], name=label), not columns
        info = None
        if j in numbers:
            alone = first and len(cells) > 3
            values = plain[j] if numbers[j] is cells[j] else as_numbers(numbers[j])
            named, remark = bool(declared[j].name), remarks.get(j, "")
            info = _numeric(column, numbers[j], values, alone, named, remark)
        if info:
            cells[j], columns[j] = _whole(numbers[j]), info
        else:
            cells[j], merged = _unified(cells[j], column)
            columns[j] = _textual(column, cells[j], merged)
    frame = pd.DataFrame({columns[j].name: cells[j].array for j in cells}, copy=False)
    dialect = replace(grid.dialect, decimal=decimal)
    table = Table(name, frame, tuple(columns.values()), None, None, dialect, grid.sheets)
    stated = None if grid.target is None else columns[grid.target].name
    return _with_target(replace(table, notes=tuple(dict.fromkeys(notes))), stated)


def _with_gaps(cells: pd.Series, column: Declared) -> pd.Series:
    text, marks = pa.array(cells), MISSING - (set(column.values) - {"?", ""})
    gaps = pc.is_in(text, pa.array(list(marks), text.type))
    return pd.Series(pd.array(pc.if_else(gaps, None, text), dtype="str"), cells.index, copy=False)


def _whole(cells: pd.Series) -> pd.Series:
    """In a column of whole numbers, 2.0 and 2 are one value, should they be class codes."""
    text, whole = pa.array(cells), r"^-?[0-9]+(?:\.0*)?$"
    for part in (text[:20], text):
        if not pc.all(pc.match_substring_regex(part, whole), min_count=0).as_py():
            return cells
    dotted = pc.any(pc.match_substring(text, ".")).as_py()
    return cells.str.replace(r"\.0*$", "", regex=True) if dotted else cells


def _is_index(name: str, cells: pd.Series) -> bool:
    if not re.fullmatch(r"|Unnamed: 0(?:\.\d)?|\.\.\.1", name):
        return False
    if not (cells.str.fullmatch("[0-9]+").all() and cells.is_unique):
        return False
    # A sampled or shuffled index is not a plain count, but neither is a feature with no name.
    numbers = as_numbers(cells)
    return bool(name or numbers.is_monotonic_increasing or numbers.min() <= 1 or len(cells) > 30)


def _composed(text: str) -> str:
    """With é as one character: a Mac may write it as two."""
    return unicodedata.normalize("NFC", text)


def _names(columns: list[Declared]) -> list[str]:
    names: dict[str, None] = {}
    own = [_composed(" ".join(column.name.split())) for column in columns]
    for position, name in enumerate(own, 1):
        base = unique = name or f"column {position}"
        copy = 1
        while unique in names or (unique != name and unique in own):
            copy += 1
            unique = f"{base} ({copy})"
        names[unique] = None
    return list(names)


def _numeric(
    column: Declared, cells: pd.Series, numbers: pd.Series, leads: bool, named: bool, note: str
) -> ColumnInfo | None:
    """None if the words among the numbers are values in their own right, as in 1, 2, 3+."""
    name = column.name
    present = numbers.to_numpy()[numbers.notna()]
    if not len(present):
        return None
    if len(present) < cells.count():
        words = cells[numbers.isna()].dropna()
        infinite = words.str.fullmatch(r"(?i)[+-]?(?:inf(?:inity)?|∞|nan|[0-9.]+e\+?[0-9]+)")
        strays, kinds = (~infinite).sum(), len(np.unique(present))
        slips = (strays == 1 and kinds > 2) or (strays <= len(present) / 4 and kinds > 5)
        if strays and not slips and column.type is None:
            return None
        more = f" So do {len(words) - 1:,} more." if len(words) > 1 else ""
        note = (
            f"{note} On line {words.index[0]}, {quoted(words.iloc[0])} is not a finite number and "
            f"counts as missing.{more} Correct the file, or make the column nominal."
        ).strip()
    elif (present == present.round()).all():
        if column.type is None and present.min() == 0 and present.max() == 1:
            if set(_whole(cells).dropna().unique()) == {"0", "1"}:
                return ColumnInfo(name, "boolean", ("0", "1"), note=note)
        elif DATE_NAME.fullmatch(name) and present.min() > 10_000:
            return ColumnInfo(name, "ignored", note=DATES)
        elif _is_id(name, present, leads, named):
            return ColumnInfo(name, "ignored", note=AN_ID)
    return ColumnInfo(name, "continuous", note=note)


def _is_id(name: str, numbers: np.ndarray, leads: bool, named: bool) -> bool:
    if ID_NAME.fullmatch(name):
        return len(np.unique(numbers)) > len(numbers) / 2
    if not leads or len(numbers) < 20:
        return False
    if numbers[0] in (0, 1) and (np.diff(numbers) == 1).all():
        return True
    # With no name to go by: long numbers that are seldom round and seldom repeat.
    long = np.median(numbers) >= 10**5 and (numbers % 10 == 0).mean() < 0.3
    return bool(not named and long and len(np.unique(numbers)) > 0.9 * len(numbers))


def _unified(cells: pd.Series, column: Declared) -> tuple[pd.Series, str]:
    """One spelling for each value, the declared or else the commonest, and a note if any went."""
    counts = cells.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    if len(counts) > 10_000:
        return cells, ""
    spellings = defaultdict(list)
    for value in dict.fromkeys([*column.values, *counts.index.tolist()]):
        key = folded(unicodedata.normalize("NFKC", value)).replace("’", "'")
        spellings[key.removesuffix(".")].append(value)
    # Y among yes and no.
    for short, word in (("y", "yes"), ("n", "no"), ("t", "true"), ("f", "false")):
        truths = {"y", "yes", "n", "no"} if short in "yn" else {"t", "true", "f", "false"}
        if spellings.keys() <= truths and short in spellings and word in spellings:
            spellings[word] += spellings.pop(short)
    # Where case is all that tells values apart (AA, Aa, aa), it is meant.
    if len(spellings) == 1 and len(key := next(iter(spellings))) < 3 and key not in TRUTHS[1]:
        return cells, ""
    final = {v: _composed(same[0]) for same in spellings.values() for v in same}
    changes = {old: new for old, new in final.items() if old != new and old not in column.values}
    if not changes:
        return cells, ""
    pairs = (f"{quoted(a)} and {quoted(b)}" for a, b in changes.items() if _composed(a) != b)
    note = next((f"Spellings such as {pair} count as one value." for pair in pairs), "")
    return cells.map(changes).astype("str").fillna(cells), note


def _textual(column: Declared, cells: pd.Series, note: str) -> ColumnInfo:
    name, values, count = column.name, cells.dropna().unique().tolist(), cells.count()
    if column.type == "ignored":
        return ColumnInfo(name, "ignored", note=column.note)
    if not values:
        return ColumnInfo(name, "ignored", note="It is empty.")
    if column.type == "ordered":
        return checked(ColumnInfo(name, "ordered", column.values, note=note), cells)
    if len(values) == 2 and (order := boolean_order(values)):
        return ColumnInfo(name, "boolean", order, note=note)
    if np.mean([bool(DATE.fullmatch(value)) for value in values[:200]]) >= 0.8:
        return ColumnInfo(name, "ignored", note=DATES)
    if ID_NAME.fullmatch(name) and len(values) > max(2, 0.8 * count):
        return ColumnInfo(name, "ignored", note=AN_ID)
    if len(values) == count > 7 or len(values) > max(20, count / 2):
        has = f"{len(values):,} different values in {count:,} rows"
        return ColumnInfo(name, "ignored", note=f"It looks like names or free text: {has}.")
    return ColumnInfo(name, "nominal", note=note)


def _with_target(table: Table, stated: str | None) -> Table:
    """The column that the file names as the class, or else the one that people put there."""
    usable = [column for column in table.columns if column.type != "ignored"]
    named = [c.name for word in CLASS_NAMES for c in table.columns if folded(c.name) == word]
    choice, notes = stated or next(iter(named), None), table.notes
    if choice is None and usable:
        last, first = usable[-1], usable[0]
        codes = last is table.columns[-1]
        if last.type == "continuous" and codes:
            numbers = as_numbers(table.cells[last.name]).dropna()
            few = numbers.nunique() <= min(30, max(2, len(numbers) / 2))
            codes = few and ((numbers % 1 == 0).all() or numbers.nunique() <= 5)
        if last.type != "continuous" or codes:
            choice = last.name
        elif first.type == "nominal" and last is table.columns[-1]:
            choice = first.name
        if choice and choice != table.columns[-1].name:
            notes += ("The last column does not look like a class. Check the target.",)
    if choice is not None:
        with suppress(InputError):
            return replace(table.aimed(choice), notes=notes)
    return table
