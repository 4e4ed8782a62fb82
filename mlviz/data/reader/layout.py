"""Finds the table on a sheet or in a text: its header, and the rows that are not examples."""

import re
from collections import Counter
from statistics import median

import pandas as pd

from mlviz.data.reader.grid import MISSING, Declared, Grid, Row
from mlviz.data.table import Dialect
from mlviz.data.values import folded
from mlviz.errors import InputError
from mlviz.settings import quoted

HEAD_ROWS = 200
CLASS_NAMES = ("class", "target", "label")
RULE = r"[-=_:+*| ]{3,}|```\w*"
NUMERIC = re.compile(
    r"[-+−($€£ ]*[.,]?\d[\d.,'’\s]*(?:[eE][-+]?\d+)?(?:[-)%€]|\s\w{1,3}|[ckm][gm])?"
)
SUMMARY = re.compile(r"(?:grand )?(?:totals?|sum|summe|gesamt|average|mean)\b.{0,12}", re.I)


def is_blank(cells: list[str]) -> bool:
    return all(not cell.strip() or re.fullmatch(RULE, cell.strip()) for cell in cells)


def extent(cells: list[str]) -> int:
    """How many cells there are, up to the last that is filled."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def find_header(head: list[Row], given: int | None) -> tuple[Row | None, int]:
    """The header, if any, and the first line below it that may hold an example."""
    rows = [(line, [c.strip() for c in cells]) for line, cells in head if not is_blank(cells)]
    if given:
        header = next((row for row in rows if row[0] == given), None)
        if header is None:
            raise InputError(f"There is no header on line {given}. Choose another line.")
        return header, given + 1
    if not any(_filled(cells) > 1 for _, cells in rows):
        raise InputError(
            "Found only one column. A table needs a feature and a class, with commas, semicolons "
            "or tabs between them."
        )
    usual = median(n for _, cells in rows if (n := _filled(cells)) > 1)
    length = Counter(len(cells) for _, cells in rows if _filled(cells) > 1).most_common(1)[0][0]

    def is_title(cells: list[str]) -> bool:
        if len(cells) != length and cells[0].startswith("#"):
            return True
        # A first example may have gaps, but then it also has all of its separators.
        numbers = any(NUMERIC.fullmatch(cell) for cell in cells)
        return _filled(cells) < max(2, 0 if numbers and len(cells) == length else usual / 2)

    rows = rows[next((i for i, row in enumerate(rows) if not is_title(row[1])), 0) :]
    lower = [cells for _, cells in rows[len(rows) // 2 :]]
    numeric = []
    for j in range(max(map(len, lower))):
        present = [cells[j] for cells in lower if j < len(cells) and cells[j] not in MISSING]
        if sum(bool(NUMERIC.fullmatch(cell)) for cell in present) > len(present) / 2:
            numeric.append(j)

    def is_wordy(cells: list[str]) -> bool:
        over = [cells[j] for j in numeric if j < len(cells) and cells[j] not in MISSING]
        words = sum(any(map(str.isalpha, c)) and not NUMERIC.fullmatch(c) for c in over)
        return words > 0 and words >= len(over) / 2

    # Whatever is above the table is less full than the header, or is set off by an empty line.
    top = 0
    for i in range(1, min(30, len(rows) - 1)):
        line, cells = rows[i]
        fuller = _filled(cells) > max(_filled(above) for _, above in rows[:i])
        apart = line > rows[i - 1][0] + 1 and _filled(cells) >= usual
        if numeric:
            beside_index = len(rows[top][1]) == length - 1 and is_wordy(["", *rows[top][1]])
            moves = is_wordy(cells) and (fuller or apart) and not (beside_index and i > 3)
        else:
            moves = fuller and _filled(cells) >= usual and not _recurs(cells, rows[i + 1 :])
            moves = moves and (apart or _filled(rows[top][1]) < _filled(cells) - 1)
        if moves and cells != rows[top][1]:
            top = i
    (line, first), body = rows[top], rows[top + 1 :]
    if given == 0:
        return None, line
    if not (is_wordy(first) or _names_columns(first, body, bool(numeric))):
        return None, line
    if len(body) > 2 and _are_units(body[0][1], numeric):
        return rows[top], body[0][0] + 1
    return rows[top], line + 1


def _recurs(cells: list[str], body: list[Row]) -> bool:
    """Whether the cells are like those below them. A header said again does not count."""
    others = [below for _, below in body if below != cells]
    again = sum(
        any(j < len(below) and folded(below[j]) == folded(cell) for below in others)
        for j, cell in enumerate(cells)
        if cell
    )
    return again >= max(1, _filled(cells) / 2)


def _names_columns(cells: list[str], body: list[Row], has_numbers: bool) -> bool:
    """For a row that has no words above numbers to give it away."""
    if not has_numbers:
        return not _recurs(cells, body)
    numbers = [cell for cell in cells if NUMERIC.fullmatch(cell)]
    words = [cell if cell not in MISSING and cell not in numbers else "" for cell in cells]
    if any(words) and _recurs(words, body):
        return False
    if not numbers or any(folded(word) in CLASS_NAMES for word in words):
        return any(words)
    # Columns named by position, as pandas does, or by year.
    counted = numbers == [str(i) for i in range(len(numbers))]
    years = all(re.fullmatch(r"(19|20)\d\d", n) for n in numbers) and numbers == sorted(numbers)
    if years and any(words) and len(numbers) > 1:
        return True
    return counted and len(numbers) > (1 if any(words) else 2) and len(body) > 3


def _are_units(cells: list[str], numeric: list[int]) -> bool:
    over = [cells[j] for j in numeric if j < len(cells) and cells[j] not in MISSING | {"-"}]
    rest = [c for j, c in enumerate(cells) if j not in numeric and c not in ("", "-")]
    unnumbered = bool(over) and not any(NUMERIC.fullmatch(cell) for cell in over)
    return unnumbered and (len(over) > 1 or all(cell[0] in "([" for cell in rest))


def to_grid(header: Row | None, start: int, cells: pd.DataFrame, dialect: Dialect) -> Grid:
    """Without empty rows and columns, rules, repeated headers, totals and footnotes."""
    names = [*(header[1] if header else []), *[""] * cells.shape[1]][: cells.shape[1]]
    used = [j for j in cells if names[j] or (cells[j] != "").any()]
    cells, names, notes = cells[used], [names[j] for j in used], []
    if header and start > header[0] + 1:
        notes.append(f"Line {start - 1} holds units or more names, so it is not an example.")

    blank = again = cells.index
    for j, name in zip(used, names, strict=True):
        if len(blank):
            column = cells[j].loc[blank]
            blank = blank[column.str.fullmatch(f"(?:{RULE})?").to_numpy()]
        if len(again):
            again = again[(cells[j].loc[again] == name).to_numpy()]
    if len(blank) or len(again):
        cells = cells.drop(blank.union(again))

    end = len(cells)
    tail = list(zip(cells.index[-12:], cells.iloc[-12:].to_numpy().tolist(), strict=True))
    for line, row in reversed(tail[1:]):
        j, word = next((j, cell) for j, cell in enumerate(row) if cell)
        alone = (cells.iloc[:, j] == word).sum() == 1
        summary = SUMMARY.fullmatch(word) and any(NUMERIC.fullmatch(cell) for cell in row)
        footnote = _filled(row) == 1 and j == 0 and not NUMERIC.fullmatch(word) and " " in word
        if not (alone and (summary or footnote)):
            break
        notes.append(f"Line {line} ({quoted(word)}) is a total or a remark, so it is left out.")
        end -= 1
    cells = cells.iloc[:end].set_axis(range(len(used)), axis=1)
    return Grid([Declared(name) for name in names], cells, dialect=dialect, notes=notes)
