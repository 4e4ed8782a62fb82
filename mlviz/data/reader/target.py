"""Guesses which column is the class, in a file that does not say."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from mlviz.data.reader.grid import CLASS_NAMES
from mlviz.data.table import MAX_CODES, ColumnInfo, Table
from mlviz.data.values import as_numbers, folded
from mlviz.errors import InputError

# What happened to an example. A column of such a name is seldom a mere feature.
OUTCOME = re.compile(
    r"(?:is |has )?(?:outcome|survived|survival|churn(?:ed)?|attrition|exited|fraud|spam|poisonous"
    r"|edible|edibility|cancell?ed|passed|satisfaction|creditability|loan status|machine failure"
    r"|labels|classes|class (?:label|name)s?|(?:target|label) \w+|\w+ label|klasse|classe|clase)"
)
# These name the class in many tables, and a feature in some.
OFTEN = re.compile(
    r"response|diagnosis|default(?:ed)?|admit(?:ted)?|approved|purchased?|species|heart disease"
)
# And these, as a table's first column.
KIND = re.compile(r"type|kind|category|letter|digit|variety|cultivar|party|sentiment")
# At the end of a table, any of these words bears out the custom.
LIKELY_LAST = re.compile(
    rf"\b(?:{OUTCOME.pattern}|{OFTEN.pattern}|{KIND.pattern}|class|label|target|y|result|status"
    r"|quality|grade|rating|score|risk|disease|income|salary|decision|group|level|range|play|drug"
    r"|cluster|segment|condition|state|stage|severity|overall)\b"
)
FEATURE = re.compile(r"sex|gender|race|age|colou?r|country|region|city|month|day|year")
SAMPLE_ROWS, SAMPLE_COLUMNS = 2000, 60


def with_target(table: Table, stated: str | None) -> Table:
    """With the column that the file names as the class, or else a guess that says it is one."""
    named = [c for word in CLASS_NAMES for c in table.columns if folded(c.name) == word][:1]
    if stated or (named and _words(named[0]) != "class"):
        return _aimed(table, stated or named[0].name) or table
    usable = [c for c in table.columns if c.type != "ignored" and _varies(table.cells[c.name])]
    if not named:
        return _guessed(table, _candidates(table, usable)) if usable else table
    # On the Titanic, "class" is the ticket's.
    if named[0] in usable[:-1]:
        rivals = [c for c in (usable[-1], usable[0]) if OUTCOME.fullmatch(_words(c))]
        if rivals or named[0] is not usable[0]:
            return _guessed(table, [*rivals, *named])
    return _aimed(table, named[0].name) or table


def _varies(cells: pd.Series) -> bool:
    return cells.iloc[:20].nunique() > 1 or cells.nunique() > 1


def _guessed(table: Table, candidates: Iterable[ColumnInfo]) -> Table:
    found = next(filter(None, (_aimed(table, column.name) for column in candidates)), None)
    return replace(found, guessed=True) if found else table


def _aimed(table: Table, name: str) -> Table | None:
    try:
        return table.aimed(name)
    except InputError:
        return None


def _words(column: ColumnInfo) -> str:
    return folded(re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", column.name))


def _candidates(table: Table, usable: list[ColumnInfo]) -> Iterator[ColumnInfo]:
    """The likeliest first. Custom puts the class last, and only evidence moves it."""

    def fits(column: ColumnInfo) -> bool:
        return column.type != "continuous" or _are_codes(table.cells[column.name])

    first, last = usable[0], usable[-1]
    words = {column.name: _words(column) for column in usable}
    coordinate = words[last.name] == "y" and "x" in words.values() and last.type == "continuous"
    if fits(last) and LIKELY_LAST.search(words[last.name]) and not coordinate:
        yield last

    feature = FEATURE.fullmatch(words[last.name])
    two_valued = table.cells[last.name].nunique() == 2 and not feature
    # A last column of words stands out, unless the table has several more.
    plain = feature or last.type == "continuous" or sum(c.type != "continuous" for c in usable) > 3
    for column in usable:
        word = words[column.name]
        named = OUTCOME.fullmatch(word) or (plain and OFTEN.fullmatch(word))
        if named and fits(column) and (column is first or not two_valued):
            yield column
    if plain and not two_valued and KIND.fullmatch(words[first.name]):
        yield first

    # Numbers that only ignored columns follow are seldom the class.
    at_end = all(c.type != "ignored" for c in table.columns[table.columns.index(last) :])
    leads = not FEATURE.fullmatch(words[first.name])
    if last.type != "continuous" or (at_end and fits(last)):
        if leads and first.type == "nominal" and _first_stands_out(table, usable):
            yield first
        yield last
    yield from (column for column in usable if words[column.name] == "status" and fits(column))
    coded = (leads and first.type == "boolean") or _leads_as_codes(table, first)
    if at_end and (first.type == "nominal" or coded):
        yield first


def _are_codes(cells: pd.Series) -> bool:
    numbers = as_numbers(cells).dropna()
    count = numbers.nunique()
    few = count <= min(MAX_CODES, max(2, len(numbers) / 2))
    return bool(few and ((numbers % 1 == 0).all() or count <= 5))


def _leads_as_codes(table: Table, first: ColumnInfo) -> bool:
    """As in UCI's Wine, or MNIST: there are no names, and only the first column could be it."""
    cells = table.cells[first.name]
    small = cells.dropna().str.fullmatch("[-+]?[0-9]{1,2}").all()
    return bool(table.dialect.header_line == 0 and small and _are_codes(cells))


def _first_stands_out(table: Table, usable: list[ColumnInfo]) -> bool:
    """Whether the last column is just one more of the features, and the first is not."""
    if len(usable) < 3:
        return False
    first, *middle, last = usable
    rows = table.cells.iloc[:: max(1, len(table.cells) // SAMPLE_ROWS)]
    middle = middle[-SAMPLE_COLUMNS:]
    if all(column.type != "nominal" for column in (*middle, last)) and last.type == "continuous":
        # Words, and then whole numbers throughout, the last in the range of others.
        *others, own = (as_numbers(rows[column.name]) for column in (*middle, last))
        alike = sum((o.dropna() % 1 == 0).all() and o.max() <= 3 * own.max() for o in others)
        return own.nunique() > 2 and alike > len(middle) / 2
    if len(rows) < 100 or (table.dialect.header_line != 0 and rows[last.name].nunique() == 2):
        return False
    # Features were chosen for what they tell of the class. One that tells all is only a copy.
    features = [rows[c.name] for c in middle if rows[c.name].nunique() <= MAX_CODES]
    told_of_first, told_of_last = (
        max((_share_told(feature, rows[column.name]) for feature in features), default=0)
        for column in (first, last)
    )
    return len(features) > 5 and max(0.6, 2 * told_of_last) < told_of_first < 0.98


def _share_told(feature: pd.Series, about: pd.Series) -> float:
    """Theil's U: the share of one column's entropy that knowing the other removes."""
    x, y = (pd.factorize(column, use_na_sentinel=False)[0] for column in (feature, about))

    def entropy(codes: np.ndarray) -> float:
        shares = np.unique(codes, return_counts=True)[1] / len(codes)
        return float(-(shares * np.log(shares)).sum())

    return (entropy(x) + entropy(y) - entropy(x * len(y) + y)) / (entropy(y) or 1)
