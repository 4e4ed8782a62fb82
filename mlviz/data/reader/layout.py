"""Takes from under a header the rows that are not examples."""

import re
from dataclasses import replace

import pandas as pd

from mlviz.data.reader.grid import ERROR_CODE, NUMERIC, RULE, Declared, Grid, filled, is_gap
from mlviz.data.reader.header import Header
from mlviz.data.table import Dialect
from mlviz.data.values import folded
from mlviz.settings import quoted

MOST_HEADER_ROWS = 3
SUMMARY = re.compile(
    r"(?:grand |sub)?(?:totals?|sum|summe|gesamt|average|avg|mean|median|mittelwert|moyenne"
    r"|min(?:imum)?|max(?:imum)?|count|sd|std|st\.? ?dev|standard dev\w*|variance)\b.{0,12}",
    re.I,
)


def to_grid(header: Header, cells: pd.DataFrame, dialect: Dialect) -> Grid:
    """Without empty rows and columns, rules, comments, repeated headers, totals and footnotes."""
    width, notes = cells.shape[1], []
    names = (header.names + [""] * width)[:width]
    used = [j for j in cells if names[j] or (cells[j] != "").any()]
    cells = cells[used]
    if further := [line for line, _ in header.rows[1:]]:
        span = f"Lines {further[0]} to {further[-1]} hold" if further[1:] else None
        notes.append(f"{span or f'Line {further[0]} holds'} units or more names, and no example.")

    # The rows that have nothing past their first cell.
    lone = cells.index
    for j in used[1:]:
        if len(lone):
            lone = lone[cells[j].loc[lone].str.fullmatch(f"(?:{RULE})?").to_numpy()]
    blank = comments = lone
    if used:
        blank = lone[cells[used[0]].loc[lone].str.fullmatch(f"(?:{RULE})?").to_numpy()]
        comments = _comments(cells[used[0]], lone.difference(blank))
    if len(comments):
        notes.append(f"Comments and headings, such as line {comments[0]}, are left out.")
    for lines in (blank, comments, *(_repeats(cells, row) for _, row in header.rows)):
        if len(lines):
            cells = cells.drop(lines, errors="ignore")

    cells = cells.iloc[: _end(cells, notes)].set_axis(range(len(used)), axis=1)
    first = int(cells.index[0]) if len(cells) else None
    dialect = replace(dialect, header_line=header.line, first_line=first)
    return Grid([Declared(names[j]) for j in used], cells, dialect=dialect, notes=notes)


def _comments(first: pd.Series, lone: pd.Index) -> pd.Index:
    """Lines behind a comment mark and, among numbers, words that stand alone on theirs."""
    marked = first[first.str.startswith("#") | first.str.startswith("//")]
    # Where many cells begin with #, they are colors or ranks.
    if not len(marked) + len(lone) or len(marked) > len(first) / 2:
        return lone[:0]
    others = first.drop(marked.index.union(lone)).iloc[:50]
    if not all(is_gap(cell) or NUMERIC.fullmatch(cell) for cell in others):
        return marked.index[marked.str.match("(?:#|//) ").to_numpy()]
    words = [line for line in lone if not (is_gap(first[line]) or NUMERIC.fullmatch(first[line]))]
    return marked.index[~marked.str.fullmatch(f"{ERROR_CODE}|#[0-9]{{1,2}}").to_numpy()].union(
        words
    )


def _repeats(cells: pd.DataFrame, row: list[str]) -> pd.Index:
    lines = cells.index
    for j in cells:
        if len(lines):
            lines = lines[(cells[j].loc[lines] == (row[j] if j < len(row) else "")).to_numpy()]
    return lines


def _end(cells: pd.DataFrame, notes: list[str]) -> int:
    """How many rows there are above the totals and footnotes."""
    end = len(cells)
    tail = list(zip(cells.index[-12:], cells.iloc[-12:].to_numpy().tolist(), strict=True))
    for line, row in reversed(tail[1:]):
        j, word = next((j, cell) for j, cell in enumerate(row) if cell)
        column = cells.iloc[:, j]
        # Max is also a name, and then the row is as full as any other.
        named = word.lower().startswith(("max", "min ")) and all(row) and column.is_unique
        summary = SUMMARY.fullmatch(word) and any(map(NUMERIC.fullmatch, row))
        summary = summary and not (named and not NUMERIC.fullmatch(column.iloc[0]))
        footnote = filled(row) == 1 and j == 0 and not NUMERIC.fullmatch(word) and " " in word
        if (column == word).sum() > 1 or not (summary or footnote):
            break
        notes.append(f"Line {line} ({quoted(word)}) is a total or a remark, so it is left out.")
        end -= 1
    return end


def without_headers(grid: Grid) -> Grid:
    """For a format that declares its columns, whose rows may be headed all the same."""
    names = [folded(column.name) for column in grid.columns]
    for _ in range(min(MOST_HEADER_ROWS, len(grid.cells) - 1)):
        row = grid.cells.iloc[0].tolist()
        said = list(map(folded, row))
        fits = [_fits(grid.cells[j].iloc[:200], column) for j, column in enumerate(grid.columns)]
        named = len(set(said) & set(names)) > len(names) / 2 and fits.count(False) > 0
        if not named and (True in fits or fits.count(False) < 2):
            break
        grid.notes.append(f"Line {grid.cells.index[0]} holds names or units, and no example.")
        grid.cells = grid.cells.iloc[1:]
        # The header knows the order of the columns. C4.5 has no name for the class.
        spare = [j for j, name in enumerate(said) if name not in names]
        if len(spare) <= 1 and len(set(said)) == len(set(names)) == len(names):
            order = [said.index(name) if name in said else spare[0] for name in names]
            grid.cells = grid.cells[order].set_axis(range(len(names)), axis=1)
    return grid


def _fits(cells: pd.Series, column: Declared) -> bool | None:
    """Whether the first cell is in place. None if there is no telling."""
    cell = cells.iloc[0]
    if is_gap(cell) or not (column.values or column.type == "continuous"):
        return None
    if NUMERIC.fullmatch(cell) or (cells == cell).sum() > 1:
        return True
    return folded(cell) in map(folded, column.values)
