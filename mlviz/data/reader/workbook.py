"""Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import chain, islice
from typing import Any

from mlviz.data.limits import MAX_ROWS, MAX_UNPACKED_BYTES, check_size
from mlviz.data.reader.grid import SLACK, Grid, Row, to_cells
from mlviz.data.reader.layout import HEAD_ROWS, extent, find_header, to_grid
from mlviz.data.table import Dialect
from mlviz.data.values import folded, listed, spelled
from mlviz.errors import InputError
from mlviz.settings import quoted

# A zip archive, and the container of .xls files and of workbooks with a password.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read(data: bytes, given: Dialect) -> Grid:
    # Slow to import, and few visitors need it.
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"Unpacked, the workbook is over the limit of {MAX_UNPACKED_BYTES // 10**6} "
                    "MB. Use a smaller one."
                )
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            return _read({sheet.title: sheet for sheet in book.worksheets}, given)
    except InputError:
        raise
    # openpyxl lets through whatever the zip and XML layers raise.
    except Exception as error:
        raise InputError(
            "This is not an .xlsx workbook, or it is damaged or has a password. "
            "Save it again as .xlsx or CSV."
        ) from error


def _text(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else spelled(value).strip()


def _rows(sheet: Any) -> Iterator[Row]:
    # The size that a sheet states is often wrong.
    sheet.reset_dimensions()
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = [_text(value) for value in values]
        if width := extent(cells):
            yield line, cells[:width]


def _likeliest(sheets: dict[str, Any]) -> str:
    """The first sheet that is not just a cover or a few remarks."""
    sizes = {
        title: sum(sum(map(bool, cells)) > 1 for _, cells in islice(_rows(sheet), 20))
        for title, sheet in sheets.items()
        if sheet.sheet_state == "visible"
    }
    return next(title for title, size in sizes.items() if size >= max(sizes.values()) / 2)


def _check_length(sheet: Any) -> None:
    """Counts filled rows in the raw XML, a hundred times sooner than parsing would reach them."""
    count = 0
    with sheet._get_source() as source:
        while count <= MAX_ROWS + SLACK and (block := source.read(2**22)):
            count += sum(b"</v>" in row or b"</is>" in row for row in block.split(b"</row>")[:-1])
    check_size(rows=count - SLACK)


def _read(sheets: dict[str, Any], given: Dialect) -> Grid:
    wanted = given.sheet or _likeliest(sheets)
    title = next((title for title in sheets if folded(title) == folded(wanted)), None)
    if title is None:
        raise InputError(f"There is no sheet {quoted(wanted)}. Use: {listed(list(sheets))}.")
    _check_length(sheets[title])
    rows = _rows(sheets[title])
    head = list(islice(rows, HEAD_ROWS + max(0, given.header_line or 0)))
    if not head:
        raise InputError(f"The sheet {quoted(title)} is empty. It needs a row for each example.")
    width = max(len(cells) for _, cells in head)
    check_size(columns=max(sum(map(bool, cells)) for _, cells in head) - SLACK)
    margin = min(next(j for j, cell in enumerate(cells) if cell) for _, cells in head)
    outside = []

    def evened(row: Row) -> Row:
        line, cells = row
        if len(cells) > width or any(cells[:margin]):
            outside.append(line)
        return line, (cells + [""] * width)[margin:width]

    header, start = find_header([evened(row) for row in head], given.header_line)
    cells = to_cells((evened(r) for r in chain(head, rows) if r[0] >= start), width - margin)
    line = header[0] if header else 0
    grid = to_grid(header, start, cells, Dialect(None, None, given.decimal, line, title))
    grid.sheets = tuple(sheets)
    if outside:
        grid.notes.append(f"Cells beside the table, as on line {outside[0]}, are left out.")
    if len(sheets) > 1 and not given.sheet:
        grid.notes.append(f"Of the workbook's {len(sheets)} sheets, this is {quoted(title)}.")
    return grid
