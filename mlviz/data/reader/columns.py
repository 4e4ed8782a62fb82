"""From a grid of text to a table: each column's name, values and type, and the target."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlviz.data.limits import check_size
from mlviz.data.reader.grid import MISSING, Declared, Grid
from mlviz.data.reader.numbers import respell
from mlviz.data.reader.target import with_target
from mlviz.data.table import ColumnInfo, Dialect, Table, checked
from mlviz.data.values import TRUTHS, as_numbers, boolean_order, folded, plain_numbers
from mlviz.errors import InputError
from mlviz.settings import quoted

ID_NAME = re.compile(
    r"(?i:(?:.*[\W_])?(?:id|uuid)|id[\W_].*|index|idx|row|obs|no\.?|nr\.?|#|name|row[\W_]?names?"
    r"|(?:row|case|sample|serial|student|patient|record|obs|s[lr]?)[\W_]{0,2}(?:code )?"
    r"(?:number|num|no\.?|nr)|(?:row|case|sample|serial|student|patient)id)"
    r"|.*[a-z]I[dD]"
)
# A first column of such a name numbers the rows, if no number is there twice.
COUNTER = re.compile(
    r"X(?:\.\d)?|V1|(?i:n|i|num(?:ber)?|case|subject|person|participant|respondent|record|entry"
    r"|item|sample|observation|instance|example|line|serial|unnamed.*)"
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


def to_table(name: str, grid: Grid, given: Dialect) -> Table:
    if grid.cells.empty:
        raise InputError("The table has no rows below its header. Add a row for each example.")
    if given.decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    check_size(rows=len(grid.cells))
    declared, notes = dict(enumerate(grid.columns)), list(grid.notes)
    headed = any(column.name for column in grid.columns)
    # Taken from the grid, so that each column's text is freed as it is replaced.
    cells, grid.cells = dict(grid.cells.items()), pd.DataFrame()
    # A column in which the visitor took a mark for a value is read again, once it has its name.
    written = cells.copy() if given.values else {}
    marks = {j: MISSING - (set(column.values) - {"?", ""}) for j, column in declared.items()}
    met = {}
    for j in cells:
        cells[j], met[j] = _with_gaps(cells[j], marks[j])
    while headed and len(cells) > 2 and _is_index(declared[j := min(cells)].name, cells[j]):
        notes.append("A first column that only numbers the rows is left out.")
        del cells[j], declared[j]
    check_size(columns=len(cells))

    maybe = {j: cells[j] for j, d in declared.items() if d.type in (None, "continuous")}
    plain = {j: found for j in maybe if (found := plain_numbers(maybe[j])) is not None}
    numbers, remarks, decimal = respell(maybe, set(plain), given.decimal, grid.dialect.separator)
    del maybe
    gaps: list[tuple[str, str]] = []
    columns: dict[int, ColumnInfo] = {}
    for j, label in zip(cells, _names(list(declared.values())), strict=True):
        column, first = replace(declared[j], name=label), not columns
        info = None
        if j in numbers:
            values = plain[j] if numbers[j] is cells[j] else as_numbers(numbers[j])
            info = _numeric(column, numbers[j], values, remarks.get(j, ""))
            if first and _numbers_rows([d.name for d in declared.values()], values.to_numpy()):
                info = ColumnInfo(label, "ignored", note=AN_ID)
        if info:
            cells[j], columns[j] = _whole(numbers[j], values), info
        else:
            gaps += ((label, mark) for mark in met[j])
            if meant := {mark for name, mark in given.values if name == label}:
                cells[j] = _with_gaps(written[j], marks[j] - meant)[0]
            cells[j], merged = _unified(cells[j], column)
            columns[j] = _textual(column, cells[j], merged)
    frame = pd.DataFrame({columns[j].name: cells[j].array for j in cells}, copy=False)
    meant_values = tuple(gap for gap in gaps if gap in given.values)
    dialect = replace(grid.dialect, decimal=decimal, values=meant_values)
    table = Table(name, frame, tuple(columns.values()), None, None, dialect, grid.sheets)
    stated = None if grid.target is None else columns[grid.target].name
    return with_target(replace(table, notes=tuple(dict.fromkeys(notes)), gaps=tuple(gaps)), stated)


def _with_gaps(cells: pd.Series, marks: Collection[str]) -> tuple[pd.Series, list[str]]:
    """With NaN for the marks, and those of them that it had."""
    text = pa.array(cells)
    gaps = pc.is_in(text, pa.array(list(marks), text.type))
    found = pc.unique(text.filter(gaps)).to_pylist()
    if found:
        cells = pd.Series(pd.array(pc.if_else(gaps, None, text), dtype="str"), cells.index)
    return cells, sorted(filter(None, found))


def _whole(cells: pd.Series, numbers: pd.Series) -> pd.Series:
    """In a column of whole numbers, 2.0, 2e+00 and 2 are one value, should they be class codes."""
    values = numbers.to_numpy()
    for part in (values[:20], values):
        if (part % 1 > 0).any() or (np.abs(part) > 2**53).any():
            return cells
    ornate = cells.str.contains("[.eE]") & numbers.notna()
    if not ornate.any():
        return cells
    return cells.mask(ornate, numbers[ornate].astype("int64").astype("str"))


def _is_index(name: str, cells: pd.Series) -> bool:
    if not re.fullmatch(r"|Unnamed: 0(?:\.\d)?|\.\.\.1", name):
        return False
    if not cells.str.fullmatch("[0-9]+").all():
        return False
    # A sampled or shuffled index is not a plain count, but neither is a feature with no name.
    numbers = as_numbers(cells)
    if not cells.is_unique:
        # Tables that were joined count from 0 again.
        return bool((numbers.diff() == 1).mean() > 0.75)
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
    column: Declared, cells: pd.Series, numbers: pd.Series, note: str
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
            if set(_whole(cells, numbers).dropna().unique()) == {"0", "1"}:
                return ColumnInfo(name, "boolean", ("0", "1"), note=note)
        elif DATE_NAME.fullmatch(name) and present.min() > 10_000:
            return ColumnInfo(name, "ignored", note=DATES)
        elif ID_NAME.fullmatch(name) and len(np.unique(present)) > len(present) / 2:
            return ColumnInfo(name, "ignored", note=AN_ID)
    return ColumnInfo(name, "continuous", note=note)


def _numbers_rows(names: list[str], numbers: np.ndarray) -> bool:
    """Whether the first of the columns is an id, though its name, if any, does not say so."""
    if len(names) < 3 or (numbers % 1 != 0).any():
        return False
    count, steps, distinct = len(numbers), np.diff(numbers), len(np.unique(numbers))
    rising = bool((steps > 0).all())
    if COUNTER.fullmatch(names[0]) and "Y" not in names:
        return distinct == count >= 8 and (rising or np.ptp(numbers) < 2 * count)
    if count < 20:
        return False
    # A few rows may have been deleted, or with no name to go by, many.
    even = (steps == 1).mean() >= (0.9 if names[0] else 0.5)
    if rising and even and numbers[0] in (0, 1, 2) and (len(names) > 3 or not names[0]):
        return True
    # Long numbers that are seldom round and seldom repeat.
    long = np.median(numbers) >= 10**5 and (numbers % 10 == 0).mean() < 0.3
    return bool(len(names) > 3 and not names[0] and long and distinct > 0.9 * count)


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
