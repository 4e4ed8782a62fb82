"""The students' ids, from a table as a gradebook exports it."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from mlviz.data.reader import delimited, workbook
from mlviz.data.text import decode, read_bytes
from mlviz.data.values import folded, listed, spelled
from mlviz.errors import InputError
from mlviz.settings import quoted
from mlviz.teaching.homework import same_student

MAX_BYTES = 20_000_000
# Canvas puts these under its header.
NO_STUDENTS = ("points possible", "manual posting", "muted")
Rows = list[list[str]]


def read_roster(path: Path, column: str) -> list[str]:
    """Each id once. The table reader is not used: to it, 007 is a number and NA is a gap."""
    tables = list(_tables(read_bytes(path, MAX_BYTES)))
    headed = [
        rows[line:]
        for rows in tables
        for line, cells in enumerate(rows[:30])
        if folded(column) in map(folded, cells)
    ]
    if not headed:
        names = max((cells for rows in tables for cells in rows[:5]), key=len, default=[])
        has = f"It has: {listed(names, 20)}." if any(names) else "It is empty."
        advice = "Name the column of ids with --id-column."
        raise InputError(f"{path.name} has no column {quoted(column)}. {has} {advice}")
    header, *rows = max(headed, key=lambda rows: len(rows[0]))
    place, ids = [folded(name) for name in header].index(folded(column)), dict[str, str]()
    for cells in rows:
        if len(cells) > place and cells[0].strip().lower() not in NO_STUDENTS:
            # Some systems guard leading zeros as ="007".
            id = re.sub(r'^="(.*)"$', r"\1", cells[place].strip())
            ids.setdefault(same_student(id), id)
    ids.pop("", None)
    if not ids:
        raise InputError(f"{path.name} has no ids under {quoted(column)}.")
    return list(ids.values())


def _tables(data: bytes) -> Iterator[Rows]:
    """Each sheet, or the text as each separator splits it."""
    if workbook.is_workbook(data):
        try:
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            sheets = [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
        except CalamineError:
            raise InputError("The roster cannot be opened. Save it again, as CSV.") from None
        yield from ([[spelled(cell) for cell in row] for row in rows] for rows in sheets)
        return
    text = "\n".join(decode(data).splitlines()) + "\n"
    yield [cells for _, cells in delimited.records(text, ",")]
    for separator in ";\t|":
        with suppress(InputError):
            yield [cells for _, cells in delimited.records(text, separator)]
