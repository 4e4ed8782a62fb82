"""Finds the header, and the line on which the examples begin.

The lower rows show what an example looks like. Above the first row that looks so, the row with
the most names is the header. Rows under it that are no examples either are further header rows.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from statistics import median

from mlviz.data.reader.grid import CLASS_NAMES, MISSING, NUMERIC, Row, filled, is_blank, is_gap
from mlviz.data.table import Dialect
from mlviz.data.values import folded
from mlviz.errors import InputError

HEAD_ROWS = 200
# How far down the header may be, and how many further header rows may follow it.
TOP_ROWS, FURTHER_ROWS = 60, 8
COMMENT = re.compile(r"(?:#+(?! of |N/A)|//|%+$)\s*(?:(?:columns|fields|header):\s*)?", re.I)
# What Qualtrics and SurveyMonkey write under their questions.
SURVEY = re.compile(r'\{"ImportId".*|(?:Open-Ended )?Response')


@dataclass(frozen=True)
class Header:
    # 0 if there is none.
    line: int
    names: list[str]
    # The first line that may hold an example.
    start: int
    # The header's rows as written, which a table pasted together from several repeats.
    rows: list[Row] = field(default_factory=list)


class Examples:
    """What the rows of the table proper are like."""

    def __init__(self, rows: list[Row]) -> None:
        wide = [cells for _, cells in rows if filled(cells) > 1]
        self.rows = rows
        self.usual = median(map(filled, wide))
        self.length = Counter(map(len, wide)).most_common(1)[0][0]
        lower = [cells for _, cells in rows[len(rows) // 2 :]]
        self.commented = sum(bool(COMMENT.match(cells[0])) for cells in lower) > len(lower) / 2
        self.numeric = set()
        for j in range(max(map(len, lower))):
            present = [cells[j] for cells in lower if j < len(cells) and cells[j] not in MISSING]
            if sum(bool(NUMERIC.fullmatch(cell)) for cell in present) > len(present) / 2:
                self.numeric.add(j)

    def below(self, row: Row, j: int) -> list[str]:
        """A column's values under a row. A header said again is not among them."""
        others = (cells for line, cells in self.rows if line > row[0] and cells != row[1])
        return [folded(cells[j]) for cells in others if j < len(cells) and cells[j]]

    def recurs(self, row: Row) -> bool:
        again = sum(folded(c) in self.below(row, j) for j, c in enumerate(row[1]) if c)
        return again >= max(1, filled(row[1]) / 2)

    def is_title(self, cells: list[str]) -> bool:
        # A first example may have gaps, but then it also has all of its separators.
        whole = len(cells) == self.length and any(map(NUMERIC.fullmatch, cells))
        return filled(cells) < max(2, 0 if whole else self.usual / 2)

    def has_names(self, row: Row) -> bool:
        """Whether it has words above numbers or, with no numbers to go by, words of its own."""
        if not self.numeric:
            return not self.recurs(row)
        over = [cell for j, cell in enumerate(row[1]) if j in self.numeric and not is_gap(cell)]
        words = sum(any(map(str.isalpha, c)) and not NUMERIC.fullmatch(c) for c in over)
        return words > 0 and words >= len(over) / 2

    def is_typical(self, row: Row) -> bool:
        if filled(row[1]) < self.usual or self.has_names(row):
            return False
        words = [j for j, cell in enumerate(row[1]) if cell and j not in self.numeric]
        return not words or any(folded(row[1][j]) in self.below(row, j) for j in words)

    def is_heading(self, row: Row) -> bool:
        """Whether far more of its cells are out of place in their columns than are in place."""
        fits = over_numbers = over_few = 0
        cells = row[1]
        # A survey's questions stand right above its tool's marks.
        for marks in (r for r in self.rows if r[0] in (row[0], row[0] + 1)):
            if any(map(SURVEY.fullmatch, marks[1])) and not self.recurs(marks):
                return True
        for j, cell in enumerate(cells):
            if is_gap(cell):
                continue
            column = self.below(row, j)
            # "100 g" is a unit above bare numbers.
            unit = cell[-1].isalpha() and not any(value[-1].isalpha() for value in column)
            if folded(cell) in column or (
                j in self.numeric and NUMERIC.fullmatch(cell) and not unit
            ):
                fits += 1
            elif j in self.numeric:
                over_numbers += 1
            elif len(column) >= max(8, 2 * len(set(column))):
                over_few += 1
        counts = [cell.strip("()[]") for cell in cells] == [str(j + 1) for j in range(len(cells))]
        if counts and over_few:
            return len(cells) > 2
        return bool(over_numbers or over_few > 1) and over_numbers + over_few > 2 * fits


def find_header(head: list[Row], given: Dialect) -> Header:
    written = [(line, [c.strip() for c in cells]) for line, cells in head if not is_blank(cells)]
    if not any(filled(cells) > 1 for _, cells in written):
        raise InputError(
            "Found only one column. A table needs a feature and a class, with commas, semicolons "
            "or tabs between them."
        )
    examples = Examples(written)
    rows, comments = _uncommented(written, examples)
    plain = [row for row in rows if row[0] not in comments] or written
    first = next((row for row in plain if not examples.is_title(row[1])), plain[0])
    if given.header_line:
        top = next((row for row in [*rows, *written] if row[0] == given.header_line), None)
        if top is None:
            raise InputError(
                f"There is no header on line {given.header_line}. Choose another line."
            )
    else:
        top = None if given.header_line == 0 else _likeliest(rows, comments, examples)
        if top is None and given.header_line is None and _names_columns(first, examples):
            top = first
    if top is None:
        return Header(0, [], given.first_line or first[0])

    under = [row for row in rows if row[0] > top[0]]
    if given.first_line and given.first_line > top[0]:
        further = [row for row in under if row[0] < given.first_line]
    else:
        further = list(takewhile(examples.is_heading, under[:-2][:FURTHER_ROWS]))
    above = [row for row in plain if row[0] == top[0] - 1 and filled(row[1]) > 1]
    names = _names(top[1], [cells for _, cells in above], [cells for _, cells in further[:1]])
    return Header(top[0], names, [top, *further][-1][0] + 1, [top, *further])


def _uncommented(rows: list[Row], examples: Examples) -> tuple[list[Row], set[int]]:
    """The rows without comments, but for those that could be a header, and the lines of those."""
    kept, comments = [], set()
    marks = [None if examples.commented else COMMENT.match(cells[0]) for _, cells in rows]
    for (line, cells), mark, next_mark in zip(rows, marks, [*marks[1:], None], strict=True):
        rest = cells[0][mark.end() :] if mark else ""
        # A lone # names a column of row numbers, and a lone % is a unit.
        if not mark or not (rest or next_mark or len(cells) != examples.length):
            kept.append((line, cells))
            continue
        names = [name.rstrip(",") for name in ([rest, *cells[1:]] if rest else cells[1:])]
        names = names[1:] if names and names[0].endswith(":") else names
        if len(names) == examples.length:
            kept.append((line, names))
            comments.add(line)
    return kept, comments


def _likeliest(rows: list[Row], comments: set[int], examples: Examples) -> Row | None:
    def precedes(row: Row) -> bool:
        return row[0] in comments or not examples.is_typical(row)

    candidates, block, last = {}, 0, 0
    for place, row in enumerate(takewhile(precedes, rows[:TOP_ROWS])):
        line, cells = row
        block, last = block + (line > last + 1), line
        named = examples.has_names(row)
        if not named or examples.is_title(cells) or (place and row is rows[-1]):
            continue
        # A header may lack a name for the row labels. Among words alone, that must not unseat it.
        names = len({cell for cell in cells if not is_gap(cell)})
        names = names if examples.numeric else min(names, max(2, int(examples.usual) - 1))
        # Of equals, what an empty line sets off is a title, and so are the earlier comments.
        commented, labeled = line in comments, cells[0].endswith(":") and filled(cells) == 2
        set_off = block if _set_off_once(rows) else 0
        candidates[not labeled, names, not commented, set_off, line if commented else -line] = row
    return candidates[max(candidates)] if candidates else None


def _set_off_once(rows: list[Row]) -> bool:
    """An empty line means nothing in a file that has one after every row."""
    return len(rows) < 2 or rows[-1][0] == rows[-2][0] + 1


def _names_columns(row: Row, examples: Examples) -> bool:
    """For a row that has no words above numbers to give it away."""
    line, cells = row
    numbers = [cell for cell in cells if NUMERIC.fullmatch(cell)]
    words = [cell if cell not in MISSING and cell not in numbers else "" for cell in cells]
    if not examples.numeric or (any(words) and examples.recurs((line, words))):
        return False
    if not numbers or any(folded(word) in CLASS_NAMES for word in words):
        return any(words)
    # Columns named by position, as pandas does, or by year.
    counted = numbers == [str(i) for i in range(len(numbers))]
    years = all(re.fullmatch(r"(19|20)\d\d", n) for n in numbers) and numbers == sorted(numbers)
    if years and any(words) and len(numbers) > 1:
        return True
    return counted and len(numbers) > (1 if any(words) else 2) and len(examples.rows) > 4


def _names(header: list[str], above: list[list[str]], below: list[list[str]]) -> list[str]:
    """Where the header leaves a name out or has it twice, the row beside it completes it."""
    levels = [(cells + [""] * len(header))[: len(header)] for cells in (*above, header, *below)]
    used = [j for j in range(1, len(header)) if any(level[j] for level in levels)]
    own = [header[0], *(header[j] for j in used)]
    if all(own[1:]) and len(set(own)) == len(own):
        return header
    for upper, lower in pairwise(levels):
        # A group's name is written once, above the first of its columns.
        for j in range(1, len(header)):
            upper[j] = upper[j] or (upper[j - 1] if lower[j] and lower[j - 1] else "")
    counts, names = Counter(header), []
    for name, column in zip(header, zip(*levels, strict=True), strict=True):
        parts = (p for p in dict.fromkeys(column) if not is_gap(p) and not SURVEY.fullmatch(p))
        names.append(name if all(own[1:]) and counts[name] == 1 else " ".join(parts))
    return names
