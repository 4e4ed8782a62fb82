"""The students' ids, from a table as a gradebook exports it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mlviz.data.reader import delimited, workbook
from mlviz.data.text import decode, read_bytes
from mlviz.data.values import folded, listed
from mlviz.errors import InputError
from mlviz.settings import quoted
from mlviz.teaching.homework import same_student

MAX_BYTES = 20_000_000
# Canvas puts these under its header.
NO_STUDENTS = ("points possible", "manual posting", "muted")
# Systems guard leading zeros as ="007", '007 or #007.
GUARDED = re.compile(r"""^="(.*)"$|^['#](.*)$""")
Rows = list[list[str]]


def read_roster(path: Path, column: str | None = None) -> tuple[list[str], list[str]]:
    """Each id once, and a warning for each row that gave none.

    The table reader is not used: to it, 007 is a number and NA is a gap.
    """
    header, *rows = _under_header(path, column or "student")
    names = [folded(name) for name in header]
    if not column and (better := [name for name in header if folded(name).startswith("sis")]):
        raise InputError(
            f"In {path.name}, as Canvas writes it, Student holds names. "
            f"Name the ids with --id-column, such as {quoted(better[0])}."
        )
    place, ids, warnings = names.index(folded(column or "student")), dict[str, str](), []
    for cells in rows:
        if not any(map(str.strip, cells)) or cells[0].strip().lower() in NO_STUDENTS:
            continue
        row = quoted(", ".join(" ".join(cell.split()) for cell in cells))
        if any(map(str.strip, cells[len(header) :])):
            raise InputError(f"In {path.name}, the row {row} has more cells than the header.")
        id = GUARDED.sub(r"\1\2", "".join(cells[place : place + 1]).strip())
        if any("\n" in cell for cell in cells):
            warnings.append(f"The row {row} runs over several lines. Is a quote not closed?")
        if not id or same_student(id) in ids:
            warnings.append(
                f"The row {row} {'repeats an' if id else 'has no'} id, and is left out."
            )
        else:
            ids[same_student(id)] = id
    if not ids:
        raise InputError(f"{path.name} has no ids under {quoted(header[place])}.")
    return list(ids.values()), warnings


def _under_header(path: Path, column: str) -> Rows:
    """From the row that names the column."""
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
    return max(headed, key=lambda rows: len(rows[0]))


def _tables(data: bytes) -> Iterator[Rows]:
    """Each sheet, or the text as each separator splits it."""
    if workbook.is_workbook(data):
        yield from workbook.sheets_as_text(data)
        return
    text = "\n".join(decode(data).splitlines()) + "\n"
    yield [cells for _, cells in delimited.records(text, ",")]
    for separator in ";\t|":
        with suppress(InputError):
            yield [cells for _, cells in delimited.records(text, separator)]
