"""Workbooks: Excel's .xlsx, .xlsb and .xls, and OpenDocument's .ods."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from mlviz.data.limits import MAX_ROWS, MAX_UNPACKED_BYTES, check_size, check_unpacked
from mlviz.data.reader.grid import SLACK, Grid, Row, extent, to_cells
from mlviz.data.reader.header import HEAD_ROWS, find_header
from mlviz.data.reader.layout import to_grid
from mlviz.data.table import Dialect
from mlviz.data.values import folded, listed, spelled
from mlviz.errors import InputError
from mlviz.settings import quoted

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A cell merged downward: its top row, its column and its bottom row, all counted from 0.
Merge = tuple[int, int, int]
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# A sheet with fewer rows than this may be a cover or a few remarks.
TABLE_ROWS = 20


def is_workbook(data: bytes) -> bool:
    """A zipped one is known by the name of a part, which even a damaged file shows."""
    part = rb"PK\x03\x04.{26}(?:xl/|mimetypeapplication/vnd\.oasis\.opendocument\.spreadsheet)"
    if not data.startswith(ZIP):
        return data.startswith(OLE)
    try:
        return not {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}.isdisjoint(
            zipfile.ZipFile(io.BytesIO(data)).namelist()
        )
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return bool(re.search(part, data[:20_000], re.S))


def read(data: bytes, given: Dialect) -> Grid:
    with _faults_explained():
        book = _Book(data)
        sheet = _named(book, given.sheet) if given.sheet else _likeliest(book)
        merges = list(book.merges(sheet))
    grid = _grid(sheet, merges, given)
    grid.sheets = tuple(book.titles)
    if (count := len(book.titles)) > 1 and not given.sheet:
        grid.notes.append(f"Of the workbook's {count} sheets, this is {quoted(sheet.name)}.")
    return grid


def sheets_as_text(data: bytes) -> list[list[list[str]]]:
    """Every sheet's cells, with nothing guessed about them."""
    with _faults_explained():
        book = _Book(data)
        sheets = [book.sheet(title).to_python() for title in book.titles]
    return [[[spelled(cell) for cell in row] for row in rows] for rows in sheets]


class _Book:
    def __init__(self, data: bytes) -> None:
        archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(ZIP) else None
        if archive:
            _measure(archive)
        # calamine refuses to report the merged cells of an .ods file, so its XML is read for them.
        self._ods = archive if archive and "content.xml" in archive.namelist() else None
        self._calamine = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._calamine.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.titles = [s.name for s in sheets]
        self.visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]

    def sheet(self, title: str) -> CalamineSheet:
        return self._calamine.get_sheet_by_name(title, load_merged_cells=not self._ods)

    def merges(self, sheet: CalamineSheet) -> Iterator[Merge]:
        if self._ods:
            return _ods_merges(self._ods.read("content.xml"), sheet.name)
        return ((top, column, bottom) for (top, column), (bottom, _) in sheet.merged_cell_ranges)


@contextmanager
def _faults_explained() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise InputError("This workbook has a password. Save a copy without one.") from None
    # Beside the errors of zip and XML, a panic in calamine is no Exception.
    except BaseException as error:
        if "limit exceeded" in str(error):
            raise InputError(
                "This workbook has a cell very far from its table. Copy the table to a new one."
            ) from None
        raise InputError("This workbook is damaged. Save it again, as .xlsx or CSV.") from error


def _measure(archive: zipfile.ZipFile) -> None:
    """Refuses what is too large from the raw XML, far sooner than parsing would."""
    check_unpacked(sum(member.file_size for member in archive.infolist()), MAX_UNPACKED_BYTES)
    sheets = [name for name in archive.namelist() if re.fullmatch(r"xl/worksheets/\w+\.xml", name)]
    counts = [_filled_rows(archive.open(name)) for name in sheets]
    check_size(rows=min((count for count in counts if count > TABLE_ROWS), default=0) - SLACK)


def _filled_rows(xml: IO[bytes]) -> int:
    count = 0
    while count <= MAX_ROWS + SLACK and (block := xml.read(2**22)):
        count += sum(b"</v>" in row or b"</is>" in row for row in block.split(b"</row>")[:-1])
    return count


def _named(book: _Book, wanted: str) -> CalamineSheet:
    title = next((title for title in book.titles if folded(title) == folded(wanted)), None)
    if title is None:
        raise InputError(f"There is no sheet {quoted(wanted)}. Use: {listed(book.titles)}.")
    return book.sheet(title)


def _likeliest(book: _Book) -> CalamineSheet:
    """The first sheet that is not just a cover or a few remarks."""
    sizes: list[tuple[CalamineSheet, int]] = []
    for sheet in map(book.sheet, book.visible):
        top = islice(_rows(sheet, []), TABLE_ROWS)
        sizes.append((sheet, sum(sum(map(bool, cells)) > 1 for _, cells in top)))
        if sizes[-1][1] == TABLE_ROWS:
            break
    most = max(size for _, size in sizes)
    return next(sheet for sheet, size in sizes if size >= most / 2)


def _ods_merges(xml: bytes, wanted: str) -> Iterator[Merge]:
    if b"rows-spanned" not in xml:
        return
    title, top = None, 0
    for event, element in iterparse(io.BytesIO(xml), ["start", "end"]):
        if event == "start" and element.tag == f"{ODS}table":
            title, top = element.get(f"{ODS}name"), 0
        elif event == "end" and element.tag == f"{ODS}table-row":
            column = 0
            for cell in element if title == wanted else ():
                yield top, column, top + int(cell.get(f"{ODS}number-rows-spanned", 1)) - 1
                column += int(cell.get(f"{ODS}number-columns-repeated", 1))
            top += int(element.get(f"{ODS}number-rows-repeated", 1))
            element.clear()


def _rows(sheet: CalamineSheet, merges: list[Merge]) -> Iterator[Row]:
    """A cell merged downward stands in each of its rows that has anything else in it."""
    left = sheet.start[1] if sheet.start else 0
    starting = defaultdict(list)
    for top, column, bottom in merges:
        if bottom > top and 0 <= column - left < sheet.width:
            starting[top].append((column - left, bottom))
    merged: dict[int, tuple[Any, int]] = {}
    for row, values in enumerate(sheet.iter_rows()):
        merged |= {j: (values[j], bottom) for j, bottom in starting.get(row, ())}
        if values.count("") == len(values):
            continue
        for j, (value, bottom) in merged.items():
            if row <= bottom:
                values[j] = value
        cells = [spelled(value).strip() for value in values]
        if width := extent(cells):
            yield row + 1, cells[:width]


def _grid(sheet: CalamineSheet, merges: list[Merge], given: Dialect) -> Grid:
    rows = _rows(sheet, merges)
    head = list(islice(rows, HEAD_ROWS + max(0, given.header_line or 0)))
    if not head:
        raise InputError(
            f"The sheet {quoted(sheet.name)} is empty. It needs a row for each example."
        )
    width = max(len(cells) for _, cells in head)
    check_size(columns=max(sum(map(bool, cells)) for _, cells in head) - SLACK)
    margin = min(next(j for j, cell in enumerate(cells) if cell) for _, cells in head)
    outside = []

    def evened(row: Row) -> Row:
        line, cells = row
        if len(cells) > width or any(cells[:margin]):
            outside.append(line)
        return line, (cells + [""] * width)[margin:width]

    header = find_header([evened(row) for row in head], given)
    body = (evened(row) for row in chain(head, rows) if row[0] >= header.start)
    grid = to_grid(header, to_cells(body, width - margin), Dialect(sheet=sheet.name))
    if outside:
        grid.notes.append(f"Cells beside the table, as on line {outside[0]}, are left out.")
    return grid
