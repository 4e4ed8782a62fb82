"""Reads a table as people really save it. docs/data.md says what is guessed, and how.

Each format's module turns a file into a Grid of text; `columns` turns a Grid into a Table.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePath

from mlviz.data import saved
from mlviz.data.dataset import Dataset
from mlviz.data.limits import MAX_BYTES
from mlviz.data.reader import arff, c45, delimited, orange, workbook
from mlviz.data.reader.columns import to_table
from mlviz.data.table import Dialect, Table
from mlviz.data.text import decoded, read_bytes, too_large
from mlviz.errors import InputError

PARTNERS = {".names": ".data", ".data": ".names"}


def read_table(path: str | Path, target: str | None = None) -> Dataset:
    """The table at `path`. The class is the column `target`, or else the likeliest one."""
    return open_table(path, target).dataset()


def open_table(path: str | Path, target: str | None = None) -> Table:
    path = Path(path)
    files = {path.name: read_bytes(path, MAX_BYTES)}
    if suffix := PARTNERS.get(path.suffix.lower()):
        beside = (path.with_suffix(s) for s in (suffix, suffix.upper(), suffix.title()))
        if partner := next((p for p in beside if p.is_file()), None):
            files[partner.name] = read_bytes(partner, MAX_BYTES)
    table = parse(files)
    # Naming a saved table's own target keeps its threshold.
    if target is None or table.column(target).name == table.target:
        return table
    return table.aimed(target)


def parse(files: Mapping[str, bytes], dialect: Dialect = Dialect()) -> Table:  # noqa: B008
    """One file, or C4.5's two, by name. What `dialect` gives is used; the rest is worked out."""
    if sum(map(len, files.values())) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    by_suffix = {PurePath(name).suffix.lower(): name for name in files}
    paired = len(files) == 2 and by_suffix.keys() == PARTNERS.keys()
    if not paired and len(files) != 1:
        raise InputError("Give one file, or a .names file together with its .data file.")
    if not paired and ".names" in by_suffix:
        raise InputError("A .names file only describes the columns. Give its .data file with it.")
    name = by_suffix[".data"] if paired else next(iter(files))
    if files[name].startswith(workbook.SIGNATURES):
        return to_table(name, workbook.read(files[name], dialect))

    text, encoding = _text(files[name], dialect.encoding)
    if not text or text.isspace():
        raise InputError("The file is empty. It needs a row for each example.")
    if saved.is_saved(text):
        return saved.load(text)
    if re.match(r'\s*(?:\[\s*)?\{\s*"|\s*<(?:\?xml|!doctype|html)|%PDF|\{\\rtf', text, re.I):
        raise InputError("This is not a table that mlviz reads. Save it as CSV or .xlsx.")
    described = c45.described(_text(files[by_suffix[".names"]], None)[0]) if paired else None
    if described:
        grid = c45.read(text, described)
    elif arff.is_arff(text):
        grid = arff.read(text)
    elif orange.is_orange(text, ".tab" in by_suffix):
        grid = orange.read(text)
    else:
        grid = delimited.read(text, dialect)
        if paired:
            grid.notes.append("The .names file is not in C4.5's format, so it is not used.")
    del text
    grid.dialect = replace(grid.dialect, encoding=encoding, decimal=dialect.decimal)
    return to_table(name, grid)


def _text(data: bytes, encoding: str | None) -> tuple[str, str]:
    text, encoding = decoded(data, encoding)
    start = text[:4096]
    if len(re.findall(r"[\x01-\x08\x0e-\x19\x1c-\x1f]", start)) > len(start) / 100:
        raise InputError("This is not a text file. Save the table as CSV or .xlsx.")
    if "\r" in text or "\0" in text:
        text = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a"), encoding
