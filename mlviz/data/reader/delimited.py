"""Text whose cells are set apart by commas, semicolons, tabs, pipes or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from mlviz.data.limits import check_size
from mlviz.data.reader.grid import (
    RULE,
    SLACK,
    Grid,
    Row,
    extent,
    framed,
    is_blank,
    lines,
    ragged,
    to_cells,
)
from mlviz.data.reader.header import HEAD_ROWS, find_header
from mlviz.data.reader.layout import to_grid
from mlviz.data.table import Dialect
from mlviz.errors import InputError

# A tie goes to the earlier: commas and spaces also occur inside values.
SEPARATORS = ("\t", ";", "|", ",", " ")
# Columns that are lined up by runs of tabs or spaces, so that a value may hold a single space.
LINED_UP, RUN = "  ", re.compile(r"(?: *\t| {2})[ \t]*")
HEAD_CHARACTERS = 500_000
END = "\0"


def records(text: str, separator: str) -> Iterator[Row]:
    source: Iterable[str] = lines(text)
    if separator == " ":
        source = (line.replace("\t", " ").strip() + "\n" for line in source)
    # A quote that is never closed swallows the end mark.
    reader = csv.reader(chain(source, [END]), delimiter=separator, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == [END]:
                return
            if cells and cells[-1].endswith(END):
                break
            yield line, cells
            line = reader.line_num + 1
    raise InputError(
        f'On line {line} a quote (") is never closed, or a cell is too long. Close or remove it.'
    )


def _plain(text: str, separator: str) -> tuple[str, str]:
    """The text as the csv module knows it, with one separator and double quotes; and that one."""
    if separator == LINED_UP:
        text = "".join(RUN.sub("\t", line.strip()) + "\n" for line in lines(text))
        separator = "\t"
    apart = " \t" if separator == " " else re.escape(separator)
    padding = "" if separator == " " else " *"
    start = rf"(?<![^{apart}\n]){padding}"
    single = rf"{start}'((?>''|\\'|.){{0,1000}}?)'{padding}(?![^{apart}\n])"
    if "'" not in text or not re.search(rf"(?:^|[{apart}\n]) *'", text):
        return text, separator

    def requoted(cell: re.Match[str]) -> str:
        if cell[1] is None:
            return cell[0]
        return '"' + re.sub(r"['\\]'", "'", cell[1]).replace('"', '""') + '"'

    # An apostrophe is a quote only if the rows are no more ragged for it.
    quoted = re.sub(rf'{start}"(?:[^"]|"")*+"|{single}', requoted, text)
    return max(quoted, text, key=lambda text: _most_alike(text, separator)), separator


def _most_alike(text: str, separator: str, count: int = HEAD_ROWS) -> int:
    widths = Counter(len(cells) for _, cells in _head(text, separator, count) if cells[1:])
    return max(widths.values(), default=0)


def _head(text: str, separator: str, count: int = HEAD_ROWS) -> list[Row]:
    rows: list[Row] = []
    # A fault is reported when the whole is read, with the separator known.
    with suppress(InputError):
        filled = (row for row in records(text[:HEAD_CHARACTERS], separator) if any(row[1]))
        for row in islice(filled, count):
            rows.append(row)
    return rows


def _separator(text: str) -> str:
    """The one that splits most lines alike. csv.Sniffer is misled by titles and decimal commas."""

    unquoted = re.sub(r""""[^"\n]*"|(?<!\w)'[^'\n]*'""", "", text[:20_000])

    def agreement(separator: str) -> int:
        rows = [cells for _, cells in _head(*_plain(text, separator)) if not is_blank(cells)]
        if separator == " ":
            others = re.findall(r"(?m)^.*?(?:[;|]|,\D|[^\d\n],|,\d+,)", unquoted)
            if len(others) > unquoted.count("\n") / 2:
                return 0
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        if not widths:
            return 0
        width, count = widths.most_common(1)[0]
        # A header may lack the row names' column, or the rows' trailing separator.
        first = next(len(cells) for cells in rows if len(cells) > 1)
        return count + (abs(first - width) == 1 and separator in "\t;|")

    scores = {separator: agreement(separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=scores.__getitem__)
    if best == "," and scores[" "] == scores[","] > 0 and not re.search(r"\D,|,\D", unquoted):
        return " "  # The commas are decimal commas.
    if best in " \t" and scores[" "] >= scores["\t"] >= 0.8 * scores[" "] > 0:
        # Tabs with a ragged row or a title, unless they leave several numbers in one cell.
        packed = re.search(r"\d +[-\d.]+ +[-\d]", text[:20_000])
        return " " if packed else "\t"
    return best if scores[best] else ","


def _is_lined_up(text: str, separator: str) -> bool:
    """Whether lines differ in their number of cells, and agree once each run counts as one."""
    if separator not in " \t" or ("\t\t" not in text and "  " not in text):
        return False
    filled = (line for line in lines(text) if line.strip() and line[0] != "#")
    with_runs = (line for line in filled if "\t\t" in line or "  " in line)
    sample = [*islice(filled, HEAD_ROWS), *islice(with_runs, 50)]

    lined_up, as_is = (
        _most_alike(*_plain("".join(sample), way), len(sample)) for way in (LINED_UP, separator)
    )
    return lined_up > max(as_is, 0.8 * len(sample) - 1)


def _with_few_comments(text: str) -> tuple[str, int]:
    """Of the comments at the top only the last few, which may hold the header; and their end."""
    block = re.match(r"(?:(?:#|//|% )[^\n]*\n|\n)*+", text)
    if not block or text.count("\n", block.end(), block.end() + HEAD_CHARACTERS) < 2:
        return text, 0
    comments = block[0].rstrip("\n").split("\n")
    if len(comments) <= 3:
        return text, block.end()
    cut = sum(len(line) + 1 for line in comments[:-3])
    return "\n" * len(comments[:-3]) + text[cut:], block.end() - cut + len(comments[:-3])


def read(text: str, given: Dialect) -> Grid:
    stated = re.match(r'"?sep=([^\n"])"?[^\w\n]*\n', text, re.I)
    if stated:
        text = text[stated.end() - 1 :]
    if given.separator not in (None, LINED_UP, *SEPARATORS):
        raise InputError("The separator must be a comma, a semicolon, a tab, a pipe or a space.")
    text, top = _with_few_comments(text)
    separator = given.separator or (
        stated[1] if stated else _separator(text[top : top + HEAD_CHARACTERS])
    )
    if not given.separator and _is_lined_up(text, separator):
        separator = LINED_UP
    dialect = Dialect(separator=separator)
    text, separator = _plain(text, separator)
    head = _head(text, separator, HEAD_ROWS + max(0, given.header_line or 0))
    check_size(columns=max((extent(cells) for _, cells in head), default=0) - SLACK)
    if len(head) < 2:
        for _ in islice(records(text, separator), HEAD_ROWS):
            pass
    header = find_header(head, given)
    start = header.start
    body = [cells for line, cells in head if line >= start and not is_blank(cells)]
    usual = Counter(map(len, body)).most_common(1)[0][0] if body else 0
    if header.line and body and usual == len(header.names) + 1:
        firsts = {cells[0] for cells in body}
        # R writes no name above its row names. Decimal commas can split a row just as evenly.
        named = separator != "," or text.count('\n"', 0, HEAD_CHARACTERS) >= len(body)
        # A few rows may have been filtered out.
        spare = len(body) // 2 if len(body) >= 10 else 0
        counted = firsts <= {str(i + 1) for i in range(len(body) + spare)}
        full = all(len(cells) == usual for cells in body) and any(c[-1].strip() for c in body)
        if full and len(firsts) == len(body) > 1 and (named or counted):
            header = replace(header, names=["", *header.names])
    width = len(header.names) or usual
    least = extent(header.names) or max(map(extent, body[: len(body) // 2 + 1]), default=0)
    notes: list[str] = []
    cells = _regular(text, separator, start, width)
    if cells is None:
        rows = (row for row in records(text, separator) if row[0] >= start)
        cells = to_cells(_evened(rows, min(least, width), width, notes), width)
    grid = to_grid(header, cells, dialect)
    grid.notes += notes
    return grid


def _regular(text: str, separator: str, start: int, width: int) -> pd.DataFrame | None:
    """The quick way, for a file with one whole row on each line. None for any other."""
    if separator == " " or not separator.isascii():
        return None
    skipped = sum(len(line.encode()) for line in islice(lines(text), start - 1))
    body = np.frombuffer(text.encode(), np.uint8)[skipped:]
    quotes = np.flatnonzero(body == ord('"'))
    # Arrow takes an opening quote after a space for part of the value.
    if not len(body) or len(quotes) % 2 or (body[quotes[::2] - 1] == ord(" ")).any():
        return None
    names = [str(j) for j in range(width)]
    try:
        columns = pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(body)),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        ).columns
    except pa.ArrowInvalid:
        return None
    count = len(columns[0])
    if count != np.count_nonzero(body[:-1] == ord("\n")) + 1:
        return None
    check_size(rows=int(np.count_nonzero(pc.binary_length(columns[0]))) - SLACK)
    del body
    return framed(columns, pd.RangeIndex(start, start + count))


def _evened(rows: Iterable[Row], least: int, width: int, notes: list[str]) -> Iterator[Row]:
    """Rows of one width. Only separators at the end of a line may be spare or lacking."""
    remarks: list[Row] = []
    last = 0
    for line, cells in rows:
        if is_blank(cells):
            continue
        if not least <= len(cells) <= width and cells[0].startswith(("#", "//")):
            continue
        if len(cells) < least:
            # Below the table, words alone or set off by an empty line are a footnote.
            words = not re.fullmatch(rf"{RULE}|[-\d.,\s]*", cells[0])
            apart = bool(remarks) or line > last + 1 > 1
            if not (words and (apart or (len(cells) == 1 and ": " in cells[0]))):
                raise ragged((line, cells), least)
            remarks.append((line, cells))
            continue
        if remarks:
            raise ragged(remarks[0], least)
        if len(cells) > width and extent(cells) > width:
            raise ragged((line, cells), width)
        last = line
        yield line, cells if len(cells) == width else (cells + [""] * width)[:width]
    if remarks:
        notes.append(
            f"The text from line {remarks[0][0]} on is below the table, so it is left out."
        )
