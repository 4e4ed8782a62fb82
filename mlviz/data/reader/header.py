"""Finds the header, and the line on which the examples begin.

Above the first row that looks like an example, the row with the most names is the header, unless
they are units. Rows under it that are no examples either are further header rows.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from mlviz.data.reader.examples import TOOL_MARK, Examples
from mlviz.data.reader.grid import (
    CLASS_NAMES,
    ERROR_CODE,
    MISSING,
    NUMERIC,
    Row,
    filled,
    is_blank,
    is_gap,
)
from mlviz.data.table import Dialect
from mlviz.data.values import folded
from mlviz.errors import InputError

HEAD_ROWS = 200
# How far down the header may be, and how many further header rows may follow it.
TOP_ROWS, FURTHER_ROWS = 60, 8
COMMENT = re.compile(
    rf"(?:(?!{ERROR_CODE}$)#+(?! of )|//|%+$)\s*(?i:(?:columns|fields|header):\s*)?"
)
# Signs that a row with words is something else than the header.
PROSE = re.compile(r"by|the|of|from|in|on|for|with|and|is|are|this", re.I)
LABEL = re.compile(r".*:|(?i:title|author|source|date|instrument|operator|created|exported)")
UNIT = re.compile(
    r"[(\[].*|.*[%°µ/^].*|[mck]?[mgl]|m?s|sec|min|hr?|dy|mo|yrs?|(?:day|year)s|deg\w?|[hk]Pa", re.I
)


@dataclass(frozen=True)
class Header:
    # 0 if there is none.
    line: int
    names: list[str]
    # The first line that may hold an example.
    start: int
    # The header's rows as written, which a table pasted together from several repeats.
    rows: list[Row] = field(default_factory=list)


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
        further = further or [row for row in under[:1] if examples.completes(top[1], row[1])]
    above = [row for row in plain if row[0] == top[0] - 1 and filled(row[1]) > 1]
    names = _names(top[1], [cells for _, cells in above], [cells for _, cells in further[:1]])
    return Header(top[0], names, [top, *further][-1][0] + 1, [top, *further])


def _uncommented(rows: list[Row], examples: Examples) -> tuple[list[Row], set[int]]:
    """The rows without comments, but for those that could be a header, and the lines of those."""
    kept, comments = [], set()
    colors = (
        sum(bool(COMMENT.match(cells[0])) for cells in examples.lower) > len(examples.lower) / 2
    )
    marks = [None if colors else COMMENT.match(cells[0]) for _, cells in rows]
    for (line, cells), mark, next_mark in zip(rows, marks, [*marks[1:], None], strict=True):
        rest = cells[0][mark.end() :] if mark else ""
        # A lone # names a column of row numbers, and a lone % is a unit.
        if not mark or not (rest or next_mark or len(cells) != examples.length):
            kept.append((line, cells))
            continue
        names = [name.rstrip(",") for name in ([rest, *cells[1:]] if rest else cells[1:])]
        if len(names) != examples.length:
            # numpy writes a header as it is given, whatever the rows' separator.
            names = re.sub(r"^\w+:|[,;]", " ", " ".join(names)).split()
        if len(names) == examples.length and not any(map(PROSE.fullmatch, names)):
            kept.append((line, names))
            comments.add(line)
    return kept, comments


def _likeliest(rows: list[Row], comments: set[int], examples: Examples) -> Row | None:
    def precedes(row: Row) -> bool:
        return row[0] in comments or not examples.is_typical(row)

    candidates, block, last = {}, 0, 0
    for row in takewhile(precedes, rows[: min(TOP_ROWS, max(1, len(rows) - 1))]):
        line, cells = row
        block, last = block + (line > last + 1), line
        surveyed = any(examples.is_marked(r) for r in rows if r[0] == line + 1)
        if not (surveyed or (examples.has_names(row) and not examples.is_title(cells))):
            continue
        over = examples.over_numbers(cells)
        units = sum(bool(UNIT.fullmatch(cell)) for cell in over) > len(over) / 2
        labeled = filled(cells) == 2 and LABEL.fullmatch(cells[0])
        # A header may lack a name for the row labels. Among words alone, that must not unseat it.
        most = examples.length if examples.numeric else max(2, int(examples.usual) - 1)
        commented = line in comments
        rank = (
            not (units or labeled or examples.is_marked(row)),
            min(filled(cells), most),
            len(cells) <= examples.length + 1,
            not commented,
            # Of equals, what an empty line sets off is a title, and so are the earlier comments.
            block if _set_off_once(rows) else 0,
            line if commented else -line,
        )
        candidates[rank] = row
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
        parts = (p for p in dict.fromkeys(column) if not is_gap(p) and not TOOL_MARK.fullmatch(p))
        names.append(name if all(own[1:]) and counts[name] == 1 else " ".join(parts))
    return names
