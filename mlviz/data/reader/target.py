"""Guesses which column is the class, in a file that does not say."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from mlviz.data.reader.grid import CLASS_NAMES
from mlviz.data.table import MAX_CODES, ColumnInfo, Table
from mlviz.data.values import as_numbers, folded
from mlviz.errors import InputError

# What happened to an example. A column of such a name is seldom a mere feature.
OUTCOME = re.compile(
    r"(?:is |has )?(?:outcome|response|diagnosis|survived|survival|churn(?:ed)?|default(?:ed)?"
    r"|attrition|exited|fraud|spam|poisonous|edible|edibility|admit(?:ted)?|approved|purchased"
    r"|species|labels|classes|class (?:label|name)s?|(?:target|label) \w+|klasse|classe|clase)"
)
# What an example is. That may be the class, or just one more feature.
KIND = re.compile(r"type|kind|category|letter|digit|variety|cultivar|party|sentiment")
# At the end of a table, any of these words bears out the custom.
LIKELY_LAST = re.compile(
    rf"\b(?:{OUTCOME.pattern}|{KIND.pattern}|class|label|target|y|result|status|quality|grade"
    r"|rating|score|risk|disease|income|salary|decision|group|level|range|play|drug)\b"
)
FEATURE = re.compile(r"sex|gender|race|age|colou?r|country|state|region|city|month|day|year")
SAMPLE_ROWS, SAMPLE_COLUMNS = 2000, 60


def with_target(table: Table, stated: str | None) -> Table:
    """With the column that the file names as the class, or else a guess that says it is one."""
    outcomes = [c for c in table.columns if OUTCOME.fullmatch(_words(c))]
    named = [c.name for word in CLASS_NAMES for c in table.columns if folded(c.name) == word]
    # On the Titanic, "class" is the ticket's.
    rivaled = named and outcomes[:1] == [table.columns[0]] and named[0] != table.columns[-1].name
    if stated or (named and not rivaled):
        return _aimed(table, stated or named[0]) or table
    guesses = (_aimed(table, column.name) for column in _candidates(table, outcomes))
    found = next(filter(None, guesses), None)
    return replace(found, guessed=True) if found else table


def _aimed(table: Table, name: str) -> Table | None:
    try:
        return table.aimed(name)
    except InputError:
        return None


def _words(column: ColumnInfo) -> str:
    return folded(re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", column.name))


def _candidates(table: Table, outcomes: list[ColumnInfo]) -> Iterator[ColumnInfo]:
    """The likeliest first. Custom puts the class last, and only evidence moves it."""
    usable = [column for column in table.columns if column.type != "ignored"]
    if not usable:
        return
    first, last = usable[0], usable[-1]
    at_end = last is table.columns[-1]
    last_fits = last.type != "continuous" or (at_end and _are_codes(table.cells[last.name]))
    if last_fits and LIKELY_LAST.search(_words(last)):
        yield last
    two_valued = table.cells[last.name].nunique() == 2 and not FEATURE.fullmatch(_words(last))
    for column in outcomes:
        fits = column.type != "continuous" or _are_codes(table.cells[column.name])
        if fits and column in usable and (column in usable[:2] or not two_valued):
            yield column
    leads = first.type == "nominal" and not FEATURE.fullmatch(_words(first))
    if not two_valued and KIND.fullmatch(_words(first)):
        yield first
    if leads and last_fits and _first_stands_out(table, usable):
        yield first
    if last_fits:
        yield last
    if at_end and (first.type == "nominal" or _leads_as_codes(table, first)):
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
    first, *middle, last = usable if len(usable) > 2 else (usable[0], usable[0])
    if not middle:
        return False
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
